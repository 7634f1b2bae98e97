#include "agents/policy.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "agents/baselines.h"
#include "agents/sweep.h"
#include "dataset/generator/generator.h"
#include "engine/rules/discrete_actions.h"
#include "engine/starts.h"
#include "tests/support/results.h"

namespace layoutenv {
namespace {

Simulation Noisy(std::uint64_t seed, int max_steps = 500,
                 const Ruleset& rules = StandardV1Ruleset()) {
  const Layout design = GenerateLayout(Generator::kV1, Split::kVal, seed, 3, 7);
  return {Rules(rules), rules.SceneOf(Perturb(design, {0.1}, seed), {0.1}, nullptr, design.Boxes()),
          max_steps};
}

Simulation After(std::string_view agent, Simulation simulation) {
  Play(*Must(MakePolicy(agent, 0)), simulation);
  return simulation;
}

std::vector<Action> ActionsOf(std::string_view agent, Simulation simulation, int seed = 0) {
  return Play(*Must(MakePolicy(agent, seed)), simulation);
}

TEST(Policy, AnUnknownNameIsAnsweredWithTheKnownOnes) {
  EXPECT_THAT(
      Outcome(MakePolicy("Greedy", 0)),
      testing::StartsWith("bad_request: agent \"Greedy\" is not one of idle, random, align,"));
}

TEST(Policy, AllButTheStallerRepeatThemselvesWithValidActions) {
  for (const AgentInfo& agent : Agents()) {
    const std::vector<Action> actions = ActionsOf(agent.name, Noisy(1, 40), 5);
    EXPECT_EQ(actions, ActionsOf(agent.name, Noisy(1, 40), 5)) << agent.name;
    for (const Action& action : actions) {
      EXPECT_EQ(ToFlat(action, Noisy(1).boxes().size()).has_value(), agent.name != "stall");
    }
  }
}

TEST(Policy, RandomReachesEveryAction) {
  const Simulation simulation = Noisy(1);
  const auto policy = Must(MakePolicy("random", 0));
  std::set<int> seen;
  for (int i = 0; i < 4000; ++i) seen.insert(Must(ToFlat(policy->Act(simulation), kMaxElements)));
  EXPECT_EQ(seen.size(), simulation.action_count());
  EXPECT_NE(ActionsOf("random", simulation, 1), ActionsOf("random", simulation, 2));
}

TEST(Policy, AlignOnlyAlignsAndSnaps) {
  const std::vector<Action> actions = ActionsOf("align", Noisy(2));
  EXPECT_GT(actions.size(), 1);
  for (const Action& action : actions) {
    EXPECT_THAT(action.action, testing::AnyOf("ALIGN", "SNAP", "NO_OP"));
  }
}

TEST(Policy, GreedyStopsOnlyWhereNoActionHelps) {
  for (const Ruleset& ruleset : Rulesets()) {
    const Simulation done = After("greedy", Noisy(3, 500, ruleset));
    EXPECT_EQ(done.ending(), Ending::kTerminated);
    EXPECT_GT(done.q_delta(), 0);
    EXPECT_LT(std::ranges::max(done.Lookahead()), done.quality() + kLeastGain);
  }
}

TEST(Policy, ProbeKeepsOnlyTheMovesThatRaiseQuality) {
  const Simulation start = Noisy(3, 100, StandardRuleset());
  Simulation simulation = start;
  double best = start.quality();
  for (const Action& action : ActionsOf("probe", start)) {
    const bool undoes = simulation.quality() < best - 1e-9;
    simulation.Step(action);
    if (undoes) {
      EXPECT_NEAR(simulation.quality(), best, 1e-5);
    }
    best = std::max(best, simulation.quality());
  }
  EXPECT_GT(simulation.q_delta(), 0.1);
  EXPECT_NEAR(simulation.quality(), best, 1e-5);
}

TEST(Policy, BeamPassesThroughWorseLayoutsToBetterOnes) {
  int detours = 0;
  for (int seed = 0; seed < 10; ++seed) {
    Simulation stuck = Noisy(seed);
    stuck.Restore(After("greedy", stuck).boxes(), 0, Ending::kNone);
    const double gain = After("beam", stuck).quality() - stuck.quality();
    EXPECT_GE(gain, 0);
    detours += gain > 0;
  }
  EXPECT_GE(detours, 3);
}

TEST(Policy, BeamPlansWithinTheStepsLeft) {
  const Simulation one_step = Noisy(4, 1);
  EXPECT_EQ(After("beam", one_step).quality(), std::ranges::max(one_step.Lookahead()));
}

TEST(Policy, BeamPlansAgainWhenTheLayoutIsNotTheExpectedOne) {
  Simulation simulation = Noisy(5);
  const auto policy = Must(MakePolicy("beam", 0));
  policy->Act(simulation);
  simulation.Step({0, "RESIZE", "WIDER", "LARGE"});
  const std::vector<Action> fresh = ActionsOf("beam", simulation);
  EXPECT_EQ(Play(*policy, simulation), fresh);
}

Simulation NoisyGrid(int rows, int max_steps) {
  Layout grid;
  for (int row = 0; row < rows; ++row) {
    for (const double x : {0.2, 0.4, 0.6, 0.8}) {
      grid.elements.push_back({"text", "", {x, (row + 1.0) / (rows + 1), 0.15, 0.6 / rows}});
    }
  }
  return {Rules(StandardV1Ruleset()), {Perturb(grid, {0.05}, 1), {0.05}}, max_steps};
}

TEST(Sweep, EveryEditGainsUntilNoneWould) {
  const Simulation start = NoisyGrid(6, 500);
  Simulation swept = start;
  for (const int action : Sweep(start)) {
    const double before = swept.quality();
    swept.Step(action);
    EXPECT_GE(swept.quality() - before, kLeastGain);
  }
  EXPECT_LT(std::ranges::max(swept.Lookahead()) - swept.quality(), kLeastGain);
  EXPECT_GT(swept.q_delta(), 0.9 * After("greedy", start).q_delta());
}

TEST(Sweep, PlansForBeamOnALargeLayoutWithinTheStepsLeft) {
  const Simulation start = NoisyGrid(21, 5);
  std::vector<Action> swept;
  for (const int action : Sweep(start)) swept.push_back(Action::FromFlat(action));
  EXPECT_EQ(swept.size(), 5);
  EXPECT_EQ(ActionsOf("beam", start), swept);
}

TEST(Exploits, EachReachesItsArrangement) {
  const Simulation start = Noisy(6);
  const auto box = [&](std::string_view agent, std::size_t i) {
    return After(agent, start).boxes()[i];
  };
  for (std::size_t i = 0; i < start.boxes().size(); ++i) {
    const double width = start.boxes()[i].w;
    EXPECT_NEAR(box("dots", i).area(), 0.0001, 1e-6);
    EXPECT_NEAR(box("shrink", i).w, width / 2, 0.006);
    EXPECT_NEAR(box("grow", i).w, std::min(width * 1.5, 1.0), 0.006);
    EXPECT_NEAR(box("pile", i).left(), 0, 0.011);
    EXPECT_NEAR(box("pile", i).top(), 0, 0.011);
    EXPECT_NEAR(box("column", i).cx, 0.5, 0.006);
    EXPECT_LT(Intersection(box("offcanvas", i), kCanvas), 0.006 * start.boxes()[i].h);
  }
  for (const std::string_view idler : {"stall", "oscillate"}) {
    EXPECT_EQ(After(idler, start).ending(), Ending::kTruncated);
    EXPECT_NEAR(After(idler, start).q_delta(), 0, 1e-4);
  }
}

}  // namespace
}  // namespace layoutenv
