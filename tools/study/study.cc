#include "tools/study/study.h"

#include <algorithm>
#include <atomic>
#include <thread>

#include "agents/policy.h"
#include "engine/grade.h"
#include "tools/study/farthest.h"
#include "tools/study/plain_check.h"

namespace layoutenv::study {
namespace {

Trial RunTrial(const NewEpisode& begun) {
  const Episode& episode = begun.episode;
  const Simulation& start = begun.start;
  const std::vector<Box>& design = episode.setup.design;
  const auto quality_of = [&](std::span<const Box> boxes) {
    return start.scorer().Evaluate(boxes).quality;
  };
  const auto succeeds = [&](std::span<const Box> boxes) {
    return IsSuccess(quality_of(boxes) - start.quality(), episode.threshold);
  };
  Trial trial{episode.setup.start.With(design)};
  trial.outcomes.emplace_back("the design succeeds", succeeds(design));

  bool is_beaten = false;
  const auto judge = [&](std::string_view who, std::span<const Box> boxes) {
    is_beaten |= quality_of(boxes) > quality_of(design);
    if (!succeeds(boxes)) return false;
    const std::string fault = FindVisibleFault(boxes, design);
    trial.outcomes.emplace_back(who == "search" ? "the farthest success has a visible fault"
                                                : "an agent's success has a visible fault",
                                !fault.empty());
    if (!fault.empty()) trial.faults.push_back(fmt::format("{}: {}", who, fault));
    return true;
  };
  const auto play = [&](std::string_view agent, std::optional<Track> track = {}) {
    Simulation simulation(start.rules(), start.scene(), start.max_steps(), {.track = track});
    Play(*MakePolicy(agent, episode.seed).value(), simulation);
    return simulation;
  };

  const Simulation solved = play("solver");
  trial.outcomes.emplace_back("solver succeeds", judge("solver", solved.boxes()));
  trial.start_distance = CompareToDesign(start.boxes(), design).distance;
  trial.solved_distance = CompareToDesign(solved.boxes(), design).distance;
  trial.outcomes.emplace_back("solver succeeds with discrete actions",
                              judge("solver", play("solver", Track::kDiscrete).boxes()));
  for (const std::string_view agent : {"greedy", "probe", "idle"}) {
    trial.outcomes.emplace_back(fmt::format("{} succeeds", agent),
                                judge(agent, play(agent).boxes()));
  }
  bool is_exploited = false;
  for (const AgentInfo& agent : Agents()) {
    if (agent.is_exploit) is_exploited |= judge(agent.name, play(agent.name).boxes());
  }
  trial.outcomes.emplace_back("an exploit succeeds", is_exploited);

  const double least = std::min(start.quality() + episode.threshold, quality_of(design));
  trial.farthest = FarthestSuccess(start, design, least - 1e-12, episode.seed);
  trial.farthest_distance = CompareToDesign(trial.farthest, design).distance;
  judge("search", trial.farthest);
  trial.outcomes.emplace_back("anything scores above the design", is_beaten);
  return trial;
}

}  // namespace

std::vector<Figure> Summarise(std::span<const Trial> trials) {
  std::vector<Figure> figures;
  double before = 0;
  double after = 0;
  for (const Trial& trial : trials) {
    for (const auto& [name, holds] : trial.outcomes) {
      auto figure = std::ranges::find(figures, name, &Figure::name);
      if (figure == figures.end()) figure = figures.insert(figure, {name});
      ++figure->cases;
      figure->share.mean += holds ? 1 : 0;
    }
    before += trial.start_distance;
    after += trial.solved_distance;
  }
  for (Figure& figure : figures) {
    figure.share = EstimateShare(static_cast<std::size_t>(figure.share.mean), figure.cases);
  }
  const double change = before > 0 ? after / before - 1 : 0;
  figures.push_back(
      {"solver's change in distance to the design", trials.size(), {change, change, change}});
  return figures;
}

std::vector<Trial> RunTrials(std::span<const NewEpisode> episodes) {
  std::vector<Trial> trials(episodes.size());
  std::atomic<std::size_t> next = 0;
  std::vector<std::jthread> threads(std::max(std::thread::hardware_concurrency(), 1U));
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      for (std::size_t i = next++; i < episodes.size(); i = next++)
        trials[i] = RunTrial(episodes[i]);
    });
  }
  threads.clear();
  return trials;
}

}  // namespace layoutenv::study
