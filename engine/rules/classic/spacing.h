// Computes classic-v1's spacing, which says how even the gaps between neighbours are on each axis.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <span>

#include "engine/rules/classic/terms.h"

namespace layoutenv::classic {

// Sums a term of each value as NumPy does, since the order of additions shows in a float. T is
// float, or a vector of them. This is for up to 128 values, and PairwiseSum for any number.
template <class T>
[[gnu::always_inline]] inline T ShortSum(std::span<const T> values, auto term) {
  T sum = {};
  std::size_t i = 0;
  if (values.size() >= 8) {
    std::array<T, 8> lane = {};
    for (; i + 8 <= values.size(); i += 8) {
#pragma GCC unroll 8
      for (std::size_t k = 0; k < 8; ++k) lane[k] += term(values[i + k]);
    }
    sum = ((lane[0] + lane[1]) + (lane[2] + lane[3])) + ((lane[4] + lane[5]) + (lane[6] + lane[7]));
  }
  for (; i < values.size(); ++i) sum += term(values[i]);
  return sum;
}

template <class T>
T PairwiseSum(std::span<const T> values, auto term) {
  if (values.size() <= 128) return ShortSum(values, term);
  const std::size_t half = values.size() / 16 * 8;
  return PairwiseSum(values.first(half), term) + PairwiseSum(values.subspan(half), term);
}

template <class T>
[[gnu::always_inline]] inline T Average(std::span<const T> values, auto term) {
  return (values.size() <= 128 ? ShortSum(values, term) : PairwiseSum(values, term)) /
         static_cast<float>(values.size());
}

template <class T>
[[gnu::always_inline]] inline std::array<T, 2> MeanAndVariance(std::span<const T> values) {
  const T mean = Average(values, std::identity());
  return {mean, Average(values, [mean](T value) { return (value - mean) * (value - mean); })};
}

// The mean and the variance must be those of at least two gaps.
inline double EvennessOf(float mean, float variance) {
  if (std::abs(mean) < kEpsilon) return 1;
  return Most(Pair{1 - std::sqrt(variance) / (std::abs(mean) + kEpsilon)}, Pair{})[0];
}

struct Axis {
  double Box::* centre;
  double Box::* size;

  float StartOf(const Box& box) const { return static_cast<float>(box.*centre - box.*size / 2); }
  float EndOf(const Box& box) const { return static_cast<float>(box.*centre + box.*size / 2); }
  bool Differ(const Box& a, const Box& b) const {
    return a.*centre != b.*centre || a.*size != b.*size;
  }
};

inline constexpr Axis kDown = {&Box::cy, &Box::h};
inline constexpr Axis kAcross = {&Box::cx, &Box::w};
inline constexpr std::array kAxes = {kDown, kAcross};

// Lists element ids by their centres along an axis. Of equal centres the lower id comes first.
using Order = std::span<std::uint8_t>;
static_assert(kMaxElements <= 256);

// Moves the element at `place` to where it belongs. All the others must be in order.
inline void Resort(Order order, std::size_t place, std::span<const Box> boxes, const Axis& axis) {
  const std::uint8_t id = order[place];
  const double centre = boxes[id].*axis.centre;
  const auto precedes = [&](std::uint8_t other) {
    const double its = boxes[other].*axis.centre;
    return its < centre || (its == centre && other < id);
  };
  for (; place > 0 && !precedes(order[place - 1]); --place) order[place] = order[place - 1];
  for (; place + 1 < order.size() && precedes(order[place + 1]); ++place) {
    order[place] = order[place + 1];
  }
  order[place] = id;
}

// An insertion sort is the fastest at the usual sizes.
inline void Sort(Order order, std::span<const Box> boxes, const Axis& axis) {
  for (std::size_t i = 0; i < order.size(); ++i) {
    std::size_t place = i;
    for (; place > 0 && boxes[order[place - 1]].*axis.centre > boxes[i].*axis.centre; --place) {
      order[place] = order[place - 1];
    }
    order[place] = static_cast<std::uint8_t>(i);
  }
}

// Holds the gaps along one axis. Gap i follows the element order[i]. The order must outlive it.
struct Gaps {
  Gaps(std::span<const std::uint8_t> sorted, std::span<const Box> boxes, const Axis& axis)
      : count(boxes.size() - 1), order(sorted) {
    for (std::size_t i = 0; i < count; ++i) {
      widths[i] = axis.StartOf(boxes[order[i + 1]]) - axis.EndOf(boxes[order[i]]);
    }
  }

