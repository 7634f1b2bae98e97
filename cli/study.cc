#include "tools/study/study.h"

#include <algorithm>

#include "cli/commands.h"
#include "cli/fleet.h"
#include "cli/layout_input.h"
#include "cli/results.h"
#include "common/core/table.h"
#include "dataset/catalog.h"
#include "dataset/generator/backdrop.h"
#include "dataset/media_cache.h"
#include "render/render.h"
#include "render/sheet.h"

namespace layoutenv::cli {
namespace study_command {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kShownPerTask = 4;
constexpr PictureOptions kTile = {.size = 320, .style = PictureStyle::kPoster};

struct Options {
  std::vector<fs::path> files;
  std::vector<fs::path> halves;
  ReadFlags read;
  std::string rules = "standard";
  Mode mode = Mode::kVlm;
  std::optional<Split> split;
  int episodes = 200;
  std::optional<fs::path> sheet;
  bool json = false;
};

// The farthest success of one episode.
struct Found {
  std::string layout;
  std::uint64_t seed = 0;
  double distance = 0;
  std::vector<Box> design;
  std::vector<Box> boxes;
  std::vector<std::string> faults;  // Of any success in the episode.

  LE_FIELDS(layout, seed, distance, design, boxes, faults);
};

// The figures of one source on one task.
struct Section {
  std::string source;
  std::string_view task;
  std::vector<study::Figure> figures;
  std::vector<Found> episodes = {};

