// Computes the original Python LayoutEnv's metrics exactly. docs/older-rulesets.md defines them.
#pragma once

#include <memory>

#include "engine/scorer.h"

namespace layoutenv {

std::unique_ptr<Scorer> MakeClassicScorer(const Scene& scene, const Metrics& weights);

}  // namespace layoutenv
