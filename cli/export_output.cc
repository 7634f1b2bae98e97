#include "cli/export_output.h"

#include <unistd.h>

#include <cerrno>
#include <csignal>

#include "common/core/interruption.h"
#include "common/core/text.h"

namespace layoutenv::cli {
namespace {

constexpr std::size_t kPipeBlock = std::size_t{1} << 16U;

}  // namespace

Result<> CheckOutsideStore(const std::filesystem::path& output, const std::string& store) {
  std::error_code error;
  // A new file too: SQLite would take one named like a shard's log or journal for that.
  const std::filesystem::path file =
      std::filesystem::weakly_canonical(std::filesystem::absolute(output, error), error);
  if (error || !std::filesystem::equivalent(file.parent_path(), store, error)) return {};
  return BadRequest("{} lies in the store; write to another folder", Printable(output.string()));
}

Result<ExportOutput> ExportOutput::Open(const std::optional<std::filesystem::path>& path) {
  std::signal(SIGPIPE, SIG_IGN);
  ExportOutput output;
  output.is_terminal_ = isatty(STDOUT_FILENO) != 0;
  if (!path) return output;
  CatchInterruption();
  output.file_.emplace(LE_TRY(AtomicFile::Create(*path)));
  return output;
}

Result<> ExportOutput::Write(std::string_view line) {
  LE_TRY(CheckNotInterrupted());
  if (file_) return file_->Write(line);
  if (is_terminal_) {
    buffer_ += Printable(line.substr(0, line.size() - 1)) + '\n';
  } else {
    buffer_ += line;
  }
  return buffer_.size() < kPipeBlock ? Result<>() : Flush();
}

Result<> ExportOutput::Finish() {
  LE_TRY(CheckNotInterrupted());
  return file_ ? file_->Commit() : Flush();
}

Result<> ExportOutput::Flush() {
  for (std::string_view rest = buffer_; !rest.empty();) {
    const ssize_t count = write(STDOUT_FILENO, rest.data(), rest.size());
    if (count > 0) rest.remove_prefix(count);
    if (count >= 0 || errno == EINTR) continue;
    reader_left_ = errno == EPIPE;
    return Fail(ErrorCode::kUnavailable, "cannot write the results: {}", SystemMessage(errno));
  }
  buffer_.clear();
  return {};
}

}  // namespace layoutenv::cli
