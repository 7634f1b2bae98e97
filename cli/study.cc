#include <algorithm>
#include <map>

#include "cli/commands.h"
#include "cli/fleet.h"
#include "cli/layout_input.h"
#include "cli/results.h"
#include "common/core/table.h"
#include "dataset/generator/backdrop.h"
#include "dataset/generator/generator.h"
#include "render/render.h"
#include "render/sheet.h"
#include "tools/study/designs.h"
#include "tools/study/tasks.h"

namespace layoutenv::cli {
namespace study_command {
namespace {

namespace fs = std::filesystem;

constexpr int kEpisodesPerSearch = 20;  // Searches are slow, so they play this many times fewer.
constexpr std::size_t kShownPerTask = 2;
constexpr PictureOptions kTile = {.size = 256, .style = PictureStyle::kPoster};

struct Options {
  std::vector<fs::path> files;
  std::vector<fs::path> halves;
  ReadFlags read;
  std::vector<std::string> rules = {"classic", "standard"};
  std::vector<double> noises = {0.05, 0.1};
  NoiseKind noise_kind = NoiseKind::kUniform;
  int episodes = 200;
  std::optional<fs::path> sheet;
  bool json = false;
};

struct Row {
  std::string figure;
  study::Unit unit;
  std::map<std::string, Estimate> rulesets = {};

  LE_FIELDS(figure, unit, rulesets);
};

// The figures of one source at one noise, or of one task.
struct Section {
  std::string subject;
  Noise noise;
  int trials = 0;
  std::optional<std::size_t> layouts = {};
  std::vector<Row> rows = {};

  static void Fields(auto& self, auto& field) {
    field("subject", self.subject);
    field("noise", self.noise.scale);
    field("noise_kind", self.noise.kind);
    LE_VISIT(layouts, trials);
    field("figures", self.rows);
  }

