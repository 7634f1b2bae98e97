// Computes the metrics of standard-v1, which rank a layout by how likely it is to be the design
// behind a noisy start. For n elements:
//
//   Q = max(1, n / 7) * (-0.28 overlap - 0.65 boundary - 1.8 occlusion
//                        + 0.47 alignment + 0.85 spacing + 2.6 plausibility)
//
// Think of Q as a log posterior. Plausibility is the likelihood that the noise made the start from
// this layout, and is 20 / (20 + the elements' mean Departure). The other five are the prior, which
// asks whether a designer would draw the layout. Each of them is a mean over the elements, of marks
// that terms.h defines. Occlusion's mark is the saturated Density of scorer.cc.
//
// Only differences in Q mean anything. A good design has alignment and spacing near 0.5, not 1, and
// the text feedback measures shortfalls from there.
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
