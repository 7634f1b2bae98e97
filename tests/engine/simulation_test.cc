// Properties that every ruleset has, under random play.
#include "engine/simulation.h"

#include <gmock/gmock.h>

#include <cmath>

#include "common/core/random.h"
#include "engine/grade.h"
#include "engine/observation.h"
#include "engine/rules/discrete_actions.h"
#include "tests/support/feedback.h"

namespace layoutenv {
namespace {

Scene AnyScene(const Ruleset& ruleset, Random& random) {
  constexpr std::array kTypes = {"Title", "Bodytext", "Website", "underlay", "anything"};
  Scene scene{{"", random.Uniform(200, 2000), random.Uniform(200, 2000)},
              {random.Chance(0.5) * 0.1}};
  for (int left = random.Between(1, 8); left > 0; --left) {
    scene.start.elements.push_back({random.Pick(kTypes),
                                    "",
                                    {random.Uniform(-0.1, 1.1), random.Uniform(-0.1, 1.1),
                                     random.Uniform(0.002, 0.7), random.Uniform(0.002, 0.4)},
                                    random.Uniform(0, 0.1)});
  }
  if (random.Chance(0.5)) {
    std::vector<float> values(63);
    for (float& value : values) value = static_cast<float>(random.Uniform());
    scene.saliency = std::make_shared<SaliencyMap>(7, 9, values);
  }
  scene.brief = ruleset.BriefOf(scene, scene.start.Boxes());
  return scene;
}

class EveryRuleset : public testing::TestWithParam<std::reference_wrapper<const Ruleset>> {};

TEST_P(EveryRuleset, RewardsSumToTheFormula) {
  Random random(1);
  for (int round = 0; round < 300; ++round) {
    Rules rules(GetParam().get());
    rules.terminal_bonus = round % 3 != 0;
    Simulation simulation(rules, AnyScene(GetParam(), random), random.Between(1, 40));
    double sum = 0;
    int invalid = 0;
    while (!simulation.done()) {
      const int index = random.Between(-3, simulation.action_count() + 3);
      const Transition paid = simulation.Step(Action::FromFlat(index));
      ASSERT_EQ(paid.action_error.empty(), index >= 0 && index < simulation.action_count());
      ASSERT_EQ(simulation.ending() == Ending::kTerminated, index == 0);
      const double squashed = (std::tanh(paid.raw_reward / 5) + 1) / 2;
      ASSERT_NEAR(paid.reward, GetParam().get().name == "classic-v1" ? squashed : paid.raw_reward,
                  0.00005001);
      for (const double value : simulation.score().metrics.values) {
        ASSERT_TRUE(value >= 0 && value <= 1 && !std::signbit(value)) << value;
      }
      sum += paid.raw_reward;
      invalid += !paid.action_error.empty();
    }
    const Ruleset& ruleset = GetParam();
    const bool earns_bonus =
        ruleset.has_brief() ? simulation.scorer().Defects(simulation.boxes(), 1).empty()
                            : simulation.q_delta() >= (ruleset.name == "classic-v1" ? 0.15 : 0.05);
    const double bonus = earns_bonus ? 5 : -1;
    ASSERT_NEAR(sum,
                10 * simulation.q_delta() - 0.05 * simulation.step() - 0.5 * invalid +
                    (rules.terminal_bonus ? bonus : 0),
                1e-9);
    ASSERT_LE(simulation.step(), simulation.max_steps());
  }
}

TEST_P(EveryRuleset, LookaheadEqualsStepping) {
  Random random(2);
  for (int round = 0; round < 40; ++round) {
    Simulation simulation(Rules(GetParam().get()), AnyScene(GetParam(), random), 100);
    for (int i = 0; i < round; ++i)
      simulation.Step(random.Between(1, simulation.action_count() - 1));
    const std::vector<double> quality = simulation.Lookahead();
    for (int index = 0; index < simulation.action_count(); ++index) {
      Simulation copy = simulation;
      copy.Step(index);
      ASSERT_EQ(quality[index], copy.quality()) << "round " << round << ", action " << index;
    }
  }
}

TEST_P(EveryRuleset, QualityIsTheWeightedSumOfTheMetricsTimesTheScenesScale) {
  Random random(3);
  for (int round = 0; round < 100; ++round) {
    const Scene scene = AnyScene(GetParam(), random);
    Rules rules(GetParam().get());
    rules.weights = {{0, 0, 0, 1e6, 1e6, 1e6}};
    const Score reference = Simulation(rules, scene, 1).score();
    if (reference.quality == 0) continue;
    const double scale = reference.quality / WeightedSum(reference.metrics, rules.weights);
    for (double& weight : rules.weights.values) weight = random.Uniform(0, 3);
    const Score score = Simulation(rules, scene, 1).score();
    ASSERT_GT(scale, 0);
    ASSERT_NEAR(score.quality, scale * WeightedSum(score.metrics, rules.weights), 0.0001);
  }
}

TEST_P(EveryRuleset, FeedbackBlamesTheElementOffTheCanvas) {
  const Layout layout{
      "", 1, 1, {{"Title", "", {0.5, 0.2, 0.6, 0.1}}, {"Logo\n", "a name", {0.5, 1.3, 0.6, 0.1}}}};
  Rules rules(GetParam().get());
  rules.weights[Metric::kBoundary] = 100;
  Simulation simulation(rules, rules.ruleset->SceneOf(layout, {}, nullptr, {}), 9);
  const LastStep last{{1, "MOVE", "UP", "SMALL"}, simulation.quality()};
  simulation.Step(last.action);
  if (rules.ruleset->has_brief()) {
    EXPECT_THAT(
        Feedback(simulation, &last),
        testing::HasSubstr("The worst defects: Move element 1 up by 0.362: its bottom margin"));
    return;
  }
  EXPECT_THAT(Feedback(simulation, &last),
              testing::AllOf(testing::StartsWith("MOVE 1 UP SMALL "),
                             testing::HasSubstr("The worst metric is boundary at "),
                             testing::EndsWith(R"(Look at element 1 (Logo\x0a).)")));
}

TEST_P(EveryRuleset, FeedbackReusesABufferButNotItsText) {
  const Simulation simulation(Rules(GetParam().get()), {{"", 1, 1, {{"Title", "", kCanvas}}}}, 9);
  Observation observation;
  const void* memory = observation.text_feedback.emplace(1000, 'x').data();
  Observe({simulation}, {}, observation);
  EXPECT_EQ(observation.text_feedback, Feedback(simulation, nullptr));
  EXPECT_EQ(observation.text_feedback.value().data(), memory);
}

INSTANTIATE_TEST_SUITE_P(, EveryRuleset, testing::ValuesIn(Rulesets().begin(), Rulesets().end()),
                         [](const auto& test) {
                           std::string name(test.param.get().name);
                           std::erase(name, '-');
                           return name;
                         });

TEST(Grade, ComparesUnroundedAndClampsTheScore) {
  const auto grade = [](double initial, double final) {
    EpisodeSummary summary{.initial_quality = initial, .final_quality = final};
    summary.SetGrade(StandardV1Ruleset(), 0.1);
    return summary;
  };
  EXPECT_TRUE(grade(0, 0.1).success);
  EXPECT_FALSE(grade(0, 0.09999999).success);
  EXPECT_EQ(grade(1, 2).score, 0.75);
  EXPECT_EQ(grade(0, 9).score, 0.95);
  EXPECT_EQ(grade(9, 0).score, 0.05);
}

}  // namespace
}  // namespace layoutenv
