// Turns a brief into linear constraints on anchors, which the score, the defects and the solver all
// read. Only `apart` and `clear` are not linear, and have a form of their own.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/layout.h"
#include "engine/metrics.h"
#include "engine/rules/standard_v2/lengths.h"
#include "engine/saliency_map.h"

namespace layoutenv::standard_v2 {

// Bounds the value slots[0] - slots[1] + slots[2] - slots[3]. A slot that is not needed is the
// canvas's left edge, which is 0.
struct Constraint {
  std::array<std::uint16_t, 4> slots{};
  Length low = -kUnbounded;
  Length high = kUnbounded;
  // The values of the constraints from first_peer up to end_peer, of which this is one, may differ
  // by `spread` at most. Without peers the range is empty.
  Length spread = 0;
  std::uint16_t first_peer = 0;
  std::uint16_t end_peer = 0;
  std::uint16_t rule = 0;
  Metric metric = Metric::kPlausibility;
  // Set if it follows from the constraint before it, and only lets a second metric see the defect.
  bool is_implied = false;

  Length ValueIn(const AnchorTable& anchors) const {
    return anchors[slots[0]] - anchors[slots[1]] + anchors[slots[2]] - anchors[slots[3]];
  }
  // The element that a defect asks to change. A larger value needs it further right or down, or
  // larger.
  int subject() const { return AnchorTable::ElementOf(slots[0]); }
  int other() const { return AnchorTable::ElementOf(slots[1]); }
  int axis() const { return AxisOf(AnchorTable::AnchorOf(slots[0])); }
  bool is_size() const { return subject() == other(); }
};

// A padded box may touch the subject with a corner.
inline constexpr double kSlightCover = 0.005;

// A `clear` rule for one element.
struct Clearance {
  int element = 0;
  int rule = 0;
  double padding = 0;
  double most = 0;

  // Returns the mean saliency under the padded box, over the mean of the whole map.
  double Cover(const Box& box, const SaliencyMap& map) const;
};

// A plain value.
struct Constraints {
  // Needs a brief that CheckBrief accepts, with its defaults filled in. `start` has the boxes whose
  // sizes and places some rules keep.
  Constraints(const Brief& brief, const AnchorTable& start);

  std::vector<Constraint> linear;
  std::vector<Clearance> clearances;
  // By element, those that it must keep apart from. They may overlap by `overlap`.
  std::vector<ElementSet> apart;
  Length overlap = 0;
  int apart_rule = 0;
  ElementSet staying;  // No defect asks these to move for another's sake.

  // Returns by how much the two overlap too deeply, or 0.
  Length Collision(const AnchorTable& anchors, int a, int b) const {
    const Length depth = -std::max(anchors.Gap(a, b, 0), anchors.Gap(a, b, 1)) - overlap;
    return std::max(depth, 0) * static_cast<Length>(apart[a][b]);
  }
};

// Gives the rule the limits and tolerances that it leaves out.
void FillDefaults(Rule& rule);

}  // namespace layoutenv::standard_v2
