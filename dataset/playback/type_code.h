#pragma once

#include <cstdint>

#include "common/layout/layout.h"

namespace layoutenv {

// An element's type as arrays show it: from 1 to 127, plus 128 if it has text. Trained policies
// depend on these numbers, so they never change.
std::uint8_t TypeCode(const Element& element);

}  // namespace layoutenv
