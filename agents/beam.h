#pragma once

#include <memory>

#include "agents/policy.h"

namespace layoutenv {

// Plans the rest of the episode by beam search, and plans again only if the layout is not the one
// that it expected. Past 80 elements, where the beam would be one plan wide, it plans by Sweep.
std::unique_ptr<Policy> MakeBeamPolicy();

}  // namespace layoutenv
