// The beam policy plans the rest of the episode by beam search, and plans again only if the layout
// is not the one that it expected.
#pragma once

#include <memory>

#include "agents/policy.h"

namespace layoutenv {

// Past 80 elements, where the beam would be one plan wide, the policy plans with Sweep.
std::unique_ptr<Policy> MakeBeamPolicy();

}  // namespace layoutenv
