#include "cli/export_output.h"

#include <unistd.h>

#include <cerrno>
#include <csignal>

#include "common/core/text.h"

namespace layoutenv::cli {
namespace {

constexpr std::size_t kPipeBlock = std::size_t{1} << 16U;

}  // namespace

Origin StoreOrigin(std::string command, const std::string& store) {
  if (!store::IsDatabaseUrl(store)) return {std::move(command), {store}};
  return {std::move(command), {}, {{"input", store::Describe(store)}}};
}

Origin SelectionOrigin(std::string command, const Selection& selection) {
  Origin origin = StoreOrigin(std::move(command), selection.store);
  for (const auto& [flag, value] : {std::pair("--run", selection.run),
                                    {"--agent", selection.agent},
                                    {"--task", selection.task},
                                    {"--played-under", selection.ToFilter().rules},
                                    {"--outcome", selection.outcome}}) {
    if (value) origin.choices[flag] = *value;
  }
  return origin;
}

Result<> CheckAnyMatches(analysis::Archive& archive, const Selection& selection) {
  bool found = false;
  const auto note = [&](const store::Summary&) {
    found = true;
    return Result<>();
  };
  LE_TRY(archive.ForEachSummary(selection.ToFilter(), note, 1));
  if (found || !archive.CheckWhole()) return {};
  return Fail(ErrorCode::kNotFound,
              "no episode matches; `layoutenv episodes --by run,agent` shows what there is");
}

Result<ExportOutput> ExportOutput::Open(Outputs& outputs,
                                        const std::optional<std::filesystem::path>& path,
                                        NamedBy named_by) {
  std::signal(SIGPIPE, SIG_IGN);
  ExportOutput output;
  output.is_terminal_ = isatty(STDOUT_FILENO) != 0;
  output.outputs_ = &outputs;
  if (path) output.file_ = LE_TRY(outputs.Open(*path, named_by));
  return output;
}

Result<> ExportOutput::Write(std::string_view line) {
  if (file_) return file_(line);
  if (is_terminal_) {
    buffer_ += Printable(line.substr(0, line.size() - 1)) + '\n';
  } else {
    buffer_ += line;
  }
  return buffer_.size() < kPipeBlock ? Result<>() : Flush();
}

Result<> ExportOutput::Finish() { return file_ ? outputs_->Commit() : Flush(); }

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
