// The style `boxes`, and the outlines of `marked`. All their edges lie on whole pixels, which is
// both sharp and quick.
#include <algorithm>
#include <array>
#include <cmath>

#include <string>
#include <vector>

#include "render/styles.h"
#include "render/tags.h"
#include "render/typesetter.h"

namespace layoutenv::image {
namespace {

// Far apart in hue, and dark enough for white digits.
constexpr auto kBoxColours = std::to_array<Colour>({{0xD7191C},
                                                    {0x1558D6},
                                                    {0x0B7D34},
                                                    {0x9C27B0},
                                                    {0xC25400},
                                                    {0x007C89},
                                                    {0xD1147A},
                                                    {0x4527A0},
                                                    {0x6B7000},
                                                    {0x5D4037}});

Colour ColourOf(std::size_t id) { return kBoxColours[id % kBoxColours.size()]; }

Rect OnPixels(const Rect& rect) {
  const double x = std::round(rect.x);
  const double y = std::round(rect.y);
  return {x, y, std::max(std::round(rect.right()) - x, 1.0),
          std::max(std::round(rect.bottom()) - y, 1.0)};
}

// A border inside the rectangle.
Path Border(const Rect& rect, double width) {
  Path path;
  path.Box(rect);
  const Rect hole = rect.Inset(width);
  // Wound the other way, it is left out of the fill.
  if (hole.shorter() > 0) path.Lines({hole.At(0, 0), hole.At(0, 1), hole.At(1, 1), hole.At(1, 0)});
  return path;
}

Path PixelDigits(std::string_view digits, Point at) {
  // The digits as bitmaps of 3 × 5 pixels. Each octal digit is one row, from the top.
  constexpr std::array<unsigned, 10> kGlyphs = {075557, 026227, 071747, 071717, 055711,
                                                074717, 074757, 071122, 075757, 075717};
  Path path;
  for (const char digit : digits) {
    for (unsigned bit = 0; bit < 15; ++bit) {
      const unsigned row = 4 - bit / 3;
      if (kGlyphs[digit - '0'] >> bit & 1U) path.Box({at.x + 2 - bit % 3, at.y + row, 1, 1});
    }
    at.x += 4;
  }
  return path;
}

void DrawTag(Canvas& canvas, std::size_t id, const Rect& tag) {
  canvas.Fill(Path().Box(tag), {ColourOf(id)});
  const std::string digits = std::to_string(id);
  if (tag.h == kSmallestTag) {
    canvas.Fill(PixelDigits(digits, {tag.x + 1, tag.y + 1}), {kWhite});
    return;
  }
  // Capitals that are a whole number of pixels high, with equal room above and below.
  const double height = tag.h - 2 * std::round(0.19 * tag.h);
  const double size = height / TypefaceOf(Face::kStrong).cap_height;
  for (TextLine& line : FitText(digits, {Face::kStrong, Flush::kCentre, size}, tag)) {
    line.on_pixels = true;
    canvas.Write(line, {kWhite});
  }
}

// Joins a tag to its box where the two do not touch, or points to a box that is off the canvas.
void DrawLeader(Canvas& canvas, std::size_t id, const Rect& tag, const Rect& box, double width) {
  if (tag.Inset(-1).Overlaps(box)) return;
  const Point from = tag.centre();
  const Point to = {std::clamp(from.x, box.x, box.right()),
                    std::clamp(from.y, box.y, box.bottom())};
  canvas.Stroke(Path().Lines({from, to}), {ColourOf(id)}, width);
}

std::vector<Rect> RectsOf(const Layout& layout, PixelSize picture) {
  std::vector<Rect> boxes;
  boxes.reserve(layout.elements.size());
  for (const Element& element : layout.elements) {
    boxes.push_back(OnPixels(InPixels(element.box, picture)));
  }
  return boxes;
}

void DrawTags(Canvas& canvas, const std::vector<Rect>& boxes, PixelSize picture, double line) {
  const std::vector<Rect> tags = PlaceTags(boxes, picture);
  for (std::size_t id = 0; id < tags.size(); ++id)
    DrawLeader(canvas, id, tags[id], boxes[id], line);
  for (std::size_t id = 0; id < tags.size(); ++id) DrawTag(canvas, id, tags[id]);
}

}  // namespace

void DrawOutlines(Canvas& canvas, const Layout& layout, PixelSize picture) {
  const std::vector<Rect> boxes = RectsOf(layout, picture);
  for (std::size_t id = 0; id < boxes.size(); ++id) {
    canvas.Fill(Border(boxes[id], 2), {kWhite, 0.75});
    canvas.Fill(Border(boxes[id], 1), {ColourOf(id)});
  }
  DrawTags(canvas, boxes, picture, 1);
}

void DrawBoxes(Canvas& canvas, const Layout& layout, PixelSize picture) {
  const std::vector<Rect> boxes = RectsOf(layout, picture);
  // Larger boxes first, so that they do not tint the outlines of those on them.
  const std::vector<std::size_t> order =
      IdsBy(boxes.size(), [&](std::size_t id) { return -boxes[id].w * boxes[id].h; });

  const int long_side = std::max(picture.width, picture.height);
  const double line = std::max(1.0, std::round(long_side / 320.0));
  for (const std::size_t id : order) {
    canvas.Fill(Path().Box(boxes[id]), {Blend(ColourOf(id), kWhite, 35), 0.3});
    // A pale line inside the coloured one shows the box on a background of any colour.
    if (long_side >= 160)
      canvas.Fill(Border(boxes[id], line + std::ceil(line / 2)), {kWhite, 0.75});
    canvas.Fill(Border(boxes[id], line), {ColourOf(id)});
  }
  DrawTags(canvas, boxes, picture, line);
}

}  // namespace layoutenv::image
