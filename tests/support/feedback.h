#pragma once

#include <string>

#include "engine/observation.h"

namespace layoutenv {

inline std::string Feedback(const Simulation& simulation, const LastStep* last) {
  EpisodeState state{simulation};
  if (last != nullptr) state.last = *last;
  Observation observation;
  Observe(state, {}, observation);
  return observation.text_feedback.value();
}

}  // namespace layoutenv
