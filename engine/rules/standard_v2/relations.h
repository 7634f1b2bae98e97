// Finds what a layout's boxes have to do with each other: which lie on which, and which are in
// line. Deriving a brief begins with these.
#pragma once

#include <vector>

#include "engine/layout.h"
#include "engine/rules/standard_v2/lengths.h"

namespace layoutenv::standard_v2 {

// Anchors this near are taken to be the same.
inline constexpr Length kSame = kInLine;

// A plain value.
struct Nesting {
  explicit Nesting(const AnchorTable& anchors);

  // By element: the smallest one that it lies on, or the canvas's index.
  std::vector<int> parent;
  // By element: all that it lies on.
  std::vector<ElementSet> below;
};

// Appends an `inside` rule for each element that others lie on, and a `layered` rule for each that
// smaller ones overlap.
void AddLayers(const AnchorTable& anchors, const Nesting& nesting, Brief& brief);

// Returns a `line` rule for each set of elements whose like anchors on the axis are the
// same, the longest first. It leaves out those that a longer one implies, and the centres of
// `uncentred`.
Brief FindLines(const AnchorTable& anchors, int axis, const ElementSet& uncentred);

}  // namespace layoutenv::standard_v2
