#include "tools/bench/kernels.h"

#include <cmath>

#include "common/core/random.h"
#include "dataset/generator/backdrop.h"
#include "dataset/generator/generator.h"
#include "engine/observation.h"
#include "engine/simulation.h"
#include "engine/starts.h"

namespace layoutenv::bench {
namespace {

constexpr const Task& kMedium = kTasks[1];
constexpr const Task& kHard = kTasks[2];

Scene SceneOf(const Ruleset& ruleset, Layout start, const Layout& design, Noise noise, Mode mode) {
  auto saliency =
      mode == Mode::kVlm ? std::make_shared<SaliencyMap>(BackdropSaliency(start).value()) : nullptr;
  return ruleset.SceneOf(std::move(start), noise, std::move(saliency), design.Boxes());
}

// Does the work of a reset, for a given count of elements.
Scene DrawScene(const Ruleset& ruleset, const Task& task, int elements, Mode mode,
                std::uint64_t seed) {
  const Generator version = ParseName<Generator>(ruleset.generator()).value();
  const auto draw = [&](std::uint64_t design_seed) -> Result<Layout> {
    return GenerateLayout(version, Split::kTrain, design_seed, elements, elements);
  };
  const Noise noise{task.noise};
  if (ruleset.has_brief()) {
    const Layout design = *draw(seed);
    return SceneOf(ruleset, Perturb(design, noise, seed), design, noise, mode);
  }
  Start start = DrawStart(draw, task, noise, seed).value();
  return SceneOf(ruleset, std::move(start.start), start.design, noise, mode);
}

// One of the generator's layouts lends its content to a grid of any size.
Scene GridScene(const Ruleset& ruleset, int elements, Mode mode) {
  Layout grid = GenerateLayout(Generator::kV1, Split::kTrain, 1, kMaxGeneratedElements,
                               kMaxGeneratedElements);
  const std::vector<Element> content = std::exchange(grid.elements, {});
  const int side = static_cast<int>(std::ceil(std::sqrt(elements)));
  for (int i = 0; i < elements; ++i) {
    const int row = i / side;
    Element& element = grid.elements.emplace_back(content[i % content.size()]);
    element.box = {(i % side + 0.5) / side, (row + 0.5) / side, 0.8 / side, 0.6 / side};
  }
  return SceneOf(ruleset, Perturb(grid, {kMedium.noise}, 1), grid, {kMedium.noise}, mode);
}

int RandomEdit(const Simulation& simulation, Random& random) {
  return random.Between(1, simulation.action_count() - 1);
}

}  // namespace

Kernel StepKernel(const Ruleset& ruleset, Mode mode) {
  return [rules = Rules(ruleset), mode, random = Random(1)]() mutable {
    Simulation simulation(rules,
                          DrawScene(*rules.ruleset, kMedium, 6, mode, random.Below(kSeedLimit)),
                          kMedium.max_steps);
    while (!simulation.done()) simulation.Step(RandomEdit(simulation, random));
    return simulation.step();
  };
}

Kernel ResetKernel(const Ruleset& ruleset, Mode mode) {
  return [&ruleset, mode, seed = std::uint64_t{0}]() mutable {
    const Simulation simulation{Rules(ruleset), DrawScene(ruleset, kMedium, 6, mode, ++seed),
                                kMedium.max_steps};
    return 1;
  };
}

Kernel LookaheadKernel(const Ruleset& ruleset, ScoringMethod method) {
  constexpr std::size_t kStarts = 16;
  std::vector<Simulation> starts;
  starts.reserve(kStarts);
  for (std::uint64_t seed = 0; seed < kStarts; ++seed) {
    starts.emplace_back(Rules(ruleset), DrawScene(ruleset, kHard, 10, Mode::kLlm, seed),
                        kHard.max_steps);
  }
  return [starts, method, turn = std::size_t{0}]() mutable {
    const Simulation& simulation = starts[turn++ % starts.size()];
    if (method == ScoringMethod::kLookahead) return std::ssize(simulation.Lookahead());
    std::vector<double> quality(simulation.action_count());
    simulation.scorer().Scorer::Lookahead(simulation.boxes(), quality);
    return std::ssize(quality);
  };
}

Kernel ReplyKernel(const Ruleset& ruleset, Mode mode, int elements) {
  const Scene scene = GridScene(ruleset, elements, mode);
  const auto begin = [scene, rules = Rules(ruleset)] {
    return Simulation(rules, scene, kCustomTask.max_steps);
  };
  return [begin, state = EpisodeState{begin()}, random = Random(1), observation = Observation(),
          writer = std::make_shared<codec::Writer>()]() mutable {
    if (state.simulation.done()) state = {begin()};
    state.Take(Action::FromFlat(RandomEdit(state.simulation, random)));
    Observe(state, {}, observation);
    writer->Clear();
    codec::Write(*writer, observation);
    return 1;
  };
}

Kernel EditKernel(const Ruleset& ruleset, Mode mode, int elements) {
  return [scene = GridScene(ruleset, elements, mode), rules = Rules(ruleset),
          random = Random(1)]() mutable {
    Simulation simulation(rules, scene, kCustomTask.max_steps);
    while (!simulation.done()) simulation.Step(RandomEdit(simulation, random));
    return simulation.step();
  };
}

}  // namespace layoutenv::bench
