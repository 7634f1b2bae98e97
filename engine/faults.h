// Makes the starts of `repair`, by putting faults such as people and models make into a design. The
// function is pure, and its results are part of the task.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/scorer.h"

namespace layoutenv {

// Takes a scene whose start is the design, and returns that with one to three faults, and with a
// rule that the other elements stay. Sound elements always show where a faulty one belongs, by a
// line, a plate, equal gaps or equal sizes. Returns nothing for a design without such evidence.
std::optional<Layout> AddFaults(const Scene& design, std::uint64_t seed);

}  // namespace layoutenv
