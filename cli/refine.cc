#include <algorithm>

#include "agents/refinement.h"
#include "cli/commands.h"
#include "cli/exit_status.h"
#include "cli/layout_defects.h"
#include "cli/layout_input.h"
#include "cli/refined_decks.h"
#include "cli/results.h"
#include "common/codec/json.h"
#include "common/core/numeric.h"
#include "dataset/dataset_writer.h"
#include "engine/ruleset.h"
#include "render/defect_marks.h"
#include "render/sheet.h"

namespace layoutenv::cli {
namespace refine_command {
namespace {

namespace fs = std::filesystem;

struct Options {
  LayoutInput input;
  std::optional<fs::path> output;
  double noise = 0;
  NoiseKind noise_kind = NoiseKind::kGaussian;
  Mode mode = Mode::kVlm;
  int max_steps = 2000;
  PictureOptions picture;
  bool no_pictures = false;
  bool json = false;
};

// What became of one layout.
struct Report {
  std::string id;
  std::string record;
  double noise = 0;
  Assessment before;
  Assessment after;
  std::vector<Action> edits;
  std::optional<std::string> picture = {};

  static void Fields(auto& self, auto& field) {
    LE_VISIT(id, record, noise);
    field("initial_quality", self.before.score.quality);
    field("final_quality", self.after.score.quality);
    field("initial_metrics", self.before.score.metrics);
    field("final_metrics", self.after.score.metrics);
    field("initial_defects", self.before.defects);
    field("final_defects", self.after.defects);
    LE_VISIT(edits, picture);
  }
};

struct Results {
  std::string_view rules;
  Mode mode;
  std::string folder;
  std::size_t skipped = 0;
  std::vector<Report> layouts = {};
  std::vector<std::string> decks = {};

