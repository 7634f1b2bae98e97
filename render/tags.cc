#include "render/tags.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace layoutenv::image {
namespace {

// Below this height a font's digits blur.
constexpr int kSmallestFontTag = 11;

int TagWidth(std::size_t id, int height) {
  const int digits = 1 + static_cast<int>(id >= 10) + static_cast<int>(id >= 100);
  if (height == kSmallestTag) return 4 * digits + 1;
  return static_cast<int>(std::lround(height * (0.56 * digits + 0.26)));
}

// Equal cells, each with room for the widest tag and a pixel between neighbours.
struct Lattice {
  Lattice(std::size_t tags, int tag_height, PixelSize picture)
      : cell_width(TagWidth(tags - 1, tag_height) + 1),
        cell_height(tag_height + 1),
        columns((picture.width + 1) / cell_width),
        rows((picture.height + 1) / cell_height) {}

  std::size_t cells() const { return static_cast<std::size_t>(columns) * rows; }

  int cell_width;
  int cell_height;
  int columns;
  int rows;
};

int TagHeight(std::size_t tags, PixelSize picture) {
  const int long_side = std::max(picture.width, picture.height);
  if (long_side < 160) return kSmallestTag;
  // Tags may take a quarter of the picture.
  for (int height = std::max(7 + long_side / 52, kSmallestFontTag); height >= kSmallestFontTag;
       --height) {
    if (Lattice(tags, height, picture).cells() >= 4 * tags) return height;
  }
  return kSmallestTag;
}

class TagPlacer {
 public:
  TagPlacer(std::size_t tags, PixelSize picture)
      : picture_(picture), height_(TagHeight(tags, picture)), lattice_(tags, height_, picture) {}

  // Tags at corners fragment the room, so this can stop short of all boxes.
  std::vector<Rect> Place(std::span<const Rect> boxes, bool at_corners) {
    tags_.clear();
    taken_.assign(lattice_.cells(), false);
    for (const Rect& box : boxes) {
      const Rect tag = {0, 0, 1.0 * TagWidth(tags_.size(), height_), 1.0 * height_};
      const bool cornered = at_corners && (TakeCorner(tag, box, boxes) || TakeCorner(tag, box, {}));
      if (!cornered && !TakeCell(tag, box)) break;
    }
    return tags_;
  }

 private:
  Rect Inside(Rect tag, Point at) const {
    tag.x = std::max(0.0, std::min(at.x, picture_.width - tag.w));
    tag.y = std::max(0.0, std::min(at.y, picture_.height - tag.h));
    return tag;
  }

  // Refuses a corner where the tag would cover a neighbour that its own box does not overlap.
  bool TakeCorner(const Rect& tag, const Rect& box, std::span<const Rect> neighbours) {
    if (lattice_.cells() == 0) return false;
    const Point centre = box.centre();
    const double right = box.right() - tag.w;
    const double above = box.y - tag.h;
    // Inside a box that can spare the room, since there a tag cannot be taken for a neighbour's.
    const bool roomy = box.h >= tag.h && box.w >= 3 * tag.w;
    const double level = box.h >= tag.h ? box.y : std::floor(centre.y - tag.h / 2);
    const std::array<Point, 9> places = {{{roomy ? box.x : box.x - tag.w, level},
                                          {roomy ? right : box.right(), level},
                                          {box.x - tag.w, level},
                                          {box.right(), level},
                                          {box.x, above},
                                          {box.x, box.bottom()},
                                          {right, above},
                                          {right, box.bottom()},
                                          {std::floor(centre.x - tag.w / 2), level}}};
    return std::ranges::any_of(places, [&](Point place) {
      const Rect moved = Inside(tag, place);
      const Rect spaced = moved.Inset(-1);
      const auto touches = [&](const Rect& other) { return spaced.Overlaps(other); };
      const auto covers = [&](const Rect& other) {
        return moved.Overlaps(other) && !box.Overlaps(other);
      };
      if (std::ranges::any_of(tags_, touches) || std::ranges::any_of(neighbours, covers))
        return false;
      Take(moved);
      return true;
    });
  }

  bool TakeCell(Rect tag, const Rect& box) {
    const Rect wanted = Inside(tag, {box.x, box.y});
    double nearest = std::numeric_limits<double>::infinity();
    for (int row = 0; row < lattice_.rows; ++row) {
      for (int column = 0; column < lattice_.columns; ++column) {
        const double dx = column * lattice_.cell_width - wanted.x;
        const double dy = row * lattice_.cell_height - wanted.y;
        if (dx * dx + dy * dy >= nearest || taken_[row * lattice_.columns + column]) continue;
        nearest = dx * dx + dy * dy;
        tag.x = wanted.x + dx;
        tag.y = wanted.y + dy;
      }
    }
    if (std::isinf(nearest)) return false;
    Take(tag);
    return true;
  }

  void Take(const Rect& tag) {
    tags_.push_back(tag);
    const auto column_at = [this](double x) { return static_cast<int>(x) / lattice_.cell_width; };
    const auto row_at = [this](double y) { return static_cast<int>(y) / lattice_.cell_height; };
    const int last_column = std::min(column_at(tag.right()), lattice_.columns - 1);
    for (int row = row_at(tag.y); row <= std::min(row_at(tag.bottom()), lattice_.rows - 1); ++row) {
      for (int column = column_at(tag.x); column <= last_column; ++column) {
        taken_[row * lattice_.columns + column] = true;
      }
    }
  }

  PixelSize picture_;
  int height_;
  Lattice lattice_;
  std::vector<bool> taken_;
  std::vector<Rect> tags_;
};

}  // namespace

std::vector<Rect> PlaceTags(std::span<const Rect> boxes, PixelSize picture) {
  if (boxes.empty()) return {};
  TagPlacer placer(boxes.size(), picture);
  std::vector<Rect> tags = placer.Place(boxes, true);
  return tags.size() == boxes.size() ? tags : placer.Place(boxes, false);
}

}  // namespace layoutenv::image
