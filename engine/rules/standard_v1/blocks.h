// Packs a layout into vectors for standard-v1, and moves boxes and tallies between their lanes.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "engine/layout.h"
#include "engine/rules/standard_v1/terms.h"

namespace layoutenv::standard {

// Element i is in lane i % kLanes of block i / kLanes.
inline constexpr int kMaxBlocks = kMaxElements / kLanes;
constexpr int BlocksFor(int count) { return (count + kLanes - 1) / kLanes; }

// Lanes past the last box repeat it.
inline Boxes Pack(std::span<const Box> boxes, int block) {
  const auto lanes = [&](double Box::* field) {
    const auto at = [&](std::size_t lane) {
      const std::size_t i = static_cast<std::size_t>(block) * kLanes + lane;
      return static_cast<float>(boxes[std::min(i, boxes.size() - 1)].*field);
    };
    return Floats{at(0), at(1), at(2), at(3)};
  };
  return {lanes(&Box::cx), lanes(&Box::cy), lanes(&Box::w), lanes(&Box::h)};
}

// Each of these repeats one lane in all.
inline Boxes Spread(const Boxes& box, int lane) {
  return {All(box.cx[lane]), All(box.cy[lane]), All(box.w[lane]), All(box.h[lane])};
}

inline Starts Spread(const Starts& origins, int lane) {
  return {Spread(origins.box, lane), All(origins.role[lane])};
}

[[gnu::always_inline]] inline Tally Spread(const Tally& tally, int lane) {
  const auto spread = [lane](auto field, auto) { return All(field[lane]); };
  return tally.Join({}, spread, spread, spread);
}

// Returns the tally in the lanes of the mask, and an empty one elsewhere.
[[gnu::always_inline]] inline Tally Only(Ints mask, const Tally& tally) {
  const auto keep = [mask](auto field, auto empty) { return mask ? field : empty; };
  return tally.Join({}, keep, keep, keep);
}

// Returns the sum of all lanes' tallies, in each lane.
[[gnu::always_inline]] inline Tally Merged(const Tally& tally) {
  return tally.Join(
      {}, [](Ints field, Ints) { return Total(field); },
      [](Floats field, Floats) { return Fold(field, Max); },
      [](Floats field, Floats) { return Fold(field, Min); });
}

// Holds the marks that depend only on an element's own box, in fixed point.
struct OwnMarks {
  Ints boundary = {};
  Ints occlusion = {};
  Ints departure = {};

  OwnMarks operator+(const OwnMarks& more) const {
    return {boundary + more.boundary, occlusion + more.occlusion, departure + more.departure};
  }
};

// Holds the boxes and marks of four elements. The marks are 0 in lanes past the last element.
struct Block {
  Boxes boxes;
  GroupMarks group;
  OwnMarks own;
};

// Views a layout's blocks, with each element's tally of its relations to all the others.
struct BlockState {
  std::span<Block> blocks;
  std::span<Tally> tallies;
};

// Provides uninitialised room for a layout's blocks, since clearing it would take longer than
// scoring a small layout does.
template <class T>
union Scratch {
  Scratch() {}  // NOLINT(modernize-use-equals-default): that would be deleted.
  std::span<T> First(int count) { return {items.data(), static_cast<std::size_t>(count)}; }
  std::array<T, kMaxBlocks> items;
};

// Removes one relation from a tally. That is exact for sums, and for extremes that came from other
// relations. Returns the lanes where an extreme came from this one, and must be computed again.
[[gnu::always_inline]] inline Ints TakeBack(Tally& tally, const Tally& lost) {
  Ints was_extreme = {};
  const auto keep = [&was_extreme](float none) {
    return [&was_extreme, none](Floats all, Floats its) {
      was_extreme |= (its == all) & (all != none);
      return all;
    };
  };
  tally = tally.Join(lost, std::minus(), keep(0), keep(kFar));
  return was_extreme;
}

// Returns `was` without the extremes that `now` has too.
[[gnu::always_inline]] inline Tally Unrepeated(const Tally& was, const Tally& now) {
  const auto drop = [](float none) {
    return [none](Floats then, Floats still) { return then == still ? All(none) : then; };
  };
  return was.Join(now, [](Ints then, Ints) { return then; }, drop(0), drop(kFar));
}

}  // namespace layoutenv::standard
