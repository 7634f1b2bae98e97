#include "dataset/playback/reports.h"

#include "common/codec/json.h"
#include "common/layout/grade.h"

namespace layoutenv {

Result<store::Filter> ToFilter(const wire::EpisodesRequest& request) {
  store::Filter filter{request.run,
                       request.agent,
                       request.task,
                       {},
                       request.done,
                       request.success,
                       request.since,
                       request.until,
                       request.order == wire::Order::kNewest};
  if (request.task) LE_TRY_IN("task", FindTask(*request.task));
  if (request.rules) filter.rules = LE_TRY_IN("rules", FindRuleset(*request.rules))->name;
  return filter;
}

wire::EpisodeSummary Summarise(const store::Summary& stored) {
  const Grade grade = GradeEpisode(stored.initial_quality, stored.final_quality, stored.threshold);
  return {.episode_id = stored.episode_id,
          .created_at = stored.created_at,
          .run = stored.run,
          .agent = stored.agent,
          .task = stored.task,
          .rules = stored.rules,
          .mode = stored.mode,
          .dataset = stored.dataset,
          .split = stored.split,
          .seed = stored.seed,
          .parent = stored.parent,
          .steps = stored.steps,
          .done = stored.ending != Ending::kNone,
          .initial_quality = stored.initial_quality,
          .final_quality = stored.final_quality,
          .q_delta = grade.q_delta,
          .score = grade.score,
          .success = grade.success};
}

wire::GradeReply GradeOf(const Recording& recording) {
  const store::Episode& e = recording.episode;
  const Simulation end = recording.End().simulation;
  wire::GradeReply grade{
      Summarise({e.id, e.created_at, e.run, e.agent, e.task, std::string(e.rules.ruleset->name),
                 e.mode, e.dataset, e.split, e.seed, e.parent, e.threshold, end.initial_quality(),
                 end.quality(), end.step(), end.ending()})};
  const std::vector<Box>& design = e.setup.design;
  if (!end.done() || design.empty()) return grade;
  const Resemblance before = CompareToDesign(recording.start.boxes(), design);
  const Resemblance after = CompareToDesign(end.boxes(), design);
  grade.design_quality = end.scorer().Evaluate(design).quality;
  grade.initial_distance = before.distance;
  grade.final_distance = after.distance;
  grade.initial_iou = before.iou;
  grade.final_iou = after.iou;
  return grade;
}

Result<wire::TrajectoryReply> TrajectoryOf(const Recording& recording, int after, int limit) {
  wire::TrajectoryReply trajectory;
  const store::Setup& setup = recording.episode.setup;
  wire::Observe(recording.start, nullptr, {setup.text_feedback, setup.saliency_source},
                trajectory.start);
  for (const store::Step& step : recording.steps) {
    if (step.number <= after || step.number - after > limit) continue;
    wire::TrajectoryStep& shown = trajectory.steps.emplace_back(
        wire::TrajectoryStep{wire::StepOutcome::Of(step.reward, step.raw_reward, step.ending),
                             step.number, step.action, step.score.quality, step.score.metrics});
    if (const Result<int> valid = ToFlat(step.action, recording.start.boxes().size()); !valid) {
      shown.action_error = valid.error().message;
    }
    if (step.note) shown.note = {LE_TRY_IN("note", codec::JsonToMessagePack(*step.note))};
  }
  return trajectory;
}

}  // namespace layoutenv
