// Computes the original Python LayoutEnv's metrics exactly:
//
//   Q = -2 overlap - 3 boundary - occlusion + alignment + 0.5 spacing + plausibility
//
// overlap       The mean over all pairs of their intersection over the smaller area.
// boundary      The mean share of an element's area that is off the canvas.
// occlusion     The share of all saliency in the pixels that any box touches.
// alignment     The share of all pairs and all six anchors that are nearer than 0.02, or 1 for a
//               lone element.
// spacing       The mean over both axes of 1 - deviation / |mean| of the signed gaps between
//               successive elements, held between 0 and 1. See spacing.h.
// plausibility  The mean of exp(-d / 2) over the elements whose type has a prior in terms.h, where
//               d is the distance from that prior in deviations. It is 0 without such elements.
//
// Each metric is rounded to 4 decimals, and so is Q. Boundary, spacing and occlusion round edges to
// single precision, as the original does.
#pragma once

#include <memory>

#include "engine/scorer.h"

namespace layoutenv {

std::unique_ptr<Scorer> MakeClassicScorer(const Scene& scene, const Metrics& weights);

}  // namespace layoutenv
