// Computes the metrics of standard-v1, which rank a layout by how likely it is to be the design
// behind a noisy start. docs/older-rulesets.md defines them.
#pragma once

#include <memory>

#include "engine/scorer.h"

namespace layoutenv {

inline constexpr Metrics kStandardWeights = {{0.28, 0.65, 1.8, 0.47, 0.85, 2.6}};

// Besides the current boxes, the scorer reads: each element's start box; its type, and whether it
// has text or a font size; the noise and its kind; and the saliency. It reads nothing else, not
// even the canvas's size or the order of the elements.
std::unique_ptr<Scorer> MakeStandardScorer(const Scene& scene, const Metrics& weights);

}  // namespace layoutenv
