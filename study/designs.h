// Does a score prefer what designers drew, and does climbing it lead back there?
#pragma once

#include <span>
#include <vector>

#include "common/layout/ruleset.h"
#include "study/trials.h"

namespace layoutenv::study {

// Perturbs designs[i] with seed i, whatever the ruleset. No start is
// filtered out. Needs a design, and noise above 0.
std::vector<Figure> StudyDesigns(const Ruleset& ruleset, std::span<const Layout> designs,
                                 Noise noise);

}  // namespace layoutenv::study
