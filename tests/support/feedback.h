#pragma once

#include <string>

#include "engine/simulation.h"

namespace layoutenv {

inline std::string Feedback(const Simulation& simulation, const LastStep* last) {
  std::string text;
  simulation.rules().ruleset->AppendFeedback(text, simulation, last);
  return text;
}

}  // namespace layoutenv
