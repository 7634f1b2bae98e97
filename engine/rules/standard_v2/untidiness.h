// Rates what is wrong with a layout but is no defect, since no one place or size would be right.
#pragma once

#include "engine/layout.h"

namespace layoutenv::standard_v2 {

// Returns a cost in units of Q, for elements that are in line with nothing and for a bare canvas.
double Untidiness(const Layout& layout);

}  // namespace layoutenv::standard_v2
