#include <climits>
#include <cmath>
#include <ranges>
#include <stdexcept>

#include "cli/commands.h"
#include "cli/layout_input.h"
#include "cli/results.h"
#include "common/codec/json.h"
#include "common/core/interruption.h"
#include "common/core/table.h"
#include "dataset/dataset_writer.h"
#include "dataset/priors.h"
#include "dataset/splits.h"
#include "dataset/survey.h"

namespace layoutenv::cli {
namespace dataset_command {
namespace {

namespace fs = std::filesystem;

struct Options {
  std::vector<fs::path> inputs;
  ReadFlags read;
  bool json = false;
  std::optional<fs::path> output;
  std::optional<Split> split;

  bool no_copy = false;
  int min_count = 5;

  std::string InputNames() const {
    return Join(std::vector<std::string>(inputs.begin(), inputs.end()));
  }
};

struct SurveyJson {
  const Survey& survey;
  std::vector<Problem> problems = {survey.report.problems().begin(),
                                   survey.report.problems().end()};

  static void Fields(auto& self, auto& field) {
    LayoutCounts::Fields(self.survey.counts, field);
    field("skipped", self.survey.report.skipped());
    field("warnings", self.survey.report.warnings());
    field("causes", self.survey.report.Tallies());
    field("problems", self.problems);
  }
};

std::string Listed(const std::map<std::string, std::size_t>& counts, const auto& names) {
  std::vector<std::string> parts;
  for (const std::string_view name : names) {
    const auto found = counts.find(std::string(name));
    if (found != counts.end()) parts.push_back(fmt::format("{} {}", name, found->second));
  }
  return Join(parts);
}

void PrintLayoutCounts(const LayoutCounts& counts) {
  fmt::print("  formats  {}\n", Listed(counts.formats, std::views::keys(counts.formats)));
  fmt::print("  splits   {}\n", Listed(counts.splits, Names(Split{})));
  fmt::print("  tasks    {}\n",
             Listed(counts.tasks, std::array{"easy", "medium", "hard", "custom"}));
  fmt::print("  content  {}, {}, {}\n", Counted(counts.elements, "element"),
             Counted(counts.backgrounds, "background"),
             Counted(counts.saliency_maps, "saliency map"));
}

Result<Survey> SurveyInputs(const Options& options, const RecordSink& sink) {
  ProgressBar bar("reading");
  ReadOptions read = options.read.Options(bar);
  read.progress = [show = read.progress](double share) {
    if (const Result<> on = CheckNotInterrupted(); !on) throw std::runtime_error(on.error().Text());
    show(share);
  };
  return SurveyLayouts(options.inputs, {read, options.split}, sink);
}

Result<> Import(const Options& options) {
  fs::path output = *options.output;
  std::error_code error;
  const bool is_folder = fs::is_directory(output, error) || !output.has_filename();
  if (is_folder) output /= NameOfInput(options.inputs.front()) + ".jsonl";
  Outputs outputs({"dataset import", options.inputs});
  DatasetWriter writer = LE_TRY(OpenDataset(
      outputs, output, is_folder ? NamedBy::kCommand : NamedBy::kUser, !options.no_copy));
  const Survey survey = LE_TRY(SurveyInputs(options, [&](Record&& record, Sample&& sample) {
    outputs.ProtectMedia(record);
    return writer.Add(record, std::move(sample));
  }));
  if (survey.counts.layouts == 0) return survey.report.NothingUsable(options.InputNames());
  LE_TRY(options.read.ApplyStrict(survey.report));
  options.read.ProtectOtherMedia(survey.report, outputs);
  LE_TRY(writer.Finish());
  LE_TRY(outputs.Commit());

  if (options.json) {
    PrintJson(SurveyJson{survey});
    return {};
  }
  fmt::print("imported {} into {}, skipped {}\n", Counted(survey.counts.layouts, "layout"),
             Printable(output.string()), survey.report.skipped());
  PrintLayoutCounts(survey.counts);
  PrintTallies(stdout, survey.report);
  return {};
}

Result<> Check(const Options& options) {
  const Survey survey = LE_TRY(SurveyInputs(options, {}));
  const ReadReport& report = survey.report;
  if (options.json) {
    PrintJson(SurveyJson{survey});
  } else {
    for (const Problem& problem : report.problems()) {
      fmt::print("{}: {}\n", Skips(problem.cause) ? "error" : "warning", problem.Text());
    }
    const std::size_t unlisted = report.skipped() + report.warnings() - report.problems().size();
    if (unlisted > 0) fmt::print("and {} more\n", unlisted);
    fmt::print("{}, {}, {}\n", Counted(survey.counts.layouts, "usable layout"),
               Counted(report.skipped(), "error"), Counted(report.warnings(), "warning"));
    if (survey.counts.layouts > 0) PrintLayoutCounts(survey.counts);
  }
  if (survey.counts.layouts == 0) return report.NothingUsable(options.InputNames());
  if (report.skipped() == 0) return {};
  return BadRequest("{} cannot be used", Counted(report.skipped(), "record"));
}

void PrintPriors(const Priors& priors) {
  Table table({"type", "count", "cx", "cy", "w", "h", "font size"}, 1);
  for (const auto& [type, prior] : priors.types) {
    std::vector<std::string> row = {type, std::to_string(prior.count)};
    for (std::size_t k = 0; k < prior.mean.size(); ++k) {
      row.push_back(
          fmt::format("{:.3f} ± {:.3f}", prior.mean[k], std::sqrt(prior.covariance[k][k])));
    }
    table.AddRow(std::move(row));
  }
  table.Print();
}

Result<> Fit(const Options& options) {
  PriorFitter fitter;
  SplitPlanner planner;
  std::vector<Layout> undecided;  // A layout's split depends on the others.
  ReadReport report;
  std::size_t usable = 0;
  Outputs outputs({"dataset fit", options.inputs});
  if (options.output) LE_TRY(outputs.Check(*options.output));
  for (const fs::path& input : options.inputs) {
    ProgressBar progress("fitting");
    LE_TRY(
        ScanLayouts(input, options.read.Options(progress), report, [&](Record&& record, Sample&&) {
          ++usable;
          outputs.ProtectMedia(record);
          if (options.split) {
            planner.Add(record);
            undecided.push_back(std::move(record.layout));
          } else {
            fitter.Add(record.layout);
          }
          return Result<>();
        }));
  }
  if (usable == 0) return report.NothingUsable(options.InputNames());
  LE_TRY(options.read.ApplyStrict(report));
  PrintTallies(stderr, report);

  const std::vector<SplitAssignment> assignments = planner.Assign();
  for (std::size_t i = 0; i < undecided.size(); ++i) {
    if (assignments[i].split == options.split) fitter.Add(undecided[i]);
  }
  const Priors priors = fitter.Finish(options.min_count);
  if (priors.types.empty()) {
    return BadRequest("no type has {} elements in {}; lower --min-count", options.min_count,
                      Counted(priors.layouts, "layout"));
  }
  if (const std::size_t rare = fitter.Finish(1).types.size() - priors.types.size(); rare > 0) {
    fmt::print(stderr, "left out {} with fewer than {} elements\n", Counted(rare, "type"),
               options.min_count);
  }
  if (options.output) {
    options.read.ProtectOtherMedia(report, outputs);
    LE_TRY(outputs.Write(*options.output, NamedBy::kUser,
                         codec::ToJson(priors, codec::JsonStyle::kIndented) + "\n"));
    LE_TRY(outputs.Commit());
  }
  options.json ? PrintJson(priors) : PrintPriors(priors);
  return {};
}

Options& DeclareShared(Command command, Result<> (*run)(const Options&)) {
  Options& options = command.Runs(run);
  command
      .Value("FILE", options.inputs,
             "LayoutEnv JSON or JSON Lines, PKU CSV, COCO, RICO, PPTX, or folders of them")
      .Required();
  options.read.Declare(command);
  command.Json(options.json);
  return options;
}

void Declare(Command program) {
  const Command group = program.AddGroup("dataset", "Import, check and fit layout files");

  const Command import = group.Add("import", "Convert layout files into one dataset");
  Options& importing = DeclareShared(import, Import);
  import
      .Value("-o,--output", importing.output,
             "The dataset to write: NAME.jsonl, NAME.json or a folder")
      .Required();
  import.Value("--split", importing.split, "Put every layout in this split");
  import.Flag("--no-media", importing.read.options.no_media,
              "Leave out backgrounds, layers and saliency maps");
  import.Flag("--no-copy", importing.no_copy, "Refer to media where it is, instead of copying it");

  const Command check = group.Add("check", "List every problem by file, record and field");
  check.Flag("--no-media", DeclareShared(check, Check).read.options.no_media,
             "Do not open media files");

  const Command fit = group.Add("fit", "Fit each type's place and size, for measure --priors");
  Options& fitting = DeclareShared(fit, Fit);
  fitting.read.options.no_media = true;
  fit.Value("-o,--output", fitting.output, "The JSON file to write");
  fit.Value("--split", fitting.split, "Only the layouts of this split");
  fit.Value("--min-count", fitting.min_count, "The fewest elements that give a type a prior")
      .Range(1, INT_MAX);
}

}  // namespace
}  // namespace dataset_command

void DeclareDataset(Command program) { dataset_command::Declare(program); }

}  // namespace layoutenv::cli
