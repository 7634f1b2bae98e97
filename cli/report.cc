#include "analysis/report.h"

#include <map>

#include "cli/commands.h"
#include "cli/export_output.h"
#include "cli/output_folder.h"
#include "cli/partial.h"
#include "cli/selection.h"
#include "common/codec/json.h"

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
  const auto archive = LE_TRY(options.selection.Open());
  LE_TRY(CheckOutsideStore(options.output, options.selection.store));
  const OutputFolder folder(options.output.parent_path());
  ExportOutput output = LE_TRY(ExportOutput::Open(options.output));

  analysis::Report report = options.report;
  report.selection = InWords(options.selection);
  const auto add = [&](const store::Summary& summary, const Recording& recording) {
    report.Add(summary, recording);
    return ExportOutput::CheckNotInterrupted();
  };
  LE_TRY(archive->ForEachRecording(options.selection.ToFilter(), add));
  if (report.episodes == 0) {
    return Fail(ErrorCode::kNotFound, "no episode matches, so there is nothing to report");
  }
  LE_TRY(output.Write(analysis::ReportPage(report, *archive)));
  LE_TRY(output.Finish());

  const std::map<std::string, std::vector<std::string>> results = {
      {"files", {options.output.string()}}};
  fmt::print("{}\n", options.json ? codec::ToJson(results, codec::JsonStyle::kIndented)
                                  : Printable(options.output.string()));
  return Conclude(archive->CheckWhole());
}

}  // namespace
}  // namespace report_command

void DeclareReport(Command program) {
  const Command command = program.Add("report", "Write one HTML page about stored episodes");
  auto& options = command.Runs(report_command::Run);
  command.Value("-o,--output", options.output, "The file");
  options.selection.Declare(command);
  command.Value("--title", options.report.title, "The page's heading");
  command
      .Value("--examples", options.report.examples, "How many best and worst episodes a task shows")
      .Range(0, 20);
  command.Value("--style", options.report.style, "Their pictures: tagged boxes, or the content");
  command.Json(options.json);
}

}  // namespace layoutenv::cli
