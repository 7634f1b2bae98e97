// Compares a layout with its design for faults that anyone would see. It shares no code with any
// ruleset, so that it can judge them.
#pragma once

#include <span>
#include <string>

#include "engine/geometry.h"

namespace layoutenv::study {

// Describes the first fault, or returns an empty text. Needs the same elements in both.
std::string FindVisibleFault(std::span<const Box> boxes, std::span<const Box> design);

}  // namespace layoutenv::study