  double Evenness() const {
    if (count < 2) return 1;
    const auto [mean, variance] = MeanAndVariance(std::span(widths).first(count));
    return EvennessOf(mean, variance);
  }

  void AddBlame(std::span<double> blame) const {
    if (count < 2) return;
    const float mean = Average(std::span(widths).first(count), std::identity());
    for (std::size_t i = 0; i < count; ++i) {
      blame[order[i]] += std::abs(widths[i] - mean);
      blame[order[i + 1]] += std::abs(widths[i] - mean);
    }
  }

  std::size_t count;
  std::span<const std::uint8_t> order;
  std::array<float, kMaxElements> widths;
};

// Holds all elements but one along an axis, so that many positions of that one can be scored.
class OthersOnAxis {
 public:
  // Needs three elements or more.
  OthersOnAxis(std::span<const std::uint8_t> order, std::span<const Box> boxes, const Axis& axis,
               int absent)
      : axis_(axis), absent_(absent) {
    for (const int id : order) {
      if (id == absent) continue;
      const Box& box = boxes[id];
      others_[++count_] = {box.*axis.centre, axis.StartOf(box), axis.EndOf(box), id};
    }
    others_[0] = others_[count_ + 1] = {};
  }

  // Evenness returns Gaps::Evenness with the absent element in each of four boxes.
  static constexpr int kAtOnce = 4;
  std::array<double, kAtOnce> Evenness(const std::array<const Box*, kAtOnce>& boxes) const {
    using Quad [[gnu::vector_size(kAtOnce * sizeof(float))]] = float;
    const auto each = [&](auto read) {
      return Quad{read(*boxes[0]), read(*boxes[1]), read(*boxes[2]), read(*boxes[3])};
    };
    const auto all = [](float x) { return Quad{x, x, x, x}; };
    const Quad ahead = each([&](const Box& box) { return static_cast<float>(CountAhead(box)); });
    const Quad start = each([&](const Box& box) { return axis_.StartOf(box); });
    const Quad end = each([&](const Box& box) { return axis_.EndOf(box); });
    std::array<Quad, kMaxElements> widths;
    for (int gap = 0; gap < count_; ++gap) {
      const Other& next = others_[gap + 1];
      const Quad place = all(static_cast<float>(gap));
      const Quad when_behind =
          place + 1 == ahead ? start - next.end : all(others_[gap + 2].start - next.end);
      const Quad when_ahead =
          place == ahead ? next.start - end : all(next.start - others_[gap].end);
      widths[gap] = place < ahead ? when_behind : when_ahead;
    }
    const auto [mean, variance] = MeanAndVariance(std::span<const Quad>(widths.data(), count_));
    std::array<double, kAtOnce> evenness{};
    for (int i = 0; i < kAtOnce; ++i) evenness[i] = EvennessOf(mean[i], variance[i]);
    return evenness;
  }

 private:
  struct Other {
    double centre;
    float start, end;
    int id;
  };

  int CountAhead(const Box& box) const {
    const double centre = box.*axis_.centre;
    int ahead = 0;
    for (int i = 1; i <= count_; ++i) ahead += others_[i].centre < centre;
    while (ahead < count_ && others_[ahead + 1].centre == centre &&
           others_[ahead + 1].id < absent_) {
      ++ahead;
    }
    return ahead;
  }

  Axis axis_;
  int absent_;
  int count_ = 0;
  std::array<Other, kMaxElements + 1> others_;  // From 1, with a blank at each end.
};

}  // namespace layoutenv::classic
