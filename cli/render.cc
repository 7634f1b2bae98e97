#include "render/render.h"

#include <algorithm>
#include <cctype>
#include <climits>
#include <cmath>

#include "cli/commands.h"
#include "cli/exit_status.h"
#include "cli/layout_input.h"
#include "cli/results.h"
#include "dataset/record_media.h"
#include "render/sheet.h"

namespace layoutenv::cli {
namespace render_command {
namespace {

namespace fs = std::filesystem;

constexpr int kTilesOnSheet = 24;

struct Options {
  LayoutInput input;
  std::optional<fs::path> output;
  std::optional<std::string> format;
  PictureOptions picture;
  std::optional<int> limit;
  bool no_media = false;
  bool json = false;
};

// Where the pictures go, and as what.
struct Target {
  fs::path path;
  bool is_folder = false;
  std::string format;
  PictureOptions picture;
};

Result<Target> ChooseTarget(const Options& options) {
  Target target{options.output.value_or(""), false, options.format.value_or("png"),
                options.picture};
  std::error_code error;
  if (!options.output) {
    target.path = fmt::format("{}-{}.{}", NameOfInput(options.input.file),
                              Name(options.picture.style), target.format);
  }
  std::string ending = AsciiLower(target.path.extension().string());
  if (ending == ".jpg") ending = ".jpeg";
  if (fs::is_directory(target.path, error) || (ending.empty() && !fs::exists(target.path, error))) {
    target.is_folder = true;
  } else if (!options.format && !ending.empty()) {
    target.format = ending.substr(1);
  } else if ((ending == ".png" || ending == ".jpeg" || ending == ".svg") &&
             ending.substr(1) != target.format) {
    return BadRequest("--format {} does not fit the name {}", target.format,
                      Printable(target.path.string()));
  }
  if (target.format == "svg") return target;
  const Result<PictureFormat> format = ParseName<PictureFormat>(target.format);
  if (!format) {
    return BadRequest("--output: {} must end in .png, .jpg or .svg, or be a folder",
                      Printable(target.path.string()));
  }
  target.picture.format = *format;
  return target;
}

Result<Artwork> ArtworkFor(const Record& record, const Options& options) {
  if (options.no_media) return Artwork{};
  return LoadArtwork(record);
}

Result<std::string> DrawOne(const Record& record, const Options& options, const Target& target) {
  const auto render = target.format == "svg" ? RenderSvg : RenderPicture;
  return render(record.layout, LE_TRY(ArtworkFor(record, options)), target.picture);
}

Result<std::string> DrawSheet(const std::vector<Record>& records, const Options& options,
                              const Target& target) {
  if (target.format == "svg") {
    return BadRequest("an SVG holds one layout; choose it with --index or --id, or name a folder");
  }
  // Refused before the tiles are drawn, which could take all memory.
  const auto count = static_cast<double>(records.size());
  if (count * target.picture.size * target.picture.size > 2.0 * kMaxDecodedPixels) {
    return BadRequest(
        "{} layouts are too many for one sheet; lower --limit or --size, or name a folder",
        records.size());
  }
  std::vector<Tile> tiles;
  ProgressBar progress("drawing");
  for (const Record& record : records) {
    const Artwork artwork = LE_TRY(ArtworkFor(record, options));
    tiles.push_back({LE_TRY(RenderBitmap(record.layout, artwork, target.picture)),
                     record.layout.id.empty() ? record.place : record.layout.id});
    progress.Update(tiles.size(), records.size());
  }
  const auto columns = static_cast<int>(std::min(count, std::ceil(std::sqrt(1.5 * count))));
  return EncodePicture(LE_TRY(ContactSheet(tiles, columns)), target.picture.format);
}

// The number keeps the names apart and in order; of the id, only what is safe anywhere stays.
std::string FileName(std::size_t number, const Layout& layout, std::string_view format) {
  std::string id = layout.id.substr(0, 60);
  std::ranges::replace_if(
      id, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-'; }, '_');
  return fmt::format("{:05}{}{}.{}", number, id.empty() ? "" : "-", id, format);
}

Result<std::vector<std::string>> DrawEach(const std::vector<Record>& records,
                                          const Options& options, const Target& target,
                                          Outputs& outputs) {
  std::vector<std::string> written;
  ProgressBar progress("drawing");
  for (const Record& record : records) {
    const std::string picture = LE_TRY(DrawOne(record, options, target));
    written.push_back(target.path / FileName(written.size(), record.layout, target.format));
    LE_TRY(outputs.Write(written.back(), NamedBy::kCommand, picture));
    progress.Update(written.size(), records.size());
  }
  return written;
}

Result<> Run(const Options& options) {
  const Target target = FromFlags(ChooseTarget(options));
  Outputs outputs(options.input.OriginFor("render"));
  std::vector<Record> records = LE_TRY(options.input.Read(&outputs)).records;
  const std::size_t limit = options.limit.value_or(target.is_folder ? INT_MAX : kTilesOnSheet);
  const std::size_t chosen = records.size();
  const auto check = [&](const Record& record) -> Result<> {
    LE_TRY(ArtworkFor(record, options));
    return {};
  };
  const std::size_t left = chosen - LE_TRY(options.input.SkipBadMedia(records, limit, check));
  if (left > limit) {
    fmt::print(stderr, "drawing the first {} of {} layouts; see --limit\n", limit, left);
  }

  std::vector<std::string> written = {target.path};
  if (target.is_folder) {
    written = LE_TRY(DrawEach(records, options, target, outputs));
  } else {
    const std::string picture = LE_TRY(records.size() == 1 ? DrawOne(records[0], options, target)
                                                           : DrawSheet(records, options, target));
    LE_TRY(
        outputs.Write(target.path, options.output ? NamedBy::kUser : NamedBy::kCommand, picture));
  }
  LE_TRY(outputs.Commit());
  PrintFiles(written, options.json);
  return {};
}

}  // namespace
}  // namespace render_command

void DeclareRender(Command program) {
  const Command command = program.Add("render", "Draw the layouts in a file");
  auto& options = command.Runs(render_command::Run);
  options.input.Declare(command);
  command.Value("-o,--output", options.output,
                "A .png, .jpg or .svg, which shows several layouts as a sheet, or a folder for one "
                "picture each (default: NAME-STYLE.png)");
  command.Value("--format", options.format, "By default the output's ending, or png")
      .OneOf({"png", "jpeg", "svg"});
  command.Value("--style", options.picture.style, "Tagged boxes, the elements' content, or both");
  command.Value("--size", options.picture.size, "Pixels on a layout's long side")
      .Range(kMinPictureSize, kMaxPictureSize);
  command.Value("--limit", options.limit, "The most layouts to draw (default: 24 on a sheet)")
      .Range(1, INT_MAX);
  command.Flag("--no-media", options.no_media, "Draw without backgrounds and layers");
  command.Json(options.json);
}

}  // namespace layoutenv::cli
