#include "common/layout/saliency_map.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "common/core/error.h"
#include "common/core/numeric.h"
#include "common/layout/layout.h"

namespace layoutenv {
namespace {

struct PixelBox {
  int left, top, right, bottom;
};

// Edges pass through float, as the classic rules demand.
double ClampedEdge(double edge) { return Clamp01(static_cast<float>(edge)); }

}  // namespace

SaliencyMap::SaliencyMap(int width, int height, std::span<const float> values)
    : width_(width), height_(height), table_(static_cast<std::size_t>(width + 1) * (height + 1)) {
  LE_CHECK(values.size() == static_cast<std::size_t>(width) * height);
  const std::size_t stride = width + 1;
  for (std::size_t y = 0; std::cmp_less(y, height); ++y) {
    double row = 0;
    for (std::size_t x = 0; x + 1 < stride; ++x) {
      const float value = values[y * width + x];
      if (std::isfinite(value) && value > 0) row += value;
      table_[(y + 1) * stride + x + 1] = table_[y * stride + x + 1] + row;
    }
  }
}

double SaliencyMap::CoveredShare(std::span<const Box> boxes) const {
  LE_CHECK(boxes.size() <= kMaxElements);
  if (total() <= 1e-8) return 0;

  std::array<PixelBox, kMaxElements> covered;
  std::array<int, 2 * kMaxElements> rows;
  std::size_t count = 0;
  for (const Box& box : boxes) {
    const double left = ClampedEdge(box.left());
    const double top = ClampedEdge(box.top());
    const double right = ClampedEdge(box.right());
    const double bottom = ClampedEdge(box.bottom());
    if (right <= left || bottom <= top) continue;
    covered[count] = {static_cast<int>(left * width_), static_cast<int>(top * height_),
                      static_cast<int>(std::ceil(right * width_)),
                      static_cast<int>(std::ceil(bottom * height_))};
    rows[2 * count] = covered[count].top;
    rows[2 * count + 1] = covered[count].bottom;
    ++count;
  }
  const auto by_left = std::span(covered).first(count);
  std::ranges::sort(by_left, {}, &PixelBox::left);
  std::ranges::sort(std::span(rows).first(2 * count));

  // Between two neighbouring edges the union is a set of disjoint runs of columns.
  double sum = 0;
  for (std::size_t band = 1; band < 2 * count; ++band) {
    const int top = rows[band - 1];
    const int bottom = rows[band];
    if (top == bottom) continue;
    int from = 0;
    int to = 0;
    for (const PixelBox& box : by_left) {
      if (box.top > top || box.bottom < bottom) continue;
      if (box.left > to) {
        if (to > from) sum += Sum(from, top, to, bottom);
        from = box.left;
      }
      to = std::max(to, box.right);
    }
    if (to > from) sum += Sum(from, top, to, bottom);
  }
  return Clamp01(sum / total());
}

}  // namespace layoutenv
