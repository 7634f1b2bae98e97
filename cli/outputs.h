// Commands write all their result files through Outputs. docs/install.md states the rule: an
// output never replaces an input, a file of any store, or another input's results.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "cli/origin.h"
#include "common/core/files.h"
#include "dataset/record.h"

namespace layoutenv::cli {

// Says who chose a file's name. A file of unknown origin is replaced only if the user named it.
enum class NamedBy : std::uint8_t { kUser, kCommand };

// Owns the files of one run, which have hidden names until Commit. Without a commit, the destructor
// removes them and the folders made for them. A device or a pipe is written at once. From the first
// file on, an interruption makes writing fail. Only one thread at a time may use it.
class Outputs {
 public:
  using Sink = std::function<Result<>(std::string_view bytes)>;

  // Protects the origin's inputs.
  explicit Outputs(Origin origin);
  Outputs(const Outputs&) = delete;
  Outputs& operator=(const Outputs&) = delete;
  ~Outputs();

  // These name further inputs, at any time before Commit. A folder stands for all that is in it.
  void Protect(const std::filesystem::path& input);
  void ProtectMedia(const Record& record);
  // Call it if the input may name media that are missing from the records as they were read.
  void ProtectEveryPicture() { protects_every_picture_ = true; }

  // Fails early, before the work is done, if the path is known to be refused. Open calls it too.
  Result<> Check(const std::filesystem::path& path) const;

  // The sink is valid until Commit.
  Result<Sink> Open(const std::filesystem::path& path, NamedBy named_by);
  Result<> Write(const std::filesystem::path& path, NamedBy named_by, std::string_view bytes);
  Result<> Commit();

 private:
  struct File {
    std::filesystem::path path;  // As it was named.
    std::filesystem::path target;
    NamedBy named_by = NamedBy::kUser;
    std::optional<AtomicFile> content = {};  // Absent until the file is begun.
  };

  Result<File*> Begin(const std::filesystem::path& path, NamedBy named_by);
  // Some of its checks need the new content, and so apply only once the file has been written.
  Result<> CheckReplaceable(const File& file) const;
  bool MayBeInput(const File& file) const;

  Origin origin_;
  std::set<std::pair<dev_t, ino_t>> input_files_;
  MediaFolders input_folders_;
  std::shared_ptr<const RecordSource> last_source_;
  bool protects_every_picture_ = false;
  std::list<File> files_;
  std::vector<std::filesystem::path> made_folders_;  // The outermost first.
};

}  // namespace layoutenv::cli
