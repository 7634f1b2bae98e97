// The one way in which commands write their results. docs/commands.md states the rule: an output
// never replaces an input, a file of any store, or another input's results.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <list>
#include <memory>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "cli/origin.h"
#include "common/core/error.h"
#include "dataset/record.h"

namespace layoutenv::cli {

// Who chose a file's name. A file of unknown origin is replaced only if the user named it.
enum class NamedBy : std::uint8_t { kUser, kCommand };

// All the files of one run. They are written under hidden names, and take their own on Commit.
// Without that, they and the folders that were made for them are removed. A device or a pipe is
// written at once. From the first file on, an interruption makes writing fail.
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
  // For an input that names media which its records, as they were read, do not show.
  void ProtectEveryPicture() { protects_every_picture_ = true; }

  // Finds what it can before the work is done. Open calls it too.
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
    std::filesystem::path partial = {};  // Empty for a device or a pipe, and before it is begun.
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream = {nullptr, nullptr};

    Result<> Append(std::string_view bytes) const;
    Result<> Close();
  };

  Result<File*> Begin(const std::filesystem::path& path, NamedBy named_by);
  // Only a file that has been written can be judged in full.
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
