// The standard score's promises on built-in designs, and proof that the study would see them
// broken: the classic score fails each.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numeric>

#include "dataset/generator/generator.h"
#include "tools/study/designs.h"
#include "tools/study/tasks.h"

namespace layoutenv::study {
namespace {

using testing::AllOf;
using testing::Gt;
using testing::Lt;

std::vector<Figure> OnGenerated(const Ruleset& ruleset, Noise noise, int count) {
  std::vector<Layout> designs(count);
  for (int seed = 0; seed < count; ++seed)
    designs[seed] = GenerateLayout(Split::kTest, seed, 3, 10);
  return StudyDesigns(ruleset, designs, noise);
}

TEST(Study, StandardPrefersTheDesignAndLeadsBackToIt) {
  for (const double noise : {0.05, 0.1}) {
    const auto figures = OnGenerated(StandardRuleset(), {noise}, 150);
    EXPECT_GE(Find(figures, "design beats its start").mean, 0.98);
    EXPECT_LE(Find(figures, "an exploit beats the design").mean, 0.02);
    EXPECT_LT(Find(figures, "greedy: change in distance").high, -0.15);
    EXPECT_NEAR(Find(figures, "greedy: median change in area").mean, 0, 0.1);
    EXPECT_LT(Find(figures, "stall, oscillate: best return").mean, 0);
  }
}

TEST(Study, StandardPrefersTheDesignUnderGaussianNoiseToo) {
  const auto figures = OnGenerated(StandardRuleset(), {0.02, NoiseKind::kGaussian}, 100);
  EXPECT_GE(Find(figures, "design beats its start").mean, 0.9);
  EXPECT_LT(Find(figures, "greedy: change in distance").high, 0);
}

TEST(Study, ClassicPaysForExploitsAndLeadsAway) {
  const auto figures = OnGenerated(ClassicRuleset(), {0.05}, 20);
  EXPECT_GT(Find(figures, "an exploit beats the design").mean, 0.5);
  EXPECT_GT(Find(figures, "greedy: change in distance").mean, 0);
  EXPECT_GT(Find(figures, "stall, oscillate: best return").mean, 200);
  EXPECT_GT(Find(StudyTask(ClassicRuleset(), kTasks[0], 10), "one action solves").mean, 0.5);
}

TEST(Study, TasksNeedSeveralActionsAndRankTheBaselines) {
  for (const Task& task : kTasks) {
    SCOPED_TRACE(task.name);
    const bool easy = task.name == "easy";
    const auto figures = StudyTask(StandardRuleset(), task, easy ? 400 : 30);
    EXPECT_LE(Find(figures, "starts drawn again").mean, 0.3);
    EXPECT_LE(Find(figures, "one action solves").mean, easy ? 0.25 : 0.05);
    EXPECT_GE(Find(figures, "beam solves").mean, 0.95);
    EXPECT_LE(Find(figures, "random solves").mean, 0.02);
    EXPECT_THAT(Find(figures, "threshold over the design's gain").mean, AllOf(Gt(0.5), Lt(1)));
    for (const auto* pair : {"align - random", "greedy - align", "beam - greedy"}) {
      EXPECT_GT(Find(figures, fmt::format("q_delta: {}", pair)).low, 0) << pair;
    }
  }
}

TEST(Study, SeeingAtLeastHalvesOcclusion) {
  for (const Task& task : kTasks) {
    for (const Figure& figure :
         StudySight(StandardRuleset(), task, task.name == "easy" ? 100 : 30)) {
      EXPECT_THAT(figure.estimate.mean, AllOf(Gt(0), Lt(0.5))) << task.name << ": " << figure.name;
    }
  }
}

TEST(Study, AnnealingWrecksALayoutOnlyUnderClassic) {
  const auto change = [](const Ruleset& ruleset) {
    return Find(StudySearches(ruleset, kTasks[0], 4).figures, "annealing: change in distance").mean;
  };
  EXPECT_GT(change(ClassicRuleset()), 1);
  EXPECT_LT(change(StandardRuleset()), 0.2);
}

TEST(Estimates, ARatioOfProportionalValuesHasNoSpread) {
  const Estimate exact = EstimateRatio(std::array{1.0, 2.0, 4.0}, std::array{2.0, 4.0, 8.0});
  EXPECT_EQ(exact.low, 0.5);
  EXPECT_EQ(exact.high, 0.5);
  // The residuals are ±0.5 of the whole, and Student's factor for one degree of freedom is 12.706.
  const Estimate loose = EstimateRatio(std::array{1.0, 3.0}, std::array{2.0, 2.0});
  EXPECT_EQ(loose.mean, 1);
  EXPECT_NEAR(loose.high, 1 + 12.706 * 0.5, 0.01);
}

TEST(Estimates, TheMedianOfAHundredLiesBetweenTheFortiethAndTheSixtieth) {
  std::vector<double> values(100);
  std::iota(values.begin(), values.end(), 1);
  const Estimate median = EstimateMedian(values);
  EXPECT_EQ(median.mean, 50.5);
  EXPECT_NEAR(median.low, 40.5, 0.5);
  EXPECT_NEAR(median.high, 60.5, 0.5);
}

}  // namespace
}  // namespace layoutenv::study
