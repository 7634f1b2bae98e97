#include "dataset/playback/playback.h"

#include <algorithm>

#include "common/codec/json.h"
#include "common/wire/requests.h"
#include "dataset/generator/backdrop.h"
#include "dataset/saliency.h"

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
std::string_view FindUnsound(const store::Episode& episode) {
  const Layout& start = episode.setup.start;
  if (!IsWithin(start.width, 1e-9, 1e9) || !IsWithin(start.height, 1e-9, 1e9)) return "canvas";
  for (const Element& element : start.elements) {
    if (!IsSound(element.box)) return "start";
    if (!IsWithin(element.font_size, 0, 1e19)) return "font_size";
  }
  if (!std::ranges::all_of(episode.setup.design, IsSound)) return "design";
  if (!IsWithin(episode.noise.scale, 0, 1)) return "noise";
  for (const double weight : episode.rules.weights.values) {
    if (!IsWithin(weight, 0, wire::kMaxWeight)) return "weight";
  }
  if (episode.setup.picture.data == codec::Packed().data) return {};
  return codec::Unpack<PictureOptions>(episode.setup.picture.data).and_then(Validate) ? ""
                                                                                      : "image";
}

}  // namespace

Result<SaliencyCache::Map> SaliencyCache::Of(const store::Setup& setup,
                                             const std::function<Result<std::string>()>& read) {
  if (!setup.saliency_source) return nullptr;
  if (setup.saliency_source == SaliencySource::kGenerated) {
    return std::make_shared<const SaliencyMap>(LE_TRY(BackdropSaliency(setup.start)));
  }
  return OfFile(setup.saliency, read);
}

Result<SaliencyCache::Map> SaliencyCache::OfFile(const store::MediaHash& hash,
                                                 const std::function<Result<std::string>()>& read) {
  if (const Map* cached = maps_.Find(hash)) return *cached;
  const auto map = std::make_shared<const SaliencyMap>(LE_TRY(ReadSaliency(LE_TRY(read()))));
  return maps_.Put(hash, map, map->bytes());
}

void EpisodeState::Take(const Action& action) {
  const double before = simulation.quality();
  Transition transition = simulation.Step(action);
  last = {action, before, std::move(transition.action_error)};
  reward = transition.reward;
  raw_reward = transition.raw_reward;
}

store::Step EpisodeState::ToStep() const {
  return {simulation.step(), last->action,      simulation.ending(), reward,
          raw_reward,        simulation.score()};
}

Result<std::optional<codec::Packed>> NoteOfStep(const store::Step& step) {
  if (!step.note) return std::nullopt;
  const auto read = [&]() -> Result<codec::Packed> {
    codec::Packed note{LE_TRY(codec::JsonToMessagePack(*step.note))};
    LE_TRY(wire::NoteToJson(note));
    return note;
  };
  Result<codec::Packed> note = read();
  if (note) return *std::move(note);
  return Fail(ErrorCode::kInternal, "the note of step {} is damaged: {}", step.number,
              note.error().Text());
}

Result<Recording> Recording::Read(store::ShardReader& shard, const store::Head& head,
                                  SaliencyCache& saliency) {
  store::Episode episode = LE_TRY(shard.ReadEpisode(head));
  if (const std::string_view name = FindUnsound(episode); !name.empty()) {
    return Fail(ErrorCode::kInternal, "episode {} is damaged: its {} is out of range",
                Quote(episode.id), name);
  }
  std::vector<store::Step> steps = LE_TRY(shard.ReadSteps(head));
  const store::Setup& setup = episode.setup;
  const auto read = [&] { return shard.ReadMedia(setup.saliency); };
  Scene scene{setup.start, episode.noise, LE_TRY(saliency.Of(setup, read))};
  Simulation start(episode.rules, std::move(scene), episode.max_steps);

  for (const store::Step& step : steps) {
    const bool ends =
        step.number >= episode.max_steps || ToFlat(step.action, start.boxes().size()) == kNoOp;
    if (ends && &step != &steps.back()) {
      return Fail(ErrorCode::kInternal,
                  "episode {} is damaged: it goes on after its end at step {}", Quote(episode.id),
                  step.number);
    }
  }
  return Recording{std::move(episode), std::move(steps), std::move(start)};
}

EpisodeState Recording::At(int step) const {
  EpisodeState state{start, {}, start.reset_reward()};
  if (step == 0) return state;
  std::vector<Box> boxes(start.boxes().begin(), start.boxes().end());
  for (const store::Step& earlier : std::span(steps).first(step - 1)) {
    const int flat_index = ToFlat(earlier.action, boxes.size()).value_or(kNoOp);
    if (flat_index == kNoOp) continue;
    boxes[ElementOf(flat_index)] = ApplyEdit(boxes, ElementOf(flat_index), KindOf(flat_index));
  }
  state.simulation.Restore(boxes, step - 1, Ending::kNone);
  state.Take(steps[step - 1].action);
  return state;
}

}  // namespace layoutenv
