#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>

#include "common/core/hash.h"
#include "common/core/numeric.h"
#include "common/core/random.h"
#include "common/core/shard.h"
#include "common/core/statistics.h"

namespace layoutenv {
namespace {

TEST(Round, AgreesWithCorrectlyRoundedPrinting) {
  for (int i = -20000; i <= 20000; ++i) {
    const double near_a_tie = i * 0.00005;
    ASSERT_EQ(Round<4>(near_a_tie), std::stod(fmt::format("{:.4f}", near_a_tie))) << i;
  }
  EXPECT_EQ(Round<2>(0.125), 0.12);
  EXPECT_EQ(Round<2>(2.675), 2.67);
  EXPECT_FALSE(std::signbit(Round<3>(-0.0001)));
}

TEST(PortableFunctions, AgreeWithTheCLibrary) {
  Random random(1);
  for (int i = 0; i < 10000; ++i) {
    const double x = random.Uniform(-30, 30);
    ASSERT_NEAR(Exp(x) / std::exp(x), 1, 1e-14) << x;
    ASSERT_NEAR(Log(std::exp(x)), std::log(std::exp(x)), 1e-14 * std::max(1.0, std::abs(x))) << x;
    ASSERT_NEAR(Tanh(x), std::tanh(x), 1e-14) << x;
  }
  EXPECT_EQ(Exp(0), 1);
  EXPECT_EQ(Exp(-1e9), 0);
}

// Stores and tasks depend on these. The values are the algorithms' own, computed independently.
TEST(FixedForGood, HashesAndRandomSequences) {
  EXPECT_EQ(StableHash(""), 0x1E924B9D737700D7U);
  EXPECT_EQ(Hex(ContentHash("abc")), "cf4ab791c62b8d2b2109c90275287816");
  EXPECT_EQ(Random(0).Next(), 0xE220A8397B1DCDAFU);
  EXPECT_EQ(ShardHash("a:1"), StableHash("a"));
}

TEST(Random, NormalHasUnitDeviation) {
  Random random(2);
  std::vector<double> values(20000);
  for (double& value : values) value = random.Normal();
  EXPECT_NEAR(Mean(values), 0, 0.02);
  EXPECT_NEAR(Quantile(values, 0.8413), 1, 0.03);
}

TEST(Statistics, MatchTheTables) {
  const Estimate share = EstimateShare(8, 10);
  EXPECT_NEAR(share.low, 0.4902, 1e-4);
  EXPECT_NEAR(share.high, 0.9433, 1e-4);
  RunningMean few;
  for (const double value : {1.0, 2.0, 3.0}) few.Add(value);
  EXPECT_NEAR(few.estimate().high, 2 + 4.303 / std::sqrt(3), 1e-3);
  RunningMean many;
  for (int i = 0; i < 21; ++i) many.Add(i == 0 ? 21 : 0);
  EXPECT_NEAR(many.estimate().high, 1 + 2.086, 1e-3);
}

}  // namespace
}  // namespace layoutenv
