// Holds the formulas of classic-v1. The order of their operations, and where they pass through
// float, are part of the released ruleset.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <span>
#include <string_view>

#include "common/core/numeric.h"
#include "engine/layout.h"

namespace layoutenv::classic {

inline constexpr double kEpsilon = 1e-8;
inline constexpr double kAlignedWithin = 0.02;
inline constexpr double kPriorVariance = 0.010001;

struct Prior {
  std::string_view type;
  std::array<double, 5> mean;  // cx, cy, w, h, font size.
};

inline constexpr std::array<Prior, 3> kPriors = {{
    {"Title", {0.5, 0.2, 0.6, 0.1, 0.06}},
    {"Bodytext", {0.5, 0.475, 0.7, 0.15, 0.045}},
    {"Website", {0.5, 0.885, 0.3, 0.07, 0.024}},
}};

// A Pair is a vector of two numbers, mostly x and y. Unlike std::min, Least and Most never branch.
using Pair [[gnu::vector_size(2 * sizeof(double))]] = double;
using PairMask [[gnu::vector_size(2 * sizeof(double))]] = std::int64_t;

inline Pair Least(Pair a, Pair b) { return a < b ? a : b; }
inline Pair Most(Pair a, Pair b) { return a > b ? a : b; }
inline Pair Size(Pair x) { return std::bit_cast<Pair>(std::bit_cast<PairMask>(x) & INT64_MAX); }
inline Pair OnCanvas(Pair x) { return Least(Most(x, Pair{}), Pair{1, 1}); }

// Holds a box's anchors and its area.
struct MeasuredBox {
  explicit MeasuredBox(const Box& box)
      : centre{box.cx, box.cy},
        low(centre - Pair{box.w, box.h} / 2),
        high(centre + Pair{box.w, box.h} / 2),
        area(box.area()) {}

  Pair centre, low, high;
  double area;
};

[[gnu::always_inline]] inline double PairOverlap(const MeasuredBox& a, const MeasuredBox& b) {
  const Pair shared = Most(Least(a.high, b.high) - Most(a.low, b.low), Pair{});
  return shared[0] * shared[1] / (std::min(a.area, b.area) + kEpsilon);
}

// Returns -1 in the lanes where the anchors count as aligned, and 0 elsewhere.
inline PairMask Meet(Pair ours, Pair theirs) {
  return std::bit_cast<PairMask>(Size(ours - theirs) < kAlignedWithin);
}

[[gnu::always_inline]] inline int SharedAnchors(const MeasuredBox& a, const MeasuredBox& b) {
  const PairMask met = Meet(a.low, b.low) + Meet(a.centre, b.centre) + Meet(a.high, b.high);
  return -static_cast<int>(met[0] + met[1]);
}

// Overlaps of up to 256 are summed in fixed point, so that a term can be subtracted again exactly.
inline constexpr double kOverlapUnit = 0x1p-44;
inline PairMask FixedOverlaps(Pair overlaps) {
  constexpr Pair kBias = {256, 256};  // Its last bit is worth one unit.
  return std::bit_cast<PairMask>(overlaps + kBias) - std::bit_cast<PairMask>(kBias);
}

// Holds all boxes but one, two to a vector, to compare many positions of that one with them.
class OtherBoxes {
 public:
  OtherBoxes(std::span<const Box> boxes, std::size_t absent) : size_(boxes.size() / 2) {
    constexpr double kNowhere = 1e300;
    const auto other = [&](std::size_t i) {
      i += i >= absent;
      return MeasuredBox(i < boxes.size() ? boxes[i] : Box{kNowhere, kNowhere, 1, 1});
    };
    for (std::size_t i = 0; i < size_; ++i) {
      const MeasuredBox a = other(2 * i);
      const MeasuredBox b = other(2 * i + 1);
      const auto along = [&](int axis) {
        return Extents{Pair{a.low[axis], b.low[axis]}, Pair{a.centre[axis], b.centre[axis]},
                       Pair{a.high[axis], b.high[axis]}};
      };
      couples_[i] = {{along(0), along(1)}, Pair{a.area, b.area}};
    }
  }