  LE_FIELDS(rules, mode, folder, skipped, layouts, decks);
};

// Without the last bits' rounding errors, so that what was not edited reads as the user wrote it.
Sample TidySample(const Layout& layout) {
  const auto tidy = [](double& x) { x = RoundHalfEven(x * 1e12) / 1e12 + 0.0; };
  Sample sample = ToSample(layout);
  for (SampleElement& element : sample.elements) {
    std::ranges::for_each(element.bbox, tidy);
    if (element.font_size) tidy(*element.font_size);
  }
  return sample;
}

Result<std::string> DrawBeforeAndAfter(const Layout& original, const Refinement& refined,
                                       const Artwork& artwork, const Options& options) {
  const auto draw = [&](std::string_view when, const Layout& layout,
                        const Assessment& found) -> Result<Tile> {
    Tile tile{LE_TRY(RenderBitmap(layout, artwork, options.picture)), std::string(when)};
    if (options.noise > 0) return tile;
    MarkDefects(layout, found.defects, 0, tile.picture);
    tile.caption += ": " + Counted(found.defects.size(), "defect");
    return tile;
  };
  const std::array tiles = {LE_TRY(draw("before", original, refined.before)),
                            LE_TRY(draw("after", refined.layout, refined.after))};
  return EncodePicture(LE_TRY(ContactSheet(tiles, 2)), options.picture.format);
}

// Says what was changed and why, and what is left. It says nothing of a sound layout.
std::string Account(const Record& record, const Report& report) {
  if (report.edits.empty() && report.after.defects.empty()) return {};
  std::vector<std::int64_t> changed;
  changed.reserve(report.edits.size());
  for (const Action& edit : report.edits) changed.push_back(edit.element_id);
  std::string text =
      fmt::format("{}: changed {}", NameOfLayout(record), Counted(changed.size(), "element"));
  if (report.noise > 0) {
    text += "\n";
  } else {
    std::vector<Defect> mended = report.before.defects;
    std::erase_if(mended, [&](const Defect& defect) {
      return std::ranges::any_of(report.after.defects, [&](const Defect& left) {
        return left.kind == defect.kind &&
               std::ranges::is_permutation(left.elements, defect.elements);
      });
    });
    text += changed.empty() ? "\n" : fmt::format(" ({})\n", fmt::join(changed, ", "));
    text += DefectLines(record.layout, mended, "mended ");
  }
  return text + DefectLines(record.layout, report.after.defects, "not mended ");
}

Result<Report> RefineRecord(const Record& record, const Options& options, const fs::path& picture,
                            DatasetWriter& writer, RefinedDecks& decks, Outputs& outputs) {
  const Artwork artwork = LE_TRY(LoadArtwork(record));
  Scene scene = LE_TRY(LoadScene(record, artwork, options.mode));
  scene.noise = {options.noise, options.noise_kind};
  const Refinement refined = Refine(scene, options.max_steps);
  Report report{record.layout.id, record.place,  options.noise,
                refined.before,   refined.after, refined.edits};
  LE_TRY(writer.Add(record, TidySample(refined.layout)));
  decks.Add(record, refined.layout.Boxes());
  if (!options.no_pictures) {
    LE_TRY(outputs.Write(picture, NamedBy::kCommand,
                         LE_TRY(DrawBeforeAndAfter(record.layout, refined, artwork, options))));
    report.picture = picture.filename();
  }
  return report;
}

void Print(const Results& results, std::span<const Record> records) {
  std::size_t changed = 0;
  std::size_t left = 0;
  for (std::size_t i = 0; i < records.size(); ++i) {
    const Report& report = results.layouts[i];
    fmt::print("{}", Account(records[i], report));
    changed += !report.edits.empty();
    left += report.after.defects.size();
  }
  fmt::print("Changed {} of {}, and left {}.\n", changed, Counted(records.size(), "layout"),
             Counted(left, "defect"));
  fmt::print(
      "Wrote layouts.jsonl{} to {}\n",
      results.layouts.front().picture ? ", edits.jsonl and the pictures" : " and edits.jsonl",
      Printable(results.folder));
  for (const std::string& deck : results.decks) fmt::print("Wrote {} there too\n", Printable(deck));
}

Result<> Run(const Options& options) {
  Outputs outputs(options.input.OriginFor("refine"));
  LayoutFile file = LE_TRY(options.input.Read(&outputs));
  const std::size_t skipped = LE_TRY(options.input.KeepGoodMedia(file));

  std::error_code error;
  const fs::path folder = options.output.value_or(NameOfInput(options.input.file) + "-refined");
  const std::string ending = AsciiLower(folder.extension().string());
  if ((ending == ".json" || ending == ".jsonl") && !fs::is_directory(folder, error)) {
    throw WrongUsage("--output names a folder, which gets layouts.jsonl; leave " + ending + " out");
  }
  DatasetWriter layouts = LE_TRY(
      OpenDataset(outputs, folder / "layouts.jsonl", NamedBy::kCommand, /*copy_media=*/true));
  const Outputs::Sink write_edits = LE_TRY(outputs.Open(folder / "edits.jsonl", NamedBy::kCommand));

  Results results{StandardRuleset().name, options.mode, folder, skipped};
  RefinedDecks decks;
  {
    ProgressBar progress("refining");
    for (const Record& record : file.records) {
      const fs::path picture =
          folder / fmt::format("before-after-{:05}.png", results.layouts.size());
      results.layouts.push_back(LE_TRY_ABOUT(
          record.Where(), RefineRecord(record, options, picture, layouts, decks, outputs)));
      LE_TRY(write_edits(codec::ToJson(results.layouts.back()) + "\n"));
      progress.Update(results.layouts.size(), file.records.size());
    }
  }
  LE_TRY(layouts.Finish());
  results.decks = LE_TRY(decks.Write(outputs, folder));
  LE_TRY(outputs.Commit());
  if (options.json) {
    PrintJson(results);
  } else {
    Print(results, file.records);
  }
  return {};
}

}  // namespace
}  // namespace refine_command

void DeclareRefine(Command program) {
  const Command command = program.Add("refine", "Mend the defects of the layouts in a file");
  auto& options = command.Runs(refine_command::Run);
  options.input.Declare(command);
  command.Value("-o,--output", options.output,
                "The folder for the layouts, the edits and the pictures (default: NAME-refined)");
  command
      .Value("--noise", options.noise,
             "Takes every box to be off by this share of the canvas, and estimates the design")
      .Range(0, 1);
  command.Value("--noise-kind", options.noise_kind,
                "uniform says that only places are off, and by no more than the noise");
  command.Value("--mode", options.mode, "vlm keeps text off the background's subject");
  command.Value("--max-steps", options.max_steps, "The most elements to change in a layout")
      .Range(1, 100'000);
  command.Value("--style", options.picture.style, "Tagged boxes, the elements' content, or both");
  command.Value("--size", options.picture.size, "Pixels on a layout's long side")
      .Range(kMinPictureSize, kMaxPictureSize);
  command.Flag("--no-pictures", options.no_pictures, "Write no before-and-after pictures");
  command.Json(options.json);
}

}  // namespace layoutenv::cli
