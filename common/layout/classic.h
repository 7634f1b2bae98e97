#pragma once

#include <memory>

#include "common/layout/scorer.h"

namespace layoutenv {

// The metrics of the original Python LayoutEnv, to the last rounding. docs/rules.md defines them.
std::unique_ptr<Scorer> MakeClassicScorer(const Scene& scene, const Metrics& weights);

}  // namespace layoutenv
