// Measures whether a ruleset's successes are sound layouts, and whether it tells agents apart.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "common/core/statistics.h"
#include "engine/reset.h"

namespace layoutenv::study {

// All that was tried on one episode.
struct Trial {
  Layout design;
  std::vector<Box> farthest;  // The success that a search got furthest from the design.
  double farthest_distance = 0;
  std::vector<std::pair<std::string, bool>> outcomes;  // Each is one case of the figure so named.
  std::vector<std::string> faults;                     // What the plain check found in successes.
  double start_distance = 0;
  double solved_distance = 0;
};

struct Figure {
  std::string name;
  std::size_t cases = 0;
  Estimate share;

  LE_FIELDS(name, cases, share);
};

// Needs at least one trial.
std::vector<Figure> Summarise(std::span<const Trial> trials);

// Plays each episode with the agents and searches it, on every core. Its design must be known.
std::vector<Trial> RunTrials(std::span<const NewEpisode> episodes);

}  // namespace layoutenv::study
