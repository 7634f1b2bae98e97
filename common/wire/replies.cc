#include "common/wire/replies.h"

#include "common/wire/requests.h"

namespace layoutenv::wire {

Result<TrajectoryReply> TrajectoryOf(const Recording& recording, int after, int limit) {
  TrajectoryReply trajectory;
  Observe({recording.start}, Presentation::Of(recording.episode.setup), trajectory.start);
  for (const Recording::Step& step : recording.steps) {
    if (step.number <= after || step.number - after > limit) continue;
    trajectory.steps.push_back({StepOutcome::Of(step.reward, step.raw_reward, step.ending),
                                step.number, step.action, step.score.quality, step.score.metrics,
                                step.action_error, LE_TRY(NoteOfStep(step))});
  }
  return trajectory;
}

}  // namespace layoutenv::wire
