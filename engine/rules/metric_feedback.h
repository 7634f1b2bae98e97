// Writes the feedback of classic-v1 and standard-v1: what the last action did, the metric that
// costs the most, and the elements to blame for it. Stored episodes depend on every word.
#pragma once

#include <string>

#include "engine/simulation.h"

namespace layoutenv {

// Appends what the last action did to Q. `last` is null at the start.
void AppendOutcome(std::string& text, const Simulation& simulation, const LastStep* last);

// `attainable` is what a good layout reaches, from which each metric's shortfall is measured.
void AppendMetricFeedback(std::string& text, const Simulation& simulation, const LastStep* last,
                          const Metrics& attainable);

}  // namespace layoutenv
