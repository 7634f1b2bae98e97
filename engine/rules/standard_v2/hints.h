// Gathers what a layout says about where one of its elements belongs along an axis. Each hint is a
// place at which some relation would hold, such as a shared edge or an equal gap. Several hints at
// one place are no accident.
#pragma once

#include <vector>

#include "engine/rules/standard_v2/working_layout.h"

namespace layoutenv::standard_v2 {

// Nobody offsets an element by less than this on purpose.
inline constexpr double kSlip = 0.016;

struct Hint {
  double shift = 0;   // From the element's present place.
  double weight = 0;  // 1 for the left edge of a neighbour of the same type.
  Reason reason;
};

// A plain value.
class Hints {
 public:
  // The elements in `moving` give no hints, since they would move along.
  Hints(const WorkingLayout& layout, int element, int axis, const ElementSet& moving);

  // In the order of their shifts.
  const std::vector<Hint>& all() const { return hints_; }
  // Returns the weight of the best hints near that shift. More than three would favour crowded
  // layouts.
  double SupportAt(double shift, int count = 3) const;
  // Returns the best support within reach, away from that shift and from the present place.
  double BestElsewhere(double shift, double reach) const;
  // Returns how firmly the element is held in its present place.
  double Hold() const { return SupportAt(0, 2); }

 private:
  std::vector<Hint> hints_;
  double precision_;
};

// Returns the nearest element before (side 0) or after (side 2) this one along the axis, among
// those abreast of it on the same plate, or else -1. With `is_alike`, only those of its type and
// height count.
int NeighbourOf(const WorkingLayout& layout, int element, int axis, int side, bool is_alike);

// Whether the two have the same type, and the same size along the axis.
bool AreAlike(const WorkingLayout& layout, int a, int b, int axis);

}  // namespace layoutenv::standard_v2
