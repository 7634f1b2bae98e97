#include "engine/saliency_map.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>

#include "common/core/error.h"
#include "common/core/numeric.h"
#include "engine/layout.h"

namespace layoutenv {
namespace {

constexpr double kLeastTotal = 1e-8;

// Edges pass through float, as the classic rules demand.
double ClampedEdge(double edge) { return Clamp01(static_cast<float>(edge)); }

// Of a number that is not negative. Without SSE4.1, std::ceil takes far longer.
int Ceiling(double x) {
  const int floor = static_cast<int>(x);
  return floor < x ? floor + 1 : floor;
}

bool AreFourZeros(const float* values) {
  std::array<std::uint64_t, 2> bits{};
  std::memcpy(bits.data(), values, sizeof bits);
  return (bits[0] | bits[1]) == 0;
}

// Calls `visit` with disjoint rectangles that make up the union of the boxes, which it reorders.
void ForEachPiece(std::span<PixelBox> boxes, auto visit) {
  std::array<int, 2 * kMaxElements> rows;
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    rows[2 * i] = boxes[i].top;
    rows[2 * i + 1] = boxes[i].bottom;
  }
  std::ranges::sort(boxes, {}, &PixelBox::left);
  std::ranges::sort(std::span(rows).first(2 * boxes.size()));

  // Between two neighbouring edges the union is a set of disjoint runs of columns.
  for (std::size_t band = 1; band < 2 * boxes.size(); ++band) {
    PixelBox run{0, rows[band - 1], 0, rows[band]};
    if (run.top == run.bottom) continue;
    for (const PixelBox& box : boxes) {
      if (box.top > run.top || box.bottom < run.bottom) continue;
      if (box.left > run.right) {
        if (!run.empty()) visit(run);
        run.left = box.left;
      }
      run.right = std::max(run.right, box.right);
    }
    if (!run.empty()) visit(run);
  }
}

}  // namespace

SaliencyMap::SaliencyMap(int width, int height, std::span<const float> values)
    : width_(width), height_(height), table_(static_cast<std::size_t>(width + 1) * (height + 1)) {
  LE_CHECK(values.size() == static_cast<std::size_t>(width) * height);
  const std::size_t stride = width + 1;
  for (std::size_t y = 0; std::cmp_less(y, height); ++y) {
    const float* cells = &values[y * width];
    const double* above = &table_[y * stride + 1];
    double* sums = &table_[(y + 1) * stride + 1];
    double row = 0;
    for (int x = 0; x < width;) {
      // Much of a map is blank.
      for (; x + 4 <= width && AreFourZeros(cells + x); x += 4) {
        const std::array four = {above[x] + row, above[x + 1] + row, above[x + 2] + row,
                                 above[x + 3] + row};
        std::memcpy(sums + x, four.data(), sizeof four);
      }
      for (const int end = std::min(x + 8, width); x < end; ++x) {
        if (cells[x] > 0 && cells[x] <= std::numeric_limits<float>::max()) row += cells[x];
        sums[x] = above[x] + row;
      }
    }
  }
  total_ = table_.back();
}

void SaliencyMap::DropTable(std::shared_ptr<const CornerSource> source) {
  source_ = std::move(source);
  table_ = std::vector<double>();
}

PixelBox SaliencyMap::PixelsOf(const Box& box) const {
  const double left = ClampedEdge(box.left());
  const double top = ClampedEdge(box.top());
  const double right = ClampedEdge(box.right());
  const double bottom = ClampedEdge(box.bottom());
  if (right <= left || bottom <= top) return {};
  return {static_cast<int>(left * width_), static_cast<int>(top * height_), Ceiling(right * width_),
          Ceiling(bottom * height_)};
}

double SaliencyMap::ShareIn(const PixelBox& box) const {
  if (total() <= kLeastTotal) return 0;
  return Clamp01(Sum(box.left, box.top, box.right, box.bottom) / total());
}

double SaliencyMap::CoveredShare(std::span<const Box> boxes) const {
  LE_CHECK(boxes.size() <= kMaxElements);
  if (total() <= kLeastTotal) return 0;
  std::array<PixelBox, kMaxElements> covered;
  std::size_t count = 0;
  for (const Box& box : boxes) {
    covered[count] = PixelsOf(box);
    if (!covered[count].empty()) ++count;
  }
  double sum = 0;
  ForEachPiece(std::span(covered).first(count),
               [&](const PixelBox& run) { sum += Sum(run.left, run.top, run.right, run.bottom); });
  return Clamp01(sum / total());
}

std::int64_t SaliencyMap::ShareAdded(const PixelBox& box, std::span<const PixelBox> others) const {
  LE_CHECK(others.size() <= kMaxElements);
  if (total() <= kLeastTotal || box.empty()) return 0;
  const double scale = 1 / kShareUnit / total();
  const auto corner = [&](int x, int y) { return static_cast<std::int64_t>(Corner(x, y) * scale); };
  const auto share = [&](const PixelBox& part) {
    return corner(part.right, part.bottom) - corner(part.left, part.bottom) -
           corner(part.right, part.top) + corner(part.left, part.top);
  };
  std::array<PixelBox, kMaxElements> shared;
  std::size_t count = 0;
  for (const PixelBox& other : others) {
    const PixelBox common = {std::max(box.left, other.left), std::max(box.top, other.top),
                             std::min(box.right, other.right), std::min(box.bottom, other.bottom)};
    // One branch, since that on either side alone is hard to predict.
    if (std::min(common.right - common.left, common.bottom - common.top) > 0) {
      shared[count++] = common;
    }
  }
  std::int64_t added = share(box);
  if (count == 0) return added;
  if (count == 1) return added - share(shared[0]);
  ForEachPiece(std::span(shared).first(count), [&](const PixelBox& run) { added -= share(run); });
  return added;
}

}  // namespace layoutenv
