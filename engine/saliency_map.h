// A SaliencyMap says how much each pixel of a background draws attention, as a summed-area table.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/geometry.h"

namespace layoutenv {

// Covers the columns [left, right) of the rows [top, bottom).
struct PixelBox {
  int left, top, right, bottom;

  bool empty() const { return right <= left || bottom <= top; }
};

// Works out the entries of a summed-area table that is too large to keep.
class CornerSource {
 public:
  virtual ~CornerSource() = default;

  // Returns the saliency left of column x and above row y, bit for bit as the table has it.
  virtual double Corner(int x, int y) const = 0;
};

// Any thread may read a map that has its table. After DropTable, its source's rules apply.
class SaliencyMap {
 public:
  // `values` holds width × height numbers, row by row. Negative and non-finite ones count as 0.
  SaliencyMap(int width, int height, std::span<const float> values);

  int width() const { return width_; }
  int height() const { return height_; }
  double total() const { return total_; }
  std::size_t bytes() const { return table_.size() * sizeof(double); }

  // Frees the table. From then on the map gives the same answers, more slowly, from the source.
  void DropTable(std::shared_ptr<const CornerSource> source);

  // Returns the saliency in columns [left, right) of rows [top, bottom).
  double Sum(int left, int top, int right, int bottom) const {
    return (Corner(right, bottom) - Corner(left, bottom)) -
           (Corner(right, top) - Corner(left, top));
  }
  double At(int x, int y) const { return Sum(x, y, x + 1, y + 1); }

  // Returns the share of all saliency in the pixels that any box touches, or 0 if there is none.
  double CoveredShare(std::span<const Box> boxes) const;

  // Returns the pixels that the box touches.
  PixelBox PixelsOf(const Box& box) const;
  // Returns CoveredShare for a single box, given its pixels.
  double ShareIn(const PixelBox& box) const;

  // ShareAdded returns the share of all saliency in the pixels of `box` that none of `others` has,
  // in units of kShareUnit. Such shares add up exactly, so a running sum of them never drifts.
  static constexpr double kShareUnit = 0x1p-56;
  std::int64_t ShareAdded(const PixelBox& box, std::span<const PixelBox> others) const;

 private:
  double Corner(int x, int y) const {
    if (source_) [[unlikely]]
      return source_->Corner(x, y);
    return table_[static_cast<std::size_t>(y) * (width_ + 1) + x];
  }

  int width_;
  int height_;
  double total_ = 0;
  std::vector<double> table_;
  std::shared_ptr<const CornerSource> source_;  // Null while there is a table.
};

}  // namespace layoutenv
