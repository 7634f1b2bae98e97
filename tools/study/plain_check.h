// Compares a layout with its design for faults that anyone would see. It shares no code with any
// ruleset, so that it can judge them.
#pragma once

#include <span>
#include <string>

#include "engine/geometry.h"

namespace layoutenv::study {

// Describes the first fault, or returns an empty text. Needs the same elements in both. It is a
// fault if:
// - an element leaves the canvas or its plate, or collides with another, by over 0.005 where the
//   design does not;
// - two elements have changed places;
// - two neighbours that were in line are over 0.015 out of it; or
// - a side has changed by over a tenth, and by over 0.006.
std::string FindVisibleFault(std::span<const Box> boxes, std::span<const Box> design);

}  // namespace layoutenv::study
