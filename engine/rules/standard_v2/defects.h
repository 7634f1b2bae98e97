// Finds the rules that a layout breaks, and the way to mend each. There are some exactly where the
// score is below its best. These functions keep no state.
#pragma once

#include <span>
#include <vector>

#include "engine/rules/standard_v2/constraints.h"
#include "engine/scorer.h"

namespace layoutenv::standard_v2 {

// As Scorer::Defects. The constraints must be those of the scene's brief. The result takes over
// the memory of `spare`.
std::vector<Defect> FindDefects(const Scene& scene, const Constraints& constraints,
                                std::span<const Box> boxes, std::size_t most,
                                std::vector<Defect> spare = {});

// As Scorer::DefectRows.
void FillDefectRows(const Scene& scene, const Constraints& constraints, std::span<const Box> boxes,
                    std::span<DefectRow> rows);

}  // namespace layoutenv::standard_v2
