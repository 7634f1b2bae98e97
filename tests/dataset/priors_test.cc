#include "dataset/priors.h"

#include <gmock/gmock.h>

#include <cmath>

#include "tests/support/results.h"

namespace layoutenv {
namespace {

Layout WithOne(std::string type, double cx, double cy) {
  return {"", 1, 1, {{std::move(type), "", {cx, cy, 0.2, 0.1}}}};
}

// Titles that lie along a diagonal.
Priors DiagonalPriors() {
  PriorFitter fitter;
  for (const double place : {0.3, 0.5, 0.7}) fitter.Add(WithOne("Title", place, place));
  fitter.Add(WithOne("Rare", 0.5, 0.5));
  return fitter.Finish(2);
}

TEST(PriorsTest, FitsMeanAndCovarianceOfTypesThatAreCommonEnough) {
  const Priors priors = DiagonalPriors();
  EXPECT_EQ(priors.layouts, 4);
  ASSERT_EQ(priors.types.size(), 1);
  const TypePrior& title = priors.types.at("Title");
  EXPECT_EQ(title.count, 3);
  EXPECT_THAT(title.mean,
              testing::Pointwise(testing::DoubleNear(1e-12), Features{0.5, 0.5, 0.2, 0.1, 0}));
  EXPECT_NEAR(title.covariance[0][0], 0.04 + PriorFitter::kRidge, 1e-12);
  EXPECT_NEAR(title.covariance[0][1], 0.04, 1e-12);
  EXPECT_EQ(title.covariance[4][4], PriorFitter::kRidge);
}

TEST(PriorsTest, PlausibilityFollowsTheCorrelation) {
  const PriorScorer scorer = Must(PriorScorer::Create(DiagonalPriors()));
  const auto expected = [](double variance) { return std::exp(-std::sqrt(0.02 / variance) / 2); };
  EXPECT_NEAR(*scorer.Plausibility(WithOne("Title", 0.5, 0.5)), 1, 1e-9);
  EXPECT_NEAR(*scorer.Plausibility(WithOne("Title", 0.6, 0.6)),
              expected(0.08 + PriorFitter::kRidge), 1e-9);
  EXPECT_NEAR(*scorer.Plausibility(WithOne("Title", 0.6, 0.4)), expected(PriorFitter::kRidge),
              1e-9);
  EXPECT_FALSE(scorer.Plausibility(WithOne("Rare", 0.5, 0.5)));
}

TEST(PriorsTest, RefusesAMatrixThatIsNoCovariance) {
  Priors priors = DiagonalPriors();
  FeatureMatrix& covariance = priors.types.at("Title").covariance;
  covariance[0][1] = 1;
  EXPECT_EQ(Outcome(PriorScorer::Create(priors)),
            "bad_request: types.Title.covariance: is not symmetric");
  covariance[1][0] = 1;
  EXPECT_THAT(Outcome(PriorScorer::Create(priors)), testing::HasSubstr("not positive definite"));
}

}  // namespace
}  // namespace layoutenv
