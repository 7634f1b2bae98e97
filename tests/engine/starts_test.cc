#include "engine/starts.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "common/core/statistics.h"
#include "dataset/generator/generator.h"
#include "engine/simulation.h"
#include "tests/support/results.h"

namespace layoutenv {
namespace {

Layout Copies(Box box) { return {.elements = std::vector<Element>(4000, {"a", "", box})}; }

std::vector<double> Each(const Layout& layout, double Box::* field) {
  std::vector<double> values;
  values.reserve(layout.elements.size());
  for (const Element& element : layout.elements) values.push_back(element.box.*field);
  return values;
}

Result<Layout> Generated(std::uint64_t seed) {
  return GenerateLayout(Generator::kV1, Split::kTrain, seed, 3, 4);
}

TEST(Perturb, UniformNoiseFillsItsRangeAndKeepsSizes) {
  const Layout design = Copies({0.5, 0.5, 0.2, 0.1});
  const Layout start = Perturb(design, {0.1}, 1);
  for (const auto centre : {&Box::cx, &Box::cy}) {
    for (const double share : {0.0, 0.25, 0.5, 1.0}) {
      EXPECT_NEAR(Quantile(Each(start, centre), share), 0.4 + 0.2 * share, 0.005);
    }
  }
  EXPECT_NE(Each(start, &Box::cx), Each(start, &Box::cy));
  EXPECT_EQ(Each(start, &Box::w), Each(design, &Box::w));
  EXPECT_EQ(Each(start, &Box::h), Each(design, &Box::h));
}

TEST(Perturb, GaussianNoiseHasItsDeviationInPlaceAndSize) {
  const Layout start = Perturb(Copies({0.5, 0.5, 0.5, 0.5}), {0.05, NoiseKind::kGaussian}, 1);
  for (const auto field : {&Box::cx, &Box::cy, &Box::w, &Box::h}) {
    EXPECT_NEAR(Quantile(Each(start, field), 0.1587), 0.45, 0.005);
    EXPECT_NEAR(Quantile(Each(start, field), 0.9772), 0.6, 0.008);
  }
}

TEST(Perturb, CentresStayOnTheCanvasAndBoxesKeepAnArea) {
  const Layout start = Perturb(Copies({0, 1, 0.02, 0.99}), {0.5, NoiseKind::kGaussian}, 1);
  EXPECT_EQ(std::ranges::min(Each(start, &Box::cx)), 0);
  EXPECT_EQ(std::ranges::max(Each(start, &Box::cy)), 1);
  EXPECT_EQ(std::ranges::min(Each(start, &Box::w)), 0.01);
  EXPECT_EQ(std::ranges::max(Each(start, &Box::h)), 1);
}

TEST(Perturb, NoNoiseLeavesEvenACentreOffTheCanvas) {
  const Layout design = Copies({1.2, 0.5, 0.2, 0.1});
  EXPECT_EQ(Perturb(design, {}, 1), design);
}

TEST(DrawStart, RestoringTheDesignSolvesTheTask) {
  const Task& easy = kTasks[0];
  int redrawn = 0;
  for (int seed = 0; seed < 300; ++seed) {
    const Start drawn = Must(DrawStart(Generated, easy, {easy.noise}, seed));
    EXPECT_EQ(drawn.design, Must(Generated(drawn.design_seed)));
    EXPECT_EQ(drawn.start, Perturb(drawn.design, {easy.noise}, drawn.design_seed));
    EXPECT_EQ(drawn.redraws == 0, std::cmp_equal(drawn.design_seed, seed));
    Simulation simulation(Rules(StandardV1Ruleset()), {drawn.start, {easy.noise}}, 1);
    simulation.Restore(drawn.design.Boxes(), 0, Ending::kNone);
    EXPECT_GE(simulation.q_delta(), easy.threshold) << "seed " << seed;
    redrawn += drawn.redraws > 0;
  }
  EXPECT_GT(redrawn, 0);
}

TEST(DrawStart, OnlyATasksOwnNoiseIsDrawnAgain) {
  for (int seed = 0; seed < 50; ++seed) {
    EXPECT_EQ(Must(DrawStart(Generated, kCustomTask, {0.001}, seed)).redraws, 0);
    EXPECT_EQ(Must(DrawStart(Generated, kTasks[0], {0.001}, seed)).redraws, 0);
    EXPECT_EQ(Must(DrawStart(Generated, kTasks[0], {0.05, NoiseKind::kGaussian}, seed)).redraws, 0);
  }
}

TEST(DrawStart, AHopelessDatasetStillGivesAStart) {
  Layout far_out = {.elements = {{"a", "", {5, 5, 0.1, 0.1}}}};
  const Start drawn = Must(DrawStart([&](std::uint64_t) { return far_out; }, kTasks[0], {0.05}, 1));
  EXPECT_EQ(drawn.design, far_out);
  EXPECT_EQ(drawn.redraws, 7);
}

TEST(DrawStart, PassesOnTheDatasetsError) {
  const auto fail = [](std::uint64_t) -> Result<Layout> { return BadRequest("no layouts"); };
  EXPECT_EQ(Outcome(DrawStart(fail, kTasks[0], {0.05}, 1)), "bad_request: no layouts");
}

}  // namespace
}  // namespace layoutenv
