// Where the results from a store go: standard output, or a file that appears only when it is whole.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "cli/outputs.h"
#include "cli/selection.h"

namespace layoutenv::cli {

// The origin of what a command makes of a store, before any choice of episodes.
Origin StoreOrigin(std::string command, const std::string& store);
// Times are no part of it, since the same age selects other episodes each day.
Origin SelectionOrigin(std::string command, const Selection& selection);

// Fails with kNotFound if the selection has no episode. A damaged store passes, as it may have one.
Result<> CheckAnyMatches(analysis::Archive& archive, const Selection& selection);

// It ignores SIGPIPE. The outputs must outlive it.
class ExportOutput {
 public:
  // Without a path, standard output.
  static Result<ExportOutput> Open(Outputs& outputs,
                                   const std::optional<std::filesystem::path>& path,
                                   NamedBy named_by);

  // Takes a whole line. A terminal gets its control characters as text.
  Result<> Write(std::string_view line);
  Result<> Finish();

  // Whether a write failed because the reader of the pipe has had enough.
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
