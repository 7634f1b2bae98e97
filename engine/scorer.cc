#include "engine/scorer.h"

#include "engine/rules/discrete_actions.h"

namespace layoutenv {

std::vector<double> Scorer::Blame(std::span<const Box> boxes, Metric metric) const {
  std::vector<double> blame(boxes.size());
  Track(boxes)->Blame(boxes, metric, blame);
  return blame;
}

void Scorer::Lookahead(std::span<const Box> boxes, std::span<double> quality) const {
  std::vector<Box> trial(boxes.begin(), boxes.end());
  quality[kNoOp] = Evaluate(boxes).quality;
  for (int element = 0; std::cmp_less(element, boxes.size()); ++element) {
    for (int kind = 0; kind < kEditsPerElement; ++kind) {
      trial[element] = EditedBox(boxes, element, kind);
      quality[FlatIndex(element, kind)] =
          trial[element] == boxes[element] ? quality[kNoOp] : Evaluate(trial).quality;
    }
    trial[element] = boxes[element];
  }
}

}  // namespace layoutenv
