// Where a long result goes: standard output, or a file that appears only when it is whole.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "common/core/files.h"

namespace layoutenv::cli {

// Fails for a path that would replace one of the store's files.
Result<> CheckOutsideStore(const std::filesystem::path& output, const std::string& store);

// It ignores SIGPIPE and, for a file, catches interruptions, after which writing fails.
class ExportOutput {
 public:
  // Without a path, standard output.
  static Result<ExportOutput> Open(const std::optional<std::filesystem::path>& path);

  // Takes a whole line. A terminal gets its control characters as text.
  Result<> Write(std::string_view line);
  Result<> Finish();

  // Whether a write failed because the reader of the pipe has had enough.
  bool reader_left() const { return reader_left_; }

 private:
  Result<> Flush();

  std::optional<AtomicFile> file_;
  std::string buffer_;
  bool is_terminal_ = false;
  bool reader_left_ = false;
};

}  // namespace layoutenv::cli
