#include <algorithm>
#include <cctype>
#include <iterator>

#include "cli/commands.h"
#include "cli/fleet.h"
#include "cli/layout_input.h"
#include "cli/results.h"
#include "common/codec/json.h"
#include "common/core/files.h"
#include "common/core/table.h"
#include "dataset/measurement.h"
#include "dataset/record_media.h"

namespace layoutenv::cli {
namespace measure_command {
namespace {

struct Options {
  LayoutInput input;
  std::string rules = "standard";
  Mode mode = Mode::kLlm;
  std::string metrics = "rules";
  std::optional<std::filesystem::path> priors;
  std::optional<std::filesystem::path> start;
  double noise = 0;
  bool summary = false;
  bool json = false;
};

struct Results {
  std::string_view rules;
  Mode mode;
  std::size_t skipped;
  std::vector<ProblemTally> causes;
  MeasurementSummary mean = {};
  std::vector<Measurement> layouts = {};

  static void Fields(auto& self, auto& field) {
    LE_VISIT(rules, mode);
    field("count", self.mean.layouts);
    LE_VISIT(skipped, causes, mean, layouts);
  }
};

Result<PriorScorer> ReadPriors(const std::filesystem::path& path) {
  const std::string json = LE_TRY(ReadFile(path, kMaxMediaBytes));
  return LE_TRY_ABOUT(Printable(path.string()),
                      codec::FromJson<Priors>(json).and_then(PriorScorer::Create));
}

// The start of each of the layouts.
Result<std::vector<Record>> ReadStarts(const Options& options, std::size_t count) {
  LayoutInput input = options.input;
  input.file = *options.start;
  input.read.options.no_media = true;
  std::vector<Record> starts = LE_TRY(input.Read()).records;
  if (starts.size() == count) return starts;
  return BadRequest("--start: {} has {}, but {} has {}", Printable(input.file.string()),
                    Counted(starts.size(), "layout"), Printable(options.input.file.string()),
                    count);
}

// classic gives an element without a prior no plausibility, which a slip in spelling would hide.
void WarnOfMisspeltTypes(const std::vector<Record>& records) {
  for (const Record& record : records) {
    for (const Element& element : record.layout.elements) {
      std::string letters = AsciiLower(element.type);
      std::erase_if(letters, [](unsigned char c) { return std::ispunct(c) != 0 || c == ' '; });
      for (const std::string_view known : {"Title", "Bodytext", "Website"}) {
        if (element.type == known || letters != AsciiLower(known)) continue;
        fmt::print(stderr, "warning: {}: classic has a prior for the type {}, but not for {}\n",
                   record.Where(), Quote(known), Quote(element.type));
        return;
      }
    }
  }
}

std::string Figure(std::optional<double> value, int decimals) {
  return value ? fmt::format("{:.{}f}", *value, decimals) : "-";
}

void PrintScores(const Options& options, const Results& results) {
  const bool sees = options.mode == Mode::kVlm;
  std::vector<std::string> header = {"layout", "elements"};
  for (const Metric metric : kAllMetrics) header.emplace_back(Name(metric));
  header.insert(header.end(), {"Q", "reward"});
  if (options.priors) header.emplace_back("prior_plausibility");
  if (sees) header.emplace_back("saliency");
  Table table(header, 1);
  const auto add = [&](std::string name, std::string elements, const auto& figures,
                       std::string_view saliency) {
    std::vector<std::string> row = {std::move(name), std::move(elements)};
    for (const double value : figures.score.metrics.values) row.push_back(Figure(value, 4));
    row.push_back(Figure(figures.score.quality, 4));
    row.push_back(Figure(figures.reward, 4));
    if (options.priors) row.push_back(Figure(figures.prior_plausibility, 4));
    if (sees) row.emplace_back(saliency);
    table.AddRow(std::move(row));
  };
  for (const Measurement& layout : results.layouts) {
    add(layout.id.empty() ? layout.record : Printable(layout.id, 40),
        std::to_string(layout.elements), layout,
        layout.saliency ? Name(*layout.saliency) : std::string_view("none"));
  }
  if (results.layouts.size() != 1) {
    add(fmt::format("mean of {}", results.mean.layouts), Figure(results.mean.elements, 1),
        results.mean, "");
  }
  table.Print();
}

void PrintPublished(const PublishedMeans& published) {
  Table table({"published metric", "mean", "layouts"}, 1);
  const PublishedMetrics means = published.Means();
  for (std::size_t i = 0; i < kPublishedCount; ++i) {
    const auto metric = static_cast<Published>(i);
    table.AddRow({std::string(Name(metric)), Figure(means[metric], 6),
                  std::to_string(published.Layouts(metric))});
  }
  fmt::print("\n");
  table.Print();
}

Result<> Run(const Options& options) {
  MeasureOptions how{LE_TRY(FindRuleset(options.rules)), options.mode, options.metrics == "all"};
  how.noise.scale = options.noise;
  if (options.priors) how.priors = LE_TRY(ReadPriors(*options.priors));
  LayoutInput input = options.input;
  input.read.options.no_media = options.mode == Mode::kLlm;
  const LayoutFile file = LE_TRY(input.Read());
  const std::vector<Record>& records = file.records;
  if (how.ruleset == &ClassicRuleset()) WarnOfMisspeltTypes(records);
  std::vector<Record> starts;
  if (options.start) starts = LE_TRY(ReadStarts(options, records.size()));

  std::vector<Measurement> layouts;
  ReadReport of_media;
  {
    ProgressBar progress("measuring");
    for (std::size_t i = 0; i < records.size(); ++i) {
      const Record& record = records[i];
      const Layout& start = (starts.empty() ? records : starts)[i].layout;
      Result<Measurement> measured = Measure(record, start, how);
      if (measured) {
        ReportPictureSize(record, measured->background_size, of_media);
        layouts.push_back(*std::move(measured));
      } else if (measured.error().field.ends_with("image_path")) {
        of_media.Add(Cause::kBadMedia, record.source->path.string(), record.place,
                     measured.error());
      } else {
        return Failure(std::move(measured.error()).About(record.Where()));
      }
      progress.Update(i + 1, records.size());
    }
  }
  LE_TRY(input.JudgeMedia(of_media, layouts.size()));

  Results results{how.ruleset->name, options.mode, file.report.skipped() + of_media.skipped(),
                  file.report.Tallies()};
  std::ranges::copy(of_media.Tallies(), std::back_inserter(results.causes));
  results.layouts = std::move(layouts);
  results.mean = Summarise(results.layouts);
  const std::size_t blind =
      std::ranges::count_if(results.layouts, [](const Measurement& one) { return !one.saliency; });
  if (options.mode == Mode::kVlm && blind > 0) {
    fmt::print(stderr, "warning: occlusion is 0 for {} without a saliency map\n",
               Counted(blind, "layout"));
  }
  if (options.summary) results.layouts.clear();

  if (options.json) {
    PrintJson(results);
    return {};
  }
  fmt::print("{}, {} mode\n", results.rules, Name(results.mode));
  PrintScores(options, results);
  if (how.published) PrintPublished(*results.mean.published);
  return {};
}

}  // namespace
}  // namespace measure_command

void DeclareMeasure(Command program) {
  const Command command = program.Add("measure", "Score the layouts in a file");
  auto& options = command.Runs(measure_command::Run);
  options.input.Declare(command);
  command.Value("--rules", options.rules, "The ruleset: standard, standard-v1 or classic")
      .Check(CheckRules);
  command.Value("--mode", options.mode, "vlm reads backgrounds and saliency maps, for occlusion");
  command.Value("--metrics", options.metrics, "The ruleset's metrics, or the published ones too")
      .OneOf({"rules", "all"});
  command.Value("--priors", options.priors, "Priors from dataset fit, for prior_plausibility");
  command.Value("--start", options.start, "A file of the layouts that these were edited from");
  command.Value("--noise", options.noise, "How noisy those starts are, for standard-v1")
      .Range(0, 1);
  command.Flag("--summary", options.summary, "Print only the means");
  command.Json(options.json);
}

}  // namespace layoutenv::cli
