#include "analysis/report.h"

#include "cli/commands.h"
#include "cli/exit_status.h"
#include "cli/export_output.h"
#include "cli/output_folder.h"
#include "cli/results.h"
#include "cli/selection.h"
#include "common/core/interruption.h"

namespace layoutenv::cli {
namespace report_command {
namespace {

struct Options {
  Selection selection;
  std::filesystem::path output = "report.html";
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
  if (to_file) LE_TRY(CheckOutsideStore(options.output, options.selection.store));
  const OutputFolder folder(options.output.parent_path());
  ExportOutput output =
      LE_TRY(ExportOutput::Open(to_file ? std::optional(options.output) : std::nullopt));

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
    return Fail(ErrorCode::kNotFound,
                "no episode matches; `layoutenv episodes --by run,agent` shows what there is");
  }
  LE_TRY(output.Write(analysis::ReportPage(report, *archive)));
  LE_TRY(output.Finish());

  if (to_file) PrintFiles({options.output.string()}, options.json);
  return Conclude(archive->CheckWhole());
}

}  // namespace
}  // namespace report_command

void DeclareReport(Command program) {
  const Command command = program.Add("report", "Write one HTML page about stored episodes");
  auto& options = command.Runs(report_command::Run);
  command.Value("-o,--output", options.output, "The file, or - for standard output");
  options.selection.Declare(command);
  command.Value("--title", options.report.title, "The page's heading");
  command
      .Value("--examples", options.report.examples, "How many best and worst episodes a task shows")
      .Range(0, 20);
  command.Value("--style", options.report.style, "Their pictures: tagged boxes, or the content");
  command.Json(options.json);
}

}  // namespace layoutenv::cli
