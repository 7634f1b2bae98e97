#include "engine/recording.h"

#include <algorithm>

#include "engine/reset_options.h"

namespace layoutenv {
namespace {

bool IsWithin(double value, double least, double most) { return value >= least && value <= most; }

bool IsSound(const Box& box) {
  constexpr double kFar = 100 * kMaxCoordinate;
  return IsWithin(box.cx, -kFar, kFar) && IsWithin(box.cy, -kFar, kFar) &&
         IsWithin(box.w, 1e-10, kFar) && IsWithin(box.h, 1e-10, kFar);
}

// The name of a value that no reset gives, if there is one. A checksum shows only that a row is as
// it was written, by whatever program, and scoring and drawing rely on these ranges.
std::string_view FindUnsound(const Episode& episode) {
  const Layout& start = episode.setup.start;
  if (!IsWithin(start.width, 1e-9, 1e9) || !IsWithin(start.height, 1e-9, 1e9)) return "canvas";
  for (const Element& element : start.elements) {
    if (!IsSound(element.box)) return "start";
    if (!IsWithin(element.font_size, 0, 1e19)) return "font_size";
  }
  if (!std::ranges::all_of(episode.setup.design, IsSound)) return "design";
  if (!CheckBrief(start.brief, start.elements.size())) return "brief";
  if (!IsWithin(episode.noise.scale, 0, 1)) return "noise";
  for (const double weight : episode.rules.weights.values) {
    if (!IsWithin(weight, 0, kMaxWeight)) return "weight";
  }
  if (episode.setup.picture.data == codec::Packed().data) return {};
  return codec::Unpack<PictureOptions>(episode.setup.picture.data).and_then(Validate) ? ""
                                                                                      : "image";
}

}  // namespace

Result<Recording> Recording::Of(Episode episode, std::vector<StepRecord> records,
                                MediaDecoder& decoder, const MediaDecoder::ReadFile& read) {
  const auto damaged = [&](std::string_view what) {
    return Fail(ErrorCode::kInternal, "episode {} is damaged: {}", Quote(episode.id), what);
  };
  if (const std::string_view name = FindUnsound(episode); !name.empty()) {
    return damaged(fmt::format("its {} is out of range", name));
  }
  Simulation start = episode.Begin(LE_TRY(decoder.SaliencyOf(episode.setup, read)));

  std::vector<Step> steps;
  steps.reserve(records.size());
  std::vector<Box> boxes(start.boxes().begin(), start.boxes().end());
  for (StepRecord& record : records) {
    Result<Action> action = start.actions().Load(record.stored_action);
    if (!action) return damaged(fmt::format("step {} has a bad value of action", record.number));
    Step& step = steps.emplace_back(Step{std::move(record), *std::move(action)});
    Result<Edit> edit = start.actions().Resolve(step.action, start.scene(), boxes);
    if (edit) {
      ApplyEdit(edit->boxes, boxes);
    } else {
      step.action_error = std::move(edit.error().message);
    }
    const bool ends = step.number >= episode.max_steps || (edit && edit->ends_episode);
    if (ends && steps.size() < records.size()) {
      return damaged(fmt::format("it goes on after its end at step {}", step.number));
    }
  }
  return Recording{std::move(episode), std::move(steps), std::move(start)};
}

EpisodeState Recording::At(int step) const {
  EpisodeState state{start};
  if (step == 0) return state;
  std::vector<Box> boxes(start.boxes().begin(), start.boxes().end());
  for (const Step& earlier : std::span(steps).first(step - 1)) {
    const Result<Edit> edit = start.actions().Resolve(earlier.action, start.scene(), boxes);
    if (edit) ApplyEdit(edit->boxes, boxes);
  }
  state.simulation.Restore(boxes, step - 1, Ending::kNone);
  state.Take(steps[step - 1].action);
  return state;
}

}  // namespace layoutenv
