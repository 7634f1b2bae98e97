#include <algorithm>

#include "agents/refinement.h"
#include "cli/commands.h"
#include "cli/exit_status.h"
#include "cli/layout_input.h"
#include "cli/refined_decks.h"
#include "cli/results.h"
#include "common/codec/json.h"
#include "common/core/numeric.h"
#include "common/core/table.h"
#include "dataset/dataset_writer.h"
#include "dataset/record_media.h"
#include "render/sheet.h"

namespace layoutenv::cli {
namespace refine_command {
namespace {

namespace fs = std::filesystem;

struct Options {
  LayoutInput input;
  std::optional<fs::path> output;
  std::optional<double> noise;
  NoiseKind noise_kind = NoiseKind::kUniform;
  Mode mode = Mode::kVlm;
  int max_steps = 2000;  // The largest layouts take a few edits an element.
  PictureOptions picture;
  bool no_pictures = false;
  bool json = false;
};

// What became of one layout.
struct Report {
  std::string id;
  std::string record;
  double noise = 0;
  Score before;
  Score after;
  std::vector<Action> edits;
  std::optional<std::string> picture = {};

  static void Fields(auto& self, auto& field) {
    LE_VISIT(id, record, noise);
    field("initial_quality", self.before.quality);
    field("final_quality", self.after.quality);
    field("initial_metrics", self.before.metrics);
    field("final_metrics", self.after.metrics);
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

Result<std::string> DrawBeforeAndAfter(const Simulation& done, const Artwork& artwork,
                                       const PictureOptions& options) {
  const std::array<Tile, 2> tiles = {{
      {LE_TRY(RenderBitmap(done.scene().start, artwork, options)),
       fmt::format("before: Q {:.3f}", done.initial_quality())},
      {LE_TRY(RenderBitmap(done.CurrentLayout(), artwork, options)),
       fmt::format("after: Q {:.3f}", done.quality())},
  }};
  return EncodePicture(LE_TRY(ContactSheet(tiles, 2)), options.format);
}

// Q can rise while an element that started too far out stays there.
void WarnOfHiddenElements(const Record& record, std::span<const Box> boxes) {
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    if (Intersection(boxes[i], kCanvas) >= boxes[i].area() / 2) continue;
    fmt::print(stderr,
               "warning: {}: element {} ({}) is still mostly off the canvas; move it nearer, or "
               "try a larger --noise\n",
               record.Where(), i, Quote(record.layout.elements[i].type));
  }
}

Result<Report> RefineRecord(const Record& record, const Options& options, const fs::path& picture,
                            DatasetWriter& writer, RefinedDecks& decks, Outputs& outputs) {
  const Artwork artwork = LE_TRY(LoadArtwork(record));
  Scene scene{record.layout, {options.noise.value_or(0), options.noise_kind}};
  if (options.mode == Mode::kVlm) {
    scene.saliency = LE_TRY(LoadSaliency(record, artwork.background.get()));
  }
  const auto [before, done, edits] = Refine(std::move(scene), options.max_steps);
  Report report{record.layout.id, record.place, done.scene().noise.scale,
                before,           done.score(), edits};
  WarnOfHiddenElements(record, done.boxes());

  LE_TRY(writer.Add(record, TidySample(done.CurrentLayout())));
  decks.Add(record, done.boxes());
  if (!options.no_pictures) {
    LE_TRY(outputs.Write(picture, NamedBy::kCommand,
                         LE_TRY(DrawBeforeAndAfter(done, artwork, options.picture))));
    report.picture = picture.filename();
  }
  return report;
}

void Print(const Results& results) {
  Table table({"layout", "noise", "edits", "Q before", "Q after", "gain"}, 1);
  for (const Report& one : results.layouts) {
    table.AddRow({one.id.empty() ? one.record : Printable(one.id, 40), fmt::format("{}", one.noise),
                  std::to_string(one.edits.size()), fmt::format("{:.4f}", one.before.quality),
                  fmt::format("{:.4f}", one.after.quality),
                  fmt::format("{:+.4f}", one.after.quality - one.before.quality)});
  }
  table.Print();
  fmt::print("Q is that of {} in {} mode.\n", results.rules, Name(results.mode));
  fmt::print(
      "Wrote layouts.jsonl{} to {}\n",
      results.layouts.front().picture ? ", edits.jsonl and the pictures" : " and edits.jsonl",
      Printable(results.folder));
  for (const std::string& deck : results.decks) fmt::print("Wrote {} there too\n", deck);
}

Result<> Run(const Options& options) {
  Outputs outputs(options.input.OriginFor("refine"));
  LayoutFile file = LE_TRY(options.input.Read(&outputs));
  MediaChecker checker;
  const auto check = [&](const Record& record) { return checker.Check(record); };
  const std::size_t skipped =
      file.report.skipped() + LE_TRY(options.input.SkipBadMedia(file.records, SIZE_MAX, check));

  std::error_code error;
  const fs::path folder = options.output.value_or(NameOfInput(options.input.file) + "-refined");
  const std::string ending = AsciiLower(folder.extension().string());
  if ((ending == ".json" || ending == ".jsonl") && !fs::is_directory(folder, error)) {
    throw WrongUsage("--output names a folder, which gets layouts.jsonl; leave " + ending + " out");
  }
  DatasetWriter layouts = LE_TRY(
      OpenDataset(outputs, folder / "layouts.jsonl", NamedBy::kCommand, /*copy_media=*/true));
  const Outputs::Sink write_edits = LE_TRY(outputs.Open(folder / "edits.jsonl", NamedBy::kCommand));

  Results results{StandardV1Ruleset().name, options.mode, folder, skipped};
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
    Print(results);
  }
  return {};
}

}  // namespace
}  // namespace refine_command

void DeclareRefine(Command program) {
  const Command command = program.Add("refine", "Tidy the layouts in a file with the beam agent");
  auto& options = command.Runs(refine_command::Run);
  options.input.Declare(command);
  command.Value("-o,--output", options.output,
                "The folder for the layouts, the edits and the pictures (default: NAME-refined)");
  command
      .Value("--noise", options.noise,
             "How far an element may be from its right place, as a share of the canvas (default: "
             "0.1, or 0.02 for a layout that is nearly tidy)")
      .Range(0, 1);
  command.Value("--noise-kind", options.noise_kind, "gaussian says that sizes are off too");
  command.Value("--mode", options.mode, "vlm keeps elements off the background's subject");
  command.Value("--max-steps", options.max_steps, "The most edits to a layout").Range(1, 100'000);
  command.Value("--style", options.picture.style, "Tagged boxes, the elements' content, or both");
  command.Value("--size", options.picture.size, "Pixels on a layout's long side")
      .Range(kMinPictureSize, kMaxPictureSize);
  command.Flag("--no-pictures", options.no_pictures, "Write no before-and-after pictures");
  command.Json(options.json);
}

}  // namespace layoutenv::cli
