// A Recording is an episode's records made playable again. It is a plain value, from which the
// state at any step can be rebuilt.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/sources.h"

namespace layoutenv {

struct Recording {
  struct Step : StepRecord {
    Action action;
    std::optional<std::string> action_error;  // Absent for a valid action.
  };

  Episode episode;
  std::vector<Step> steps;
  Simulation start;

  // Fails for records that no play could have left. `read` gives the episode's saliency file.
  static Result<Recording> Of(Episode episode, std::vector<StepRecord> records,
                              MediaDecoder& decoder, const MediaDecoder::ReadFile& read);

  bool done() const { return !steps.empty() && steps.back().ending != Ending::kNone; }
  // Needs a step from 0 to the number of steps. Of the steps up to it, only the last is scored.
  EpisodeState At(int step) const;
  EpisodeState End() const { return At(static_cast<int>(steps.size())); }
};

}  // namespace layoutenv
