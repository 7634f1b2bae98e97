// A shard has one writer, so `prune` asks a worker that has the shard to delete for it. The request
// and its answer are hidden files beside the shard. They need no address and no key, work between
// containers, and can be written only by whoever may change the store's files anyway.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "common/store/deletion.h"

namespace layoutenv::store::sqlite {

struct DeletionRequest {
  std::string id;
  std::vector<EpisodeVersion> episodes;

  static void Fields(auto& self, auto& field) {
    field.Required("id", self.id);
    field.Required("episodes", self.episodes);
  }
};

// Reads and writes one shard's two files. A request may be lost or run twice, which does no harm.
class DeletionRequestFiles {
 public:
  explicit DeletionRequestFiles(std::filesystem::path shard) : shard_(std::move(shard)) {}

  // `prune` calls these three. Post does nothing while a request is waiting.
  Result<> Post(const DeletionRequest& request) const;
  // Returns the number of bytes freed, once the writer has answered that request.
  std::optional<Result<std::int64_t>> ReadAnswer(const DeletionRequest& request) const;
  void Clear() const;

  // The shard's writer calls these two. A request stays until it is answered.
  std::optional<DeletionRequest> ReadRequest() const;
  void Answer(const DeletionRequest& request, const Result<std::int64_t>& freed) const;

 private:
  std::filesystem::path PathOf(std::string_view kind) const;
  Result<> Write(std::string_view kind, std::string_view bytes) const;

  std::filesystem::path shard_;
};

}  // namespace layoutenv::store::sqlite
