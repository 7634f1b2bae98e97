// Every path to a score gives the same bits, under every ruleset.
#include <gtest/gtest.h>

#include <algorithm>

#include "common/core/random.h"
#include "engine/observation.h"
#include "engine/rules/classic/terms.h"
#include "engine/rules/discrete_actions.h"
#include "engine/simulation.h"
#include "tests/support/feedback.h"

namespace layoutenv {
namespace {

// Every other scene is on a coarse grid with an even map, where ties and duplicates are common.
Scene TrackedScene(const Ruleset& ruleset, Random& random, int count) {
  constexpr auto kTypes =
      std::to_array<std::string_view>({"Title", "Bodytext", "underlay", "Card", "CTA", "gizmo"});
  const bool coarse = random.Chance(0.5);
  const auto number = [&](double most) {
    return coarse ? most * random.Between(1, 4) / 4 : random.Uniform(0.01, most);
  };
  const double side = random.Pick(std::array{0.125, 0.5});
  Scene scene{{},
              {random.Pick(std::array{0.0, 0.05, 0.1}), static_cast<NoiseKind>(random.Below(2))}};
  for (int i = 0; i < count; ++i) {
    scene.start.elements.push_back(
        {std::string(random.Pick(kTypes)), "", {number(1), number(1), number(side), number(side)}});
  }
  std::vector<float> values(std::size_t{40} * 20);
  for (float& value : values) value = coarse ? 0.7F : static_cast<float>(random.Uniform());
  if (random.Chance(0.7)) scene.saliency = std::make_shared<SaliencyMap>(40, 20, values);
  scene.brief = ruleset.BriefOf(scene, scene.start.Boxes());
  return scene;
}

int AnyEdit(const Simulation& simulation, Random& random) {
  return random.Between(1, simulation.action_count() - 1);
}

std::vector<double> BlameOf(const Simulation& simulation, Metric metric) {
  std::vector<double> blame(simulation.boxes().size());
  simulation.Blame(metric, blame);
  return blame;
}

TEST(Tracker, AfterAnyEditsItAgreesWithScoringFromScratch) {
  for (const Ruleset& ruleset : Rulesets()) {
    Random random(1);
    for (int round = 0; round < 150; ++round) {
      const int count = round < 3 ? static_cast<int>(kMaxElements) - round : 1 + round % 37;
      Simulation simulation(Rules(ruleset), TrackedScene(ruleset, random, count), 150);
      const Scorer& scorer = simulation.scorer();
      while (!simulation.done()) {
        simulation.Step(AnyEdit(simulation, random));
        ASSERT_EQ(simulation.score(), scorer.Evaluate(simulation.boxes()))
            << ruleset.name << ", round " << round << ", step " << simulation.step();
      }
      for (const Metric metric : kAllMetrics) {
        ASSERT_EQ(BlameOf(simulation, metric), scorer.Blame(simulation.boxes(), metric))
            << ruleset.name << ", round " << round << ", " << Name(metric);
      }
    }
  }
}

TEST(Tracker, CopiesAndRestoredEpisodesGoOnAlike) {
  for (const Ruleset& ruleset : Rulesets()) {
    Random random(2);
    for (int round = 0; round < 60; ++round) {
      Simulation played(Rules(ruleset), TrackedScene(ruleset, random, 1 + round % 30), 100);
      Simulation restored = played;
      while (played.step() < 40) played.Step(AnyEdit(played, random));
      restored.Restore(played.boxes(), played.step(), played.ending());
      Simulation copy = played;
      // What another copy does must not show.
      Simulation(played).Step(AnyEdit(played, random));
      while (played.step() < 60) {
        const int edit = AnyEdit(played, random);
        const double reward = played.Step(edit).raw_reward;
        for (Simulation* other : {&copy, &restored}) {
          ASSERT_EQ(other->Step(edit).raw_reward, reward) << ruleset.name << ", round " << round;
          ASSERT_EQ(other->score(), played.score());
          ASSERT_EQ(Feedback(*other, nullptr), Feedback(played, nullptr));
        }
      }
    }
  }
}

TEST(Tracker, LookaheadIsWhatSteppingAndScoringFromScratchGive) {
  for (const Ruleset& ruleset : Rulesets()) {
    Random random(3);
    for (int round = 0; round < 50; ++round) {
      Simulation simulation(Rules(ruleset), TrackedScene(ruleset, random, 1 + round % 25), 100);
      while (simulation.step() < round) simulation.Step(AnyEdit(simulation, random));
      const std::vector<double> foreseen = simulation.Lookahead();
      std::vector<double> from_scratch(foreseen.size());
      simulation.scorer().Scorer::Lookahead(simulation.boxes(), from_scratch);
      ASSERT_EQ(foreseen, from_scratch) << ruleset.name << ", round " << round;
      for (int action = 0; action < simulation.action_count(); ++action) {
        Simulation stepped = simulation;
        stepped.Step(action);
        ASSERT_EQ(stepped.quality(), foreseen[action]) << ruleset.name << ", round " << round;
      }
    }
  }
}

// The smallest and largest boxes that a sample may have, piled up or a million moves apart.
Simulation AtTheLimits(const Ruleset& ruleset, Random& random, int count) {
  const auto side = [&] { return random.Pick(std::array{1e-9, 1e-4, 0.1, 20.0}); };
  const auto place = [&] { return random.Pick(std::array{0.0, 0.5, -9.0, 100.5, 1e5}); };
  const bool piled = std::cmp_equal(count, kMaxElements);
  Scene scene = TrackedScene(ruleset, random, count);
  std::vector<Box> boxes;
  for (Element& element : scene.start.elements) {
    element.box = piled ? Box{0, 0, 20, 20} : Box{0.5, 0.5, side(), side()};
    boxes.push_back(piled ? Box{9, 9, 20, 20} : Box{place(), place(), side(), side()});
  }
  Rules rules(ruleset);
  for (double& weight : rules.weights.values) weight = random.Pick(std::array{0.0, 0.5, 1e6});
  Simulation simulation(rules, std::move(scene), 30);
  simulation.Restore(boxes, 0, Ending::kNone);
  return simulation;
}

TEST(Tracker, NoSumOverflowsAtTheLimits) {
  const auto is_share = [](double metric) { return metric >= 0 && metric <= 1; };
  for (const Ruleset& ruleset : Rulesets()) {
    Random random(5);
    for (const int count : {1, 2, 3, 10, 11, 40, static_cast<int>(kMaxElements)}) {
      Simulation simulation = AtTheLimits(ruleset, random, count);
      while (!simulation.done()) {
        const int edit = AnyEdit(simulation, random);
        const std::vector<double> foreseen =
            count < 20 ? simulation.Lookahead() : std::vector<double>();
        simulation.Step(edit);
        const Score& score = simulation.score();
        ASSERT_EQ(score, simulation.scorer().Evaluate(simulation.boxes())) << ruleset.name << count;
        ASSERT_TRUE(foreseen.empty() || foreseen[edit] == score.quality) << ruleset.name << count;
        ASSERT_TRUE(std::ranges::all_of(score.metrics.values, is_share)) << ruleset.name << count;
      }
    }
  }
}

TEST(Classic, RoundingTwoAtATimeChangesNoBit) {
  Random random(4);
  for (int round = 0; round < 20'000; ++round) {
    const int reach = random.Pick(std::array{100, 100'000, 1'000'000'000});
    const double tie = (random.Between(-reach, reach) + 0.5) / 1e4;
    const double exact_tie = random.Between(-reach, reach) / 32.0;
    for (const double x : {tie, std::nextafter(tie, 0.0), exact_tie, random.Uniform(-6, 6)}) {
      const classic::Pair both = {x, -x};
      for (const bool rare : {false, true}) {
        const auto rounded = rare ? classic::Rounded<true>(both) : classic::Rounded<false>(both);
        ASSERT_EQ(rounded[0], Round<4>(x)) << x;
        ASSERT_EQ(rounded[1], Round<4>(-x)) << x;
      }
    }
  }
}

}  // namespace
}  // namespace layoutenv