  void Add(const Ruleset& ruleset, const std::vector<study::Figure>& figures) {
    for (const study::Figure& figure : figures) {
      auto row = std::ranges::find(rows, figure.name, &Row::figure);
      if (row == rows.end()) row = rows.insert(row, {figure.name, figure.unit});
      row->rulesets[std::string(ruleset.name)] = figure.estimate;
    }
  }
};

struct Source {
  std::string name;
  std::vector<Layout> designs = {};
};

Result<Source> ReadSource(const fs::path& file, const ReadFlags& flags, bool half,
                          Outputs& outputs) {
  outputs.Protect(file);
  std::vector<Record> records = LE_TRY(LayoutInput{file, flags}.Read(&outputs)).records;
  Source source{file.string() + (half ? ", every second layout" : "")};
  for (std::size_t i = half ? 1 : 0; i < records.size(); i += half ? 2 : 1) {
    source.designs.push_back(std::move(records[i].layout));
  }
  if (!source.designs.empty()) return source;
  return BadRequest("--half: {} has no second layout", Printable(file.string()));
}

Result<std::vector<Source>> ReadSources(const Options& options, Outputs& outputs) {
  std::vector<Source> sources = {{std::string(kGeneratorVersion)}};
  for (int seed = 0; seed < options.episodes; ++seed) {
    sources[0].designs.push_back(
        GenerateLayout(Split::kTest, seed, kMinGeneratedElements, kMaxGeneratedElements));
  }
  for (const fs::path& file : options.halves) {
    sources.push_back(LE_TRY(ReadSource(file, options.read, true, outputs)));
  }
  for (const fs::path& file : options.files) {
    sources.push_back(LE_TRY(ReadSource(file, options.read, false, outputs)));
  }
  return sources;
}

// All the designs, then further rounds of them up to `count`. Large ones are not repeated: greedy
// under the classic rules takes the fourth power of the elements.
std::vector<Layout> Repeated(std::vector<Layout> designs, std::size_t count) {
  constexpr std::size_t kLargestRepeated = 32;
  for (std::size_t i = 0; i < designs.size() && designs.size() < count; ++i) {
    if (designs[i].elements.size() <= kLargestRepeated) designs.push_back(designs[i]);
  }
  return designs;
}

// One row for each episode.
Result<std::string> DrawSheet(const std::vector<std::vector<study::Attempt>>& episodes,
                              PictureFormat format) {
  std::vector<Tile> tiles;
  for (const auto& attempts : episodes) {
    const Artwork artwork{
        std::make_shared<Bitmap>(LE_TRY(DrawBackdrop(attempts[0].layout, kTile.size)))};
    for (const study::Attempt& attempt : attempts) {
      tiles.push_back({LE_TRY(RenderBitmap(attempt.layout, artwork, kTile)),
                       fmt::format("{} {:+.2f}", attempt.name, attempt.q_delta)});
    }
  }
  const Bitmap sheet = LE_TRY(ContactSheet(tiles, static_cast<int>(episodes[0].size())));
  return EncodePicture(sheet, format);
}

std::string Cell(const Estimate& estimate, study::Unit unit) {
  const bool share = unit == study::Unit::kShare;
  const auto number = [&](double x) {
    return fmt::format("{:.{}f}", share ? 100 * x : x, share ? 1 : 3);
  };
  std::string text = number(estimate.mean) + (share ? "%" : "");
  if (estimate.low == estimate.high) return text;
  return fmt::format("{} [{}, {}]", text, number(estimate.low), number(estimate.high));
}

void Print(const Section& section) {
  fmt::print("{}: {}{} noise {}, {}\n", Printable(section.subject),
             section.layouts ? Counted(*section.layouts, "layout") + ", " : "",
             Name(section.noise.kind), section.noise.scale, Counted(section.trials, "trial"));
  std::vector<std::string> header = {"  figure [95% interval]"};
  for (const auto& [name, estimate] : section.rows.front().rulesets) header.push_back(name);
  Table table(header, 1);
  for (const Row& row : section.rows) {
    std::vector<std::string> cells = {"  " + row.figure};
    for (const auto& [name, estimate] : row.rulesets) cells.push_back(Cell(estimate, row.unit));
    table.AddRow(std::move(cells));
  }
  table.Print();
  fmt::print("\n");
}

Result<> Run(const Options& options) {
  // The sheet shows built-in layouts only, so the files are no part of its origin.
  Outputs outputs({"study"});
  std::vector<const Ruleset*> rulesets;
  rulesets.reserve(options.rules.size());
  for (const std::string& name : options.rules) rulesets.push_back(LE_TRY(FindRuleset(name)));
  const std::vector<Source> sources = LE_TRY(ReadSources(options, outputs));
  if (options.sheet) LE_TRY(outputs.Check(*options.sheet));

  std::vector<Section> sections;
  const auto measure = [&](Section section, const auto& figures_under) {
    {
      ProgressBar progress(Printable(section.subject, 40));
      for (std::size_t i = 0; i < rulesets.size(); ++i) {
        progress.Update(i, rulesets.size());
        section.Add(*rulesets[i], figures_under(*rulesets[i], section));
      }
    }
    if (!options.json) Print(section);
    sections.push_back(std::move(section));
  };
  for (const Source& source : sources) {
    const std::vector<Layout> designs = Repeated(source.designs, options.episodes);
    const auto trials = static_cast<int>(designs.size());
    for (const double scale : options.noises) {
      measure({source.name, {scale, options.noise_kind}, trials, source.designs.size()},
              [&](const Ruleset& ruleset, const Section& section) {
                return study::StudyDesigns(ruleset, designs, section.noise);
              });
    }
  }
  std::vector<std::vector<study::Attempt>> shown;
  for (const Task& task : kTasks) {
    measure({std::string(task.name), {task.noise}, options.episodes},
            [&](const Ruleset& ruleset, const Section& section) {
              auto figures = study::StudyTask(ruleset, task, section.trials);
              std::ranges::move(study::StudySight(ruleset, task, section.trials),
                                std::back_inserter(figures));
              return figures;
            });
    const int searches = std::max(options.episodes / kEpisodesPerSearch, 1);
    measure({fmt::format("{}, searched", task.name), {task.noise}, searches},
            [&](const Ruleset& ruleset, const Section& section) {
              study::SearchStudy found = study::StudySearches(ruleset, task, section.trials);
              found.episodes.resize(std::min(found.episodes.size(), kShownPerTask));
              if (&ruleset == rulesets.back()) {
                std::ranges::move(found.episodes, std::back_inserter(shown));
              }
              return found.figures;
            });
  }
  if (options.sheet) {
    const bool png = AsciiLower(options.sheet->extension().string()) == ".png";
    const std::string sheet =
        LE_TRY(DrawSheet(shown, png ? PictureFormat::kPng : PictureFormat::kJpeg));
    LE_TRY(outputs.Write(*options.sheet, NamedBy::kUser, sheet));
    LE_TRY(outputs.Commit());
  }
  if (options.json) PrintJson(sections);
  return {};
}

Result<> CheckSheetName(const std::string& name) {
  const std::string ending = AsciiLower(fs::path(name).extension().string());
  if (ending == ".png" || ending == ".jpg" || ending == ".jpeg") return {};
  return BadRequest("{} must end in .png or .jpg", Quote(name));
}

}  // namespace
}  // namespace study_command

void DeclareStudy(Command program) {
  const Command command =
      program.Add("study", "Test the rulesets' scores on designs, exploits, tasks and searches");
  auto& options = command.Runs(study_command::Run);
  command.Value("FILE", options.files, "Files of well-made layouts, besides the built-in ones");
  command.Value("--half", options.halves, "Files of which only every second layout is used");
  options.read.Declare(command);
  command.Value("--rules", options.rules, "The rulesets to compare").Check(CheckRules);
  command.Value("--noise", options.noises, "The noises to perturb designs by").Range(0.001, 1);
  command.Value("--noise-kind", options.noise_kind, "Of those noises; the tasks keep their own");
  command.Value("--episodes", options.episodes, "Trials for each task, and the fewest for a file")
      .Range(1, 100'000);
  command
      .Value("--sheet", options.sheet,
             "A picture of what the searches found under the last ruleset")
      .Check(study_command::CheckSheetName);
  command.Json(options.json);
}

}  // namespace layoutenv::cli
