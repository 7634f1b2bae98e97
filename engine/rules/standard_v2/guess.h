// Guesses the design behind a layout, by mending only what the layout itself gives away. Where in
// doubt it leaves things as they are. Its results are part of the ruleset's numbers.
#pragma once

#include "engine/rules/standard_v2/general_rules.h"

namespace layoutenv::standard_v2 {

// Changes the layout, to which the rules must refer, until it finds nothing more to mend.
void GuessDesign(WorkingLayout& layout, GeneralRules& rules);

}  // namespace layoutenv::standard_v2