  LE_FIELDS(source, task, figures, episodes);
};

// The generator is the source without designs.
struct Source {
  std::string name;
  std::vector<Sample> designs = {};
};

Result<Source> ReadSource(const fs::path& file, const Options& options, bool half,
                          Outputs& outputs) {
  outputs.Protect(file);
  const std::vector<Record> records =
      LE_TRY(LayoutInput{file, options.read}.Read(&outputs)).records;
  Source source{file.string() + (half ? ", every second layout" : "")};
  for (std::size_t i = half ? 1 : 0; i < records.size(); i += half ? 2 : 1) {
    if (options.split && records[i].split && records[i].split != options.split) continue;
    source.designs.push_back(ToSample(records[i].layout));
  }
  if (!source.designs.empty()) return source;
  return BadRequest("{} has no layout to study", Printable(source.name));
}

// A file's designs each play the task of their size, and the largest ones `hard` too.
Result<std::vector<NewEpisode>> Begin(const Source& source, const Task& task,
                                      const Options& options) {
  const Catalog catalog = LE_TRY(Catalog::Open({}));
  MediaCache decoder(0);
  ResetOptions reset;
  reset.rules = options.rules;
  reset.task = task.name;
  reset.split = options.split.value_or(Split::kTest);
  std::vector<const Sample*> designs;
  for (const Sample& design : source.designs) {
    const auto count = static_cast<int>(design.elements.size());
    if (count >= task.min_elements && (count <= task.max_elements || task.name == "hard"))
      designs.push_back(&design);
  }
  std::vector<NewEpisode> episodes;
  for (int seed = 0; seed < options.episodes; ++seed) {
    if (source.designs.empty()) {
      reset.mode = options.mode;
    } else if (std::cmp_less(seed, designs.size())) {
      reset.sample =
          *designs[seed * designs.size() / std::min<std::size_t>(designs.size(), options.episodes)];
      reset.noise = task.noise;
    } else {
      break;
    }
    Result<NewEpisode> episode = Reset(reset, seed, {catalog, decoder});
    // Not every design can show a fault.
    if (episode || task.start != StartKind::kFaults) episodes.push_back(LE_TRY(std::move(episode)));
  }
  return episodes;
}

// Appends the trials whose successes are furthest from their designs, each after its design.
Result<> DrawFarthest(std::vector<study::Trial> trials, std::vector<Tile>& tiles) {
  std::ranges::sort(trials, std::greater(), &study::Trial::farthest_distance);
  trials.resize(std::min(trials.size(), kShownPerTask));
  for (const study::Trial& trial : trials) {
    const Artwork artwork{std::make_shared<Bitmap>(LE_TRY(DrawBackdrop(trial.design, kTile.size)))};
    tiles.push_back({LE_TRY(RenderBitmap(trial.design, artwork, kTile)), "design"});
    tiles.push_back({LE_TRY(RenderBitmap(trial.design.With(trial.farthest), artwork, kTile)),
                     fmt::format("success, {:.3f} away", trial.farthest_distance)});
  }
  return {};
}

void Print(const Section& section) {
  fmt::print("{}, {}\n", Printable(section.source), section.task);
  Table table({"  figure", "cases", "share", "95% interval"}, 1);
  for (const auto& [name, cases, share] : section.figures) {
    table.AddRow({"  " + name, std::to_string(cases), fmt::format("{:.1f}%", 100 * share.mean),
                  share.low < share.high
                      ? fmt::format("{:.1f} to {:.1f}", 100 * share.low, 100 * share.high)
                      : "-"});
  }
  fmt::print("{}\n", table.Text());
}

Result<> Run(const Options& options) {
  // The sheet shows built-in layouts only, so the files are no part of its origin.
  Outputs outputs({"study"});
  const Ruleset& ruleset = *LE_TRY(FindRuleset(options.rules));
  std::vector<Source> sources = {{std::string(ruleset.generator())}};
  for (const fs::path& file : options.halves)
    sources.push_back(LE_TRY(ReadSource(file, options, true, outputs)));
  for (const fs::path& file : options.files)
    sources.push_back(LE_TRY(ReadSource(file, options, false, outputs)));
  if (options.sheet) LE_TRY(outputs.Check(*options.sheet));

  std::vector<Section> sections;
  std::vector<Tile> tiles;
  for (const Source& source : sources) {
    for (const Task& task : ruleset.has_brief() ? std::span<const Task>(kTasks) : kNoiseTasks) {
      const std::vector<NewEpisode> episodes = LE_TRY(Begin(source, task, options));
      if (episodes.empty()) continue;
      const std::vector<study::Trial> trials = study::RunTrials(episodes);
      Section& section =
          sections.emplace_back(Section{source.name, task.name, study::Summarise(trials)});
      for (std::size_t i = 0; i < trials.size(); ++i) {
        const study::Trial& trial = trials[i];
        section.episodes.push_back({trial.design.id, episodes[i].episode.seed,
                                    trial.farthest_distance, trial.design.Boxes(), trial.farthest,
                                    trial.faults});
      }
      if (!options.json) Print(section);
      const bool is_shown =
          options.sheet && source.designs.empty() && task.start != StartKind::kFaults;
      if (is_shown) LE_TRY(DrawFarthest(trials, tiles));
    }
  }
  if (options.sheet) {
    const bool png = AsciiLower(options.sheet->extension().string()) == ".png";
    const std::string sheet =
        LE_TRY(EncodePicture(LE_TRY(ContactSheet(tiles, kShownPerTask)),
                             png ? PictureFormat::kPng : PictureFormat::kJpeg));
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
      program.Add("study", "Test whether a ruleset's successes are sound layouts");
  auto& options = command.Runs(study_command::Run);
  command.Value("FILE", options.files, "Files of well-made layouts, besides the built-in ones");
  command.Value("--half", options.halves, "Files of which only every second layout is used");
  options.read.Declare(command);
  command.Value("--rules", options.rules, "The ruleset").Check(CheckRules);
  command.Value("--mode", options.mode, "Of the built-in layouts; those of files have no pictures");
  command.Value("--split", options.split,
                "Leaves out layouts that name another; built-in ones are of test by default");
  command.Value("--episodes", options.episodes, "The most for each source and task")
      .Range(1, 100'000);
  command
      .Value("--sheet", options.sheet,
             "A picture of the successes that are furthest from their designs")
      .Check(study_command::CheckSheetName);
  command.Json(options.json);
}

}  // namespace layoutenv::cli
