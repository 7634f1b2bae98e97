// A shard has one writer, so `prune` asks a worker that has the shard to delete for it. The order
// and its answer are hidden files beside the shard. They need no address and no key, work between
// containers, and can be given only by whoever may change the store's files anyway.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "common/store/deletion.h"

namespace layoutenv::store::sqlite {

struct Order {
  std::string id;
  std::vector<EpisodeVersion> episodes;

  static void Fields(auto& self, auto& field) {
    field.Required("id", self.id);
    field.Required("episodes", self.episodes);
  }
};

// The two files of one shard. An order may be lost or carried out twice, which does no harm.
class OrderFiles {
 public:
  explicit OrderFiles(std::filesystem::path shard) : shard_(std::move(shard)) {}

  // For `prune`. Post does nothing while an order is there.
  Result<> Post(const Order& order) const;
  // The bytes freed, once the writer has answered that order.
  std::optional<Result<std::int64_t>> ReadAnswer(const Order& order) const;
  void Clear() const;

  // For the writer. The order stays until it is answered.
  std::optional<Order> ReadOrder() const;
  void Answer(const Order& order, const Result<std::int64_t>& freed) const;

 private:
  std::filesystem::path PathOf(std::string_view kind) const;
  Result<> Write(std::string_view kind, std::string_view bytes) const;

  std::filesystem::path shard_;
};

}  // namespace layoutenv::store::sqlite
