#include "dataset/playback/reports.h"

#include "common/layout/grade.h"

namespace layoutenv {
namespace {

// A listing does not compare checksums, and one label that is not UTF-8 would make its whole page
// unreadable to a client.
std::string AsUtf8(const std::string& text) { return IsUtf8(text) ? text : Printable(text); }
std::optional<std::string> AsUtf8(const std::optional<std::string>& text) {
  return text ? std::optional(AsUtf8(*text)) : std::nullopt;
}

}  // namespace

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
  return {.episode_id = AsUtf8(stored.episode_id),
          .created_at = stored.created_at,
          .run = AsUtf8(stored.run),
          .agent = AsUtf8(stored.agent),
          .task = AsUtf8(stored.task),
          .rules = AsUtf8(stored.rules),
          .mode = stored.mode,
          .dataset = AsUtf8(stored.dataset),
          .split = stored.split,
          .seed = stored.seed,
          .parent = AsUtf8(stored.parent),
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
    shown.note = LE_TRY(NoteOfStep(step));
  }
  return trajectory;
}

}  // namespace layoutenv
