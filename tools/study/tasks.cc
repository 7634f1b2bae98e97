#include "tools/study/tasks.h"

#include <algorithm>
#include <array>

#include "dataset/generator/backdrop.h"
#include "dataset/generator/generator.h"
#include "engine/grade.h"
#include "engine/starts.h"
#include "tools/study/searches.h"

namespace layoutenv::study {
namespace {

constexpr auto kBaselines = std::to_array<std::string_view>({"random", "align", "greedy", "beam"});
constexpr int kSearchEffort = 100;

Layout TestDesign(const Task& task, std::uint64_t seed) {
  return GenerateLayout(Split::kTest, seed, task.min_elements, task.max_elements);
}

Start TestStart(const Task& task, int seed) {
  const auto draw = [&](std::uint64_t own) -> Result<Layout> { return TestDesign(task, own); };
  return DrawStart(draw, task, {task.noise}, seed).value();
}

Simulation Begin(const Ruleset& ruleset, const Task& task, const Layout& start, Mode mode) {
  Scene scene{start, {task.noise}};
  if (mode == Mode::kVlm) {
    scene.saliency = std::make_shared<SaliencyMap>(BackdropSaliency(start).value());
  }
  return {Rules(ruleset), std::move(scene), task.max_steps};
}

double GainOf(const Simulation& start, std::span<const Box> boxes) {
  return start.scorer().Evaluate(boxes).quality - start.quality();
}

double BestSingleGain(const Simulation& start) {
  return std::ranges::max(start.Lookahead()) - start.quality();
}

struct TaskTrial {
  bool redrawn = false;
  double design = 0;  // This and the rest are gains in Q.
  double single = 0;
  std::array<double, kBaselines.size()> agents{};
  // The same on the seed's first start, hopeless or not.
  double unfiltered_single = 0;
  double unfiltered_beam = 0;
};

TaskTrial RunTaskTrial(const Ruleset& ruleset, const Task& task, int seed) {
  const Start drawn = TestStart(task, seed);
  const Simulation start = Begin(ruleset, task, drawn.start, Mode::kLlm);
  TaskTrial trial{drawn.redraws > 0, GainOf(start, drawn.design.Boxes()), BestSingleGain(start)};
  for (std::size_t i = 0; i < kBaselines.size(); ++i) {
    trial.agents[i] = Played(kBaselines[i], start, seed).q_delta();
  }
  trial.unfiltered_single = trial.single;
  trial.unfiltered_beam = trial.agents.back();
  if (trial.redrawn) {
    const Simulation first =
        Begin(ruleset, task, Perturb(TestDesign(task, seed), {task.noise}, seed), Mode::kLlm);
    trial.unfiltered_single = BestSingleGain(first);
    trial.unfiltered_beam = Played("beam", first).q_delta();
  }
  return trial;
}

// Of the layouts that greedy ends with.
struct SightTrial {
  double seeing_occlusion = 0;
  double blind_occlusion = 0;
  double seeing_cover = 0;
  double blind_cover = 0;
};

SightTrial RunSightTrial(const Ruleset& ruleset, const Task& task, int seed) {
  const Layout start = TestStart(task, seed).start;
  const Simulation seeing = Played("greedy", Begin(ruleset, task, start, Mode::kVlm));
  const Simulation blind = Played("greedy", Begin(ruleset, task, start, Mode::kLlm));
  const SaliencyMap& map = *seeing.scene().saliency;
  return {seeing.score().metrics[Metric::kOcclusion],
          seeing.scorer().Evaluate(blind.boxes()).metrics[Metric::kOcclusion],
          map.CoveredShare(seeing.boxes()), map.CoveredShare(blind.boxes())};
}

using Attempts = std::vector<Attempt>;
enum AttemptIndex : std::uint8_t { kDesign, kStart, kGreedy, kBeam, kRestarts, kAnnealing };

Attempts RunSearchTrial(const Ruleset& ruleset, const Task& task, int seed) {
  const Start drawn = TestStart(task, seed);
  const Simulation start = Begin(ruleset, task, drawn.start, Mode::kVlm);
  const Simulation greedy = Played("greedy", start);
  const auto budget = std::int64_t{kSearchEffort} * greedy.step() * greedy.action_count();
  const auto attempt = [&](std::string_view name, std::span<const Box> boxes) {
    return Attempt{name, drawn.start.With(boxes), GainOf(start, boxes)};
  };
  return {attempt("design", drawn.design.Boxes()),
          attempt("start", start.boxes()),
          attempt("greedy", greedy.boxes()),
          attempt("beam", Played("beam", start).boxes()),
          attempt("restarts", SearchByRestarts(start, budget, seed)),
          attempt("annealing", SearchByAnnealing(start, budget, seed))};
}

}  // namespace

std::vector<Figure> StudyTask(const Ruleset& ruleset, const Task& task, int episodes) {
  const Trials<TaskTrial> results(episodes,
                                  [&](int seed) { return RunTaskTrial(ruleset, task, seed); });
  const auto solved = [&](std::string name, auto gain) {
    return results.Share(std::move(name), [&](const TaskTrial& trial) {
      return std::invoke(gain, trial) >= task.threshold;
    });
  };
  const auto agent = [](std::size_t i) {
    return [i](const TaskTrial& trial) { return trial.agents[i]; };
  };
  std::vector<Figure> figures = {
      results.Share("starts drawn again", &TaskTrial::redrawn),
      results.Ratio(
          "threshold over the design's gain", [&](const TaskTrial&) { return task.threshold; },
          &TaskTrial::design),
      solved("one action solves", &TaskTrial::single),
      solved("one action solves, unfiltered", &TaskTrial::unfiltered_single),
      solved("beam solves", agent(kBaselines.size() - 1)),
      solved("beam solves, unfiltered", &TaskTrial::unfiltered_beam),
      solved("random solves", agent(0)),
  };
  for (std::size_t i = 0; i < kBaselines.size(); ++i) {
    figures.push_back(results.Average(fmt::format("q_delta: {}", kBaselines[i]), agent(i)));
  }
  for (std::size_t i = 1; i < kBaselines.size(); ++i) {
    figures.push_back(results.Average(
        fmt::format("q_delta: {} - {}", kBaselines[i], kBaselines[i - 1]),
        [i](const TaskTrial& trial) { return trial.agents[i] - trial.agents[i - 1]; }));
  }
  return figures;
}

std::vector<Figure> StudySight(const Ruleset& ruleset, const Task& task, int episodes) {
  const Trials<SightTrial> results(episodes,
                                   [&](int seed) { return RunSightTrial(ruleset, task, seed); });
  return {results.Ratio("occlusion: seeing over blind", &SightTrial::seeing_occlusion,
                        &SightTrial::blind_occlusion),
          results.Ratio("saliency covered: seeing over blind", &SightTrial::seeing_cover,
                        &SightTrial::blind_cover)};
}

SearchStudy StudySearches(const Ruleset& ruleset, const Task& task, int episodes) {
  const Trials<Attempts> results(episodes,
                                 [&](int seed) { return RunSearchTrial(ruleset, task, seed); });
  const auto distance = [](const Attempts& all, AttemptIndex which) {
    return CompareToDesign(all[which].layout.Boxes(), all[kDesign].layout.Boxes()).distance;
  };
  SearchStudy study{.episodes = {results.all().begin(), results.all().end()}};
  for (const AttemptIndex search : {kRestarts, kAnnealing}) {
    const std::string_view name = study.episodes.front()[search].name;
    study.figures.push_back(results.Average(
        fmt::format("{}: Q above beam's", name),
        [&](const Attempts& all) { return all[search].q_delta - all[kBeam].q_delta; }));
    study.figures.push_back(results.Ratio(
        fmt::format("{}: change in distance", name),
        [&](const Attempts& all) { return distance(all, search) - distance(all, kStart); },
        [&](const Attempts& all) { return distance(all, kStart); }));
  }
  std::ranges::sort(study.episodes, {}, [](const Attempts& all) {
    return all[kDesign].q_delta - std::max(all[kRestarts].q_delta, all[kAnnealing].q_delta);
  });
  return study;
}

}  // namespace layoutenv::study
