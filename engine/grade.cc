#include "engine/grade.h"

#include <cmath>

#include "common/codec/json.h"

namespace layoutenv {

namespace {

struct TokenCounts {
  std::optional<std::uint32_t> prompt_tokens;
  std::optional<std::uint32_t> completion_tokens;

  LE_FIELDS(prompt_tokens, completion_tokens);
};

void CountTokens(const Recording& recording, EpisodeGrade& grade) {
  const auto add = [](std::optional<std::int64_t>& sum, std::optional<std::uint32_t> count) {
    if (count) sum = sum.value_or(0) + *count;
  };
  for (const Recording::Step& step : recording.steps) {
    if (!step.note) continue;
    const auto counts = codec::FromJson<TokenCounts>(*step.note).value_or(TokenCounts());
    add(grade.prompt_tokens, counts.prompt_tokens);
    add(grade.completion_tokens, counts.completion_tokens);
  }
}

}  // namespace

EpisodeGrade GradeOf(const Recording& recording) {
  const Episode& e = recording.episode;
  const Simulation end = recording.End().simulation;
  EpisodeGrade grade{{e.id, e.created_at, e.run, e.agent, e.task,
                      std::string(e.rules.ruleset->name), e.mode, e.dataset, e.split, e.seed,
                      e.parent, end.step(), end.done(), end.initial_quality(), end.quality()}};
  grade.SetGrade(*e.rules.ruleset, e.threshold);
  CountTokens(recording, grade);
  grade.track = e.setup.track;
  if (e.rules.ruleset->has_brief()) {
    grade.defects = static_cast<int>(end.scorer().Defects(end.boxes(), SIZE_MAX).size());
  }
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

Resemblance CompareToDesign(std::span<const Box> boxes, std::span<const Box> design) {
  LE_CHECK(!boxes.empty() && boxes.size() == design.size());
  Resemblance sum;
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    const double dx = boxes[i].cx - design[i].cx;
    const double dy = boxes[i].cy - design[i].cy;
    sum.distance += std::sqrt(dx * dx + dy * dy);
    sum.iou += IntersectionOverUnion(boxes[i], design[i]);
  }
  const auto count = static_cast<double>(boxes.size());
  return {sum.distance / count, sum.iou / count};
}

}  // namespace layoutenv
