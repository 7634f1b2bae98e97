// Estimates a design from a copy whose boxes are all off by noise of a known scale.
#pragma once

#include <vector>

#include "engine/layout.h"
#include "engine/task.h"

namespace layoutenv {

// Returns a box for each element of a valid layout, with positive sides. Gaussian noise may have
// been added to centres and sizes, or to top left corners and sizes. Under uniform noise sizes stay
// as they are, and no centre moves by more than the scale. Locked elements stay as they are. The
// members of a group keep their sizes and move as one, or not at all if one of them is locked.
// Thread-safe, and the same on every CPU.
std::vector<Box> Denoise(const Layout& layout, Noise noise);

}  // namespace layoutenv
