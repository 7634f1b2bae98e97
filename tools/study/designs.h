// Measures whether a score prefers designers' layouts, and whether raising it leads back to them.
#pragma once

#include <span>
#include <vector>

#include "engine/ruleset.h"
#include "tools/study/trials.h"

namespace layoutenv::study {

// Perturbs designs[i] with seed i, and filters out no start. Needs a design, and noise above 0.
std::vector<Figure> StudyDesigns(const Ruleset& ruleset, std::span<const Layout> designs,
                                 Noise noise);

}  // namespace layoutenv::study