  // Returns the sum of PairOverlap with the others, in fixed point.
  [[gnu::always_inline]] std::int64_t Overlap(const MeasuredBox& box) const {
    const Extents x = Repeated(box, 0);
    const Extents y = Repeated(box, 1);
    const auto shared = [](const Extents& a, const Extents& b) {
      return Most(Least(a.high, b.high) - Most(a.low, b.low), Pair{});
    };
    PairMask sum = {};
    for (const TwoBoxes& two : std::span(couples_).first(size_)) {
      sum += FixedOverlaps(shared(two.along[0], x) * shared(two.along[1], y) /
                           (Least(two.area, Pair{box.area, box.area}) + kEpsilon));
    }
    return sum[0] + sum[1];
  }

  // Returns the sum of SharedAnchors with the others, along x (0) or y (1).
  [[gnu::always_inline]] int Aligned(const MeasuredBox& box, int axis) const {
    const Extents ours = Repeated(box, axis);
    PairMask sum = {};
    for (const TwoBoxes& two : std::span(couples_).first(size_)) {
      const Extents& theirs = two.along[axis];
      sum -= Meet(theirs.low, ours.low) + Meet(theirs.centre, ours.centre) +
             Meet(theirs.high, ours.high);
    }
    return static_cast<int>(sum[0] + sum[1]);
  }

 private:
  struct Extents {
    Pair low, centre, high;
  };
  struct TwoBoxes {
    std::array<Extents, 2> along;
    Pair area;
  };

  [[gnu::always_inline]] static Extents Repeated(const MeasuredBox& box, int axis) {
    const auto twice = [axis](Pair both) { return Pair{both[axis], both[axis]}; };
    return {twice(box.low), twice(box.centre), twice(box.high)};
  }

  std::size_t size_;
  std::array<TwoBoxes, kMaxElements / 2> couples_;
};

inline double ShareOutside(const MeasuredBox& box) {
  using FloatPair [[gnu::vector_size(2 * sizeof(float))]] = float;
  const auto clipped = [](Pair edges) {
    return OnCanvas(__builtin_convertvector(__builtin_convertvector(edges, FloatPair), Pair));
  };
  const Pair inside = clipped(box.high) - clipped(box.low);
  return 1 - inside[0] * inside[1] / box.area;
}

// Applies Round<4> to two numbers below 2^37. Half of all values of Q lie on a tie, and there an
// unpredictable branch costs more than the work that it saves.
template <bool kTiesAreRare>
[[gnu::always_inline]] inline Pair Rounded(Pair x) {
  constexpr double kNoFraction = 0x1.8p52;
  const Pair scaled = x * 1e4;
  const Pair nearest = scaled + kNoFraction - kNoFraction;
  const Pair off = scaled - nearest;
  if (kTiesAreRare && std::max(Size(off)[0], Size(off)[1]) < 0.5) return nearest / 1e4;
  // Dekker's product: each half of x times 1e4 is exact, and so is the error of `scaled`.
  const Pair split = x * 0x1.0000002p27;
  const Pair upper = split - (split - x);
  const Pair error = (upper * 1e4 - scaled) + (x - upper) * 1e4;
  // Past a tie, the whole number on the other side is nearer.
  const Pair other = Size(off) == 0.5 ? scaled + off : nearest;
  return (error * off > 0 ? other : nearest) / 1e4 + 0.0;
}

// Holds what the rules know of an element besides its box.
struct Content {
  const Prior* prior;  // Null for a type that has none.
  double font_size;
};

// Returns 0 for an element without a prior.
inline double Plausibility(const Content& content, const Box& box) {
  if (content.prior == nullptr) return 0;
  const std::array features = {box.cx, box.cy, box.w, box.h, content.font_size};
  double squares = 0;
  for (std::size_t k = 0; k < features.size(); ++k) {
    const double offset = Clamp01(features[k]) - content.prior->mean[k];
    squares += offset * offset;
  }
  return Exp(-std::sqrt(squares / kPriorVariance) / 2);
}

}  // namespace layoutenv::classic
