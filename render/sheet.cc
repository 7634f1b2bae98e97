#include "render/sheet.h"

#include <algorithm>
#include <vector>

#include "render/formats.h"
#include "render/raster.h"
#include "render/typesetter.h"

namespace layoutenv {
namespace {

constexpr Colour kSheetPaper = {0xECEDF0};
constexpr Colour kSheetInk = {0x2A2E38};

// The first two lines of a caption.
std::string CaptionOf(const Tile& tile, int width, int font_size) {
  std::string text = image::CleanText(tile.caption, 8 + 5 * width / font_size);
  const std::size_t first = text.find('\n');
  const std::size_t second = first == std::string::npos ? first : text.find('\n', first + 1);
  return second == std::string::npos ? text : text.substr(0, second) + "…";
}

}  // namespace

Result<Bitmap> ContactSheet(std::span<const Tile> tiles, int columns) {
  if (tiles.empty() || columns < 1) return BadRequest("a sheet needs a picture and a column");
  const std::size_t across = std::min<std::size_t>(columns, tiles.size());
  int cell_width = 1;
  int long_side = 1;
  for (const Tile& tile : tiles) {
    cell_width = std::max(cell_width, tile.picture.width);
    long_side = std::max({long_side, tile.picture.width, tile.picture.height});
  }
  const int gap = 6 + long_side / 40;
  const int font_size = 9 + long_side / 80;

  // Each row is as tall as its tallest picture, with room for its longest caption.
  struct Row {
    int picture = 0;
    int caption = 0;
  };
  std::vector<Row> rows((tiles.size() + across - 1) / across);
  std::vector<std::string> captions;
  for (const Tile& tile : tiles) {
    Row& row = rows[captions.size() / across];
    const std::string& text = captions.emplace_back(CaptionOf(tile, cell_width, font_size));
    const bool long_text = 0.55 * font_size * static_cast<double>(text.size()) > cell_width;
    const int lines = long_text || text.find('\n') != std::string::npos ? 2 : 1;
    row.picture = std::max(row.picture, tile.picture.height);
    if (!text.empty()) row.caption = std::max(row.caption, font_size * (4 * lines + 1) / 3);
  }
  const std::int64_t width = gap + static_cast<std::int64_t>(across) * (cell_width + gap);
  std::int64_t height = gap;
  for (const Row& row : rows) height += row.picture + row.caption + gap;
  LE_TRY_ABOUT("the sheet", image::CheckPictureSize(width, height));

  Bitmap sheet = Bitmap::Filled({static_cast<int>(width), static_cast<int>(height)},
                                kOpaque | kSheetPaper.rgb);
  image::RasterCanvas canvas(sheet);
  int top = gap;
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    const Row& row = rows[i / across];
    const Bitmap& picture = tiles[i].picture;
    const int left = gap + static_cast<int>(i % across) * (cell_width + gap);
    const int x = left + (cell_width - picture.width) / 2;
    const int y = top + row.picture - picture.height;
    const image::Rect place = {1.0 * x, 1.0 * y, 1.0 * picture.width, 1.0 * picture.height};
    canvas.Fill(image::Path().Box(place.Inset(-1)), {kSheetInk, 0.25});
    canvas.Stretch(picture, place);
    const image::Rect below = {1.0 * left, place.bottom() + 3, 1.0 * cell_width, row.caption - 3.0};
    for (const auto& line :
         image::FitText(captions[i], {Face::kText, Flush::kCentre, 1.0 * font_size}, below)) {
      canvas.Write(line, {kSheetInk});
    }
    if ((i + 1) % across == 0) top += row.picture + row.caption + gap;
  }
  return sheet;
}

}  // namespace layoutenv
