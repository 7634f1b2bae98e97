#include "agents/sweep.h"

#include <algorithm>
#include <utility>

#include "agents/baselines.h"
#include "engine/rules/discrete_actions.h"

namespace layoutenv {
namespace {

// Edits that gain less than this share of the best one wait for a later round, so that few steps
// go to those that matter most.
constexpr double kShareOfBest = 0.25;
// So do those that keep less than this share of the gain that was foreseen.
constexpr double kShareKept = 0.8;

struct Candidate {
  int action;
  double gain;
};

// Each element's best edit, the best first.
std::vector<Candidate> Candidates(const Simulation& simulation) {
  const std::vector<double> quality = simulation.Lookahead();
  std::vector<Candidate> candidates;
  for (auto edits = quality.begin() + 1; edits != quality.end(); edits += kEditsPerElement) {
    const auto best = std::max_element(edits, edits + kEditsPerElement);
    candidates.push_back({static_cast<int>(best - quality.begin()), *best - quality[kNoOp]});
  }
  std::ranges::sort(candidates, {}, [](Candidate one) { return std::pair(-one.gain, one.action); });
  return candidates;
}

}  // namespace

std::vector<int> Sweep(Simulation simulation) {
  std::vector<int> actions;
  while (!simulation.done()) {
    const std::vector<Candidate> candidates = Candidates(simulation);
    if (candidates.front().gain < kLeastGain) break;
    const double least = std::max(kShareOfBest * candidates.front().gain, kLeastGain);
    for (const auto [action, gain] : candidates) {
      if (gain < least || simulation.done()) break;
      // The edits before it may have taken its gain away.
      Simulation trial = simulation;
      trial.Step(action);
      if (trial.quality() - simulation.quality() < std::max(kShareKept * gain, least)) continue;
      simulation = std::move(trial);
      actions.push_back(action);
    }
  }
  return actions;
}

}  // namespace layoutenv
