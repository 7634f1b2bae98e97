// standard-v2 works in whole millionths of the canvas. Sums of them are exact, so the order in
// which a score's terms are added cannot show.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "common/core/numeric.h"
#include "engine/brief.h"
#include "engine/geometry.h"

namespace layoutenv::standard_v2 {

using Length = std::int32_t;

inline constexpr Length kWhole = 1'000'000;
// No difference between two anchors reaches this, and a few of it can be added.
inline constexpr Length kUnbounded = 500 * kWhole;

// Edges and centres that are further out of line than this look it. It is also what rounding
// observations and answers to 3 decimals can add up to.
inline constexpr Length kInLine = 1'500;
// A gap or an overlap may change by this much unseen.
inline constexpr Length kUnseen = 2 * kInLine;

inline Length ToLength(double fraction) {
  return static_cast<Length>(RoundHalfEven(std::clamp(fraction, -50.0, 50.0) * kWhole));
}
constexpr double ToFraction(Length length) { return length / double{kWhole}; }

// Rounds down or up to a multiple of `step`.
constexpr Length Floor(Length length, Length step) {
  return length - (length % step + step) % step;
}
constexpr Length Ceiling(Length length, Length step) { return -Floor(-length, step); }

// The anchors of a layout's boxes, and after them those of the canvas. A slot is an anchor's place.
class AnchorTable {
 public:
  explicit AnchorTable(std::span<const Box> boxes) : anchors_(kAnchorCount * (boxes.size() + 1)) {
    for (std::size_t i = 0; i < boxes.size(); ++i) Set(static_cast<int>(i), boxes[i]);
    Set(canvas(), kCanvas);
  }

  static constexpr int Slot(int element, int axis, int side) {
    return 6 * element + 3 * axis + side;
  }
  static constexpr int ElementOf(int slot) { return slot / 6; }
  static constexpr Anchor AnchorOf(int slot) { return static_cast<Anchor>(slot % 6); }

  // The canvas's index, which is also the number of elements.
  int canvas() const { return static_cast<int>(anchors_.size() / kAnchorCount) - 1; }

  Length operator[](int slot) const { return anchors_[slot]; }
  Length At(int element, int axis, int side) const { return anchors_[Slot(element, axis, side)]; }
  Length Size(int element, int axis) const { return At(element, axis, 2) - At(element, axis, 0); }
  // From the far edge of `first` to the near edge of `second`.
  Length GapAfter(int first, int second, int axis) const {
    return At(second, axis, 0) - At(first, axis, 2);
  }
  // The distance between the two along the axis. It is negative by as much as one must move to
  // clear the other.
  Length Gap(int a, int b, int axis) const {
    return std::max(GapAfter(a, b, axis), GapAfter(b, a, axis));
  }
  // How far an edge of the element is inward of the same edge of the target.
  Length Margin(int element, int target, int axis, int side) const {
    return (1 - side) * (At(element, axis, side) - At(target, axis, side));
  }

  void Set(int element, int axis, double centre, double size) {
    const Length middle = ToLength(centre);
    const Length half = ToLength(size / 2);
    Length* three = &anchors_[Slot(element, axis, 0)];
    three[0] = middle - half;
    three[1] = middle;
    three[2] = middle + half;
  }
  void Set(int element, const Box& box) {
    Set(element, 0, box.cx, box.w);
    Set(element, 1, box.cy, box.h);
  }

 private:
  std::vector<Length> anchors_;
};

}  // namespace layoutenv::standard_v2
