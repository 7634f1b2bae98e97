#include "common/wire/replies.h"

#include "common/wire/requests.h"

namespace layoutenv::wire {

Result<TrajectoryReply> TrajectoryOf(const Recording& recording, int after, int limit) {
  TrajectoryReply trajectory;
  EpisodeState start{recording.start};
  if (recording.done()) start.simulation.Reveal();
  const bool shows_score = start.simulation.shown().score;
  Observe(start, Presentation::Of(recording.episode.setup), trajectory.start);
  for (const Recording::Step& step : recording.steps) {
    if (step.number <= after || step.number - after > limit) continue;
    trajectory.steps.push_back({StepOutcome::Of(step.reward, step.raw_reward, step.ending),
                                step.number, step.action,
                                shows_score ? step.score.quality : kHidden,
                                shows_score ? step.score.metrics : kHiddenMetrics,
                                step.action_error, LE_TRY(NoteOfStep(step))});
  }
  return trajectory;
}

}  // namespace layoutenv::wire
