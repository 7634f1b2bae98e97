// Writes results from a store to standard output, or to a file that appears only once complete.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "cli/outputs.h"
#include "cli/selection.h"

namespace layoutenv::cli {

// Returns the origin of a command's results from a store, before any episodes are selected.
Origin StoreOrigin(std::string command, const std::string& store);
// Leaves out --since and --until, because the same age selects other episodes each day.
Origin SelectionOrigin(std::string command, const Selection& selection);

// Fails with kNotFound if the selection has no episode. A damaged store passes, as it may have one.
Result<> CheckAnyMatches(analysis::Archive& archive, const Selection& selection);

// Opening one makes the process ignore SIGPIPE. The outputs must outlive it; Finish commits them.
class ExportOutput {
 public:
  // Writes to standard output if there is no path.
  static Result<ExportOutput> Open(Outputs& outputs,
                                   const std::optional<std::filesystem::path>& path,
                                   NamedBy named_by);

  // Takes a whole line. On a terminal, its control characters are escaped.
  Result<> Write(std::string_view line);
  Result<> Finish();

  // Whether a write failed because the pipe's reader has closed it.
  bool reader_left() const { return reader_left_; }

 private:
  Result<> Flush();

  Outputs* outputs_ = nullptr;
  Outputs::Sink file_;
  std::string buffer_;
  bool is_terminal_ = false;
  bool reader_left_ = false;
};

}  // namespace layoutenv::cli
