// A few sentences for language models: what the last action did, the metric that costs the most,
// and the elements to blame for it.
#pragma once

#include <string>
#include <string_view>

#include "common/layout/simulation.h"

namespace layoutenv {

// The step that led to a state.
struct LastStep {
  Action action;
  double quality_before = 0;
  std::string action_error;
};

// `last` is null at an episode's start. The result takes over the buffer's memory.
std::string Feedback(const Simulation& simulation, const LastStep* last, std::string buffer = {});

}  // namespace layoutenv
