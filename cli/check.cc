#include "agents/refinement.h"
#include "cli/commands.h"
#include "cli/layout_defects.h"
#include "cli/layout_input.h"
#include "cli/results.h"
#include "engine/ruleset.h"
#include "render/defect_marks.h"
#include "render/sheet.h"

namespace layoutenv::cli {
namespace check_command {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostOnSheet = 24;
constexpr int kSheetColumns = 4;
constexpr double kFade = 0.4;

struct Options {
  LayoutInput input;
  std::optional<fs::path> output;
  Mode mode = Mode::kVlm;
  PictureOptions picture = {.style = PictureStyle::kMarked};
  bool json = false;
};

struct Report {
  std::string id;
  std::string record;
  Assessment found;
  std::optional<std::string> picture = {};

  static void Fields(auto& self, auto& field) {
    LE_VISIT(id, record);
    field("quality_score", self.found.score.quality);
    field("defects", self.found.defects);
    LE_VISIT(picture);
  }
};

struct Results {
  std::string_view rules;
  Mode mode;
  std::size_t skipped = 0;
  std::size_t defects = 0;
  std::vector<Report> layouts = {};

  LE_FIELDS(rules, mode, skipped, defects, layouts);
};

Result<> WritePicture(Outputs& outputs, const fs::path& path, NamedBy named_by,
                      const Bitmap& picture) {
  return outputs.Write(path, named_by, LE_TRY(EncodePicture(picture, PictureFormat::kPng)));
}

Result<> Run(const Options& options) {
  Outputs outputs(options.input.OriginFor("check"));
  LayoutFile file = LE_TRY(options.input.Read(&outputs));
  Results results{StandardRuleset().name, options.mode, LE_TRY(options.input.KeepGoodMedia(file))};
  const bool wants_sheet =
      options.output && AsciiLower(options.output->extension().string()) == ".png";
  std::vector<Tile> tiles;
  std::string text;
  std::size_t faulty = 0;
  {
    ProgressBar progress("checking");
    for (const Record& record : file.records) {
      const Artwork artwork = LE_TRY_ABOUT(record.Where(), LoadArtwork(record));
      const Scene scene = LE_TRY_ABOUT(record.Where(), LoadScene(record, artwork, options.mode));
      const std::size_t index = results.layouts.size();
      Report& report =
          results.layouts.emplace_back(Report{record.layout.id, record.place, Assess(scene)});
      progress.Update(index + 1, file.records.size());
      const std::vector<Defect>& defects = report.found.defects;
      const std::string caption =
          fmt::format("{}: {}", NameOfLayout(record), Counted(defects.size(), "defect"));
      if (!defects.empty()) {
        ++faulty;
        results.defects += defects.size();
        text += caption + "\n" + DefectLines(record.layout, defects, "");
      }
      // Where all is well, the last layout's picture shows that, and replaces an earlier one.
      const bool is_shown = !defects.empty() || (faulty == 0 && &record == &file.records.back());
      if (!options.output || !is_shown || tiles.size() == kMostOnSheet) continue;
      Bitmap picture = LE_TRY(RenderBitmap(record.layout, artwork, options.picture));
      MarkDefects(record.layout, defects, kFade, picture);
      if (wants_sheet) {
        report.picture = *options.output;
        tiles.push_back({std::move(picture), caption});
      } else {
        report.picture = *options.output / fmt::format("defects-{:05}.png", index);
        LE_TRY(WritePicture(outputs, *report.picture, NamedBy::kCommand, picture));
      }
    }
  }
  if (wants_sheet) {
    const int columns = std::min(static_cast<int>(tiles.size()), kSheetColumns);
    LE_TRY(WritePicture(outputs, *options.output, NamedBy::kUser,
                        LE_TRY(ContactSheet(tiles, columns))));
  }
  LE_TRY(outputs.Commit());

  const std::string layouts = Counted(file.records.size(), "layout");
  if (options.json) {
    PrintJson(results);
  } else {
    fmt::print("{}", faulty == 0 ? fmt::format("No defects in {}.\n", layouts) : text);
  }
  if (faulty == 0) return {};
  return BadRequest("{} in {} of {}", Counted(results.defects, "defect"), faulty, layouts);
}

}  // namespace
}  // namespace check_command

void DeclareCheck(Command program) {
  const Command command =
      program.Add("check", "List the defects of the layouts in a file, and fail if there are any");
  auto& options = command.Runs(check_command::Run);
  options.input.Declare(command);
  command.Value("-o,--output", options.output,
                "Draws the defects: a .png for a sheet of up to 24 layouts, or a folder for a "
                "picture of each");
  command.Value("--mode", options.mode, "vlm also finds text on the background's subject");
  command.Value("--style", options.picture.style, "Tagged boxes, the elements' content, or both");
  command.Value("--size", options.picture.size, "Pixels on a layout's long side")
      .Range(kMinPictureSize, kMaxPictureSize);
  command.Json(options.json);
}

}  // namespace layoutenv::cli
