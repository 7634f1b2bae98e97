#include "dataset/playback/playback.h"

#include "dataset/generator/backdrop.h"
#include "dataset/saliency.h"

namespace layoutenv {

Result<SaliencyCache::Map> SaliencyCache::Of(const store::Setup& setup,
                                             const std::function<Result<std::string>()>& read) {
  if (!setup.saliency_source) return nullptr;
  if (setup.saliency_source == SaliencySource::kGenerated) {
    return std::make_shared<const SaliencyMap>(LE_TRY(BackdropSaliency(setup.start)));
  }
  if (const Map* cached = maps_.Find(setup.saliency)) return *cached;
  const auto map = std::make_shared<const SaliencyMap>(LE_TRY(ReadSaliency(LE_TRY(read()))));
  return maps_.Put(setup.saliency, map, map->bytes());
}

void Moment::Take(const Action& action) {
  const double before = simulation.quality();
  Transition transition = simulation.Step(action);
  last = {action, before, std::move(transition.action_error)};
  reward = transition.reward;
  raw_reward = transition.raw_reward;
}

store::Step Moment::ToStep() const {
  return {simulation.step(), last->action,      simulation.ending(), reward,
          raw_reward,        simulation.score()};
}

Result<Recording> Recording::Read(store::ShardReader& shard, const store::Head& head,
                                  SaliencyCache& saliency) {
  store::Episode episode = LE_TRY(shard.ReadEpisode(head));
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

Moment Recording::At(int step) const {
  Moment moment{start, {}, start.reset_reward()};
  if (step == 0) return moment;
  std::vector<Box> boxes(start.boxes().begin(), start.boxes().end());
  for (const store::Step& earlier : std::span(steps).first(step - 1)) {
    const int flat_index = ToFlat(earlier.action, boxes.size()).value_or(kNoOp);
    if (flat_index == kNoOp) continue;
    boxes[ElementOf(flat_index)] = ApplyEdit(boxes, ElementOf(flat_index), KindOf(flat_index));
  }
  moment.simulation.Restore(boxes, step - 1, Ending::kNone);
  moment.Take(steps[step - 1].action);
  return moment;
}

}  // namespace layoutenv
