#include "analysis/report.h"

#include "cli/commands.h"
#include "cli/exit_status.h"
#include "cli/export_output.h"
#include "cli/results.h"
#include "cli/selection.h"
#include "cli/store_files.h"
#include "common/core/interruption.h"

namespace layoutenv::cli {
namespace report_command {
namespace {

struct Options {
  Selection selection;
  std::filesystem::path output = "report.html";
  NamedBy named_by = NamedBy::kCommand;
  analysis::Report report;
  bool json = false;
};

std::vector<std::string> InWords(const Selection& s) {
  std::vector<std::string> words;
  for (const auto& [name, value] : {std::pair("run", s.run),
                                    {"agent", s.agent},
                                    {"task", s.task},
                                    {"played under", s.played_under},
                                    {"outcome", s.outcome},
                                    {"since", s.since},
                                    {"until", s.until}}) {
    if (value) words.push_back(fmt::format("{}: {}", name, *value));
  }
  return words;
}

Result<> Run(const Options& options) {
  const bool to_file = options.output != "-";
  if (!to_file && options.json) throw WrongUsage("--json and --output - both need standard output");
  const auto archive = LE_TRY(options.selection.Open());
  const std::string ending = AsciiLower(options.output.extension().string());
  if (ending == ".pdf" || ending == ".md" || ending == ".docx") {
    throw WrongUsage("a report is a web page, not " + ending + "; end its name in .html");
  }
  LE_TRY(CheckAnyMatches(*archive, options.selection));
  WriteAsPrivatelyAs(options.selection.store);
  Outputs outputs(SelectionOrigin("report", options.selection));
  ExportOutput output = LE_TRY(ExportOutput::Open(
      outputs, to_file ? std::optional(options.output) : std::nullopt, options.named_by));

  analysis::Report report = options.report;
  report.selection = InWords(options.selection);
  const store::Filter filter = options.selection.ToFilter();
  LE_TRY(report.versions.Survey(*archive, filter));
  report.versions.FindEdits();
  const auto add = [&](const store::Summary& summary, const Recording& recording) {
    report.Add(summary, recording);
    return CheckNotInterrupted();
  };
  LE_TRY(archive->ForEachRecording(filter, add));
  if (report.episodes == 0) {
    return Fail(ErrorCode::kNotFound, "no episode matches that can be read");
  }
  LE_TRY(output.Write(analysis::ReportPage(report, *archive)));
  LE_TRY(output.Finish());

  if (to_file) PrintFiles({options.output.string()}, options.json);
  return ExitIfPartial(archive->CheckWhole());
}

}  // namespace
}  // namespace report_command

void DeclareReport(Command program) {
  const Command command = program.Add("report", "Write one HTML page about stored episodes");
  auto& options = command.Runs(report_command::Run);
  command.Value("-o,--output", options.output, "The file, or - for standard output")
      .Check([&options](const std::string&) {
        options.named_by = NamedBy::kUser;  // A check runs only for a value that was given.
        return Result<>();
      });
  options.selection.Declare(command);
  command.Value("--title", options.report.title, "The page's heading");
  command
      .Value("--examples", options.report.examples, "How many best and worst episodes a task shows")
      .Range(0, 20);
  command.Value("--style", options.report.style,
                "Their pictures: tagged boxes, the content, or both");
  command.Json(options.json);
}

}  // namespace layoutenv::cli
