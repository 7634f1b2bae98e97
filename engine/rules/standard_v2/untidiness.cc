#include "engine/rules/standard_v2/untidiness.h"

#include "engine/rules/standard_v2/hints.h"

namespace layoutenv::standard_v2 {

double Untidiness(const Layout& layout) {
  // Along x this is about the cost of a defect that needs one LARGE move. Fewer things line up in
  // y.
  constexpr std::array kCostIfLoose = {0.07, 0.035};
  // Few finished designs cover less than this. Covering nothing costs more than any looseness.
  constexpr double kUsualCoverage = 0.15;
  constexpr double kCostIfBare = 2;

  const WorkingLayout working(layout);
  double cost = 0;
  double covered = 0;
  for (int id = 0; id < working.canvas(); ++id) {
    // A speck or a copy covers nothing, and is in line with nothing.
    const bool counts = working.IsEvidence(id);
    if (counts) covered += Intersection(layout.elements[id].box, kCanvas);
    for (const int axis : {0, 1}) {
      const double hold = counts ? Hints(working, id, axis, working.family(id)).Hold() : 0;
      cost += kCostIfLoose[axis] * std::max(1 - hold, 0.0);
    }
  }
  return cost + kCostIfBare * std::max(1 - covered / kUsualCoverage, 0.0);
}

}  // namespace layoutenv::standard_v2
