#include "dataset/published_metrics.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace layoutenv {
namespace {

using enum Published;

Element Placed(std::string type, double x1, double y1, double x2, double y2) {
  return {std::move(type), "", Box::FromCorners(x1, y1, x2, y2)};
}

Layout LayoutOf(std::vector<Element> elements) { return {"", 100, 100, std::move(elements)}; }

TEST(PublishedMetricsTest, EachVariantFollowsItsOwnFormula) {
  // The first two share 0.06 of their areas 0.2 and 0.24, and their tops are 0.1 apart. The third
  // is too small to be valid, and its top is 0.02 from the first's.
  const Layout layout =
      LayoutOf({Placed("text", 0, 0.1, 0.5, 0.5), Placed("logo", 0.3, 0.2, 0.7, 0.8),
                Placed("text", 0.95, 0.08, 0.96, 0.09)});
  const PublishedMetrics metrics = MeasurePublished({layout, 1});
  const double iou = 0.06 / 0.38;
  EXPECT_NEAR(*metrics[kValidity], 2.0 / 4, 1e-12);
  EXPECT_NEAR(*metrics[kAlignmentLayoutGan], -(2 * std::log(0.98) + std::log(0.9)) / 3, 1e-12);
  EXPECT_NEAR(*metrics[kAlignmentRalf], -std::log10(0.9), 1e-12);
  EXPECT_NEAR(*metrics[kAlignmentPku], -2 * std::log10(0.9), 1e-12);
  EXPECT_NEAR(*metrics[kOverlapLayoutGan], (0.06 / 0.2 + 0.06 / 0.24) / 3, 1e-12);
  EXPECT_NEAR(*metrics[kOverlayPku], iou / 2, 1e-12);
  EXPECT_NEAR(*metrics[kOverlayRalf], iou, 1e-12);
  for (const Published absent : {kUnderlayLoose, kOcclusionPku, kUtilityPku, kUnreadabilityRalf}) {
    EXPECT_FALSE(metrics[absent]);
  }
}

TEST(PublishedMetricsTest, OnlyRalfClipsBeforeAligning) {
  const Layout layout =
      LayoutOf({Placed("a", -0.1, 0.1, 0.3, 0.2), Placed("b", -0.3, 0.6, 0.9, 0.7)});
  const PublishedMetrics metrics = MeasurePublished({layout});
  EXPECT_NEAR(*metrics[kAlignmentRalf], 0, 1e-12);
  EXPECT_NEAR(*metrics[kAlignmentLayoutGan], -std::log(0.8), 1e-12);
}

TEST(PublishedMetricsTest, RalfKeepsTheAreaAndTheCentreThatLieOffTheCanvas) {
  // Clipped, the first would be too small to count, and its centre would be 0.001 from the other's.
  const Layout layout =
      LayoutOf({Placed("a", 0.99, 0.1, 1.19, 0.15), Placed("b", 0.992, 0.5, 0.996, 0.9)});
  EXPECT_NEAR(*MeasurePublished({layout})[kAlignmentRalf], -std::log10(0.998), 1e-12);
}

TEST(PublishedMetricsTest, PkuTruncatesEdgesToPixelsAndRalfRoundsThem) {
  const SaliencyMap map(4, 1, std::vector<float>{0, 1, 0.5, 0});
  const Layout wide = LayoutOf({Placed("text", 0.45, 0, 0.95, 1)});
  EXPECT_NEAR(*MeasurePublished({wide, 0, &map})[kOcclusionPku], 0.75, 1e-12);

  // The edge shows in the columns 3 and 4. The text's sides round to 4 and 8.
  Bitmap background = Bitmap::Filled({8, 3}, 0xFF000000);
  for (int y = 0; y < 3; ++y) std::ranges::fill(background.Row(y).subspan(4), 0xFF808080);
  EXPECT_NEAR(*MeasurePublished({wide, 0, nullptr, &background})[kUnreadabilityRalf], 0.25, 1e-12);
}

TEST(PublishedMetricsTest, PkusStrictUnderlayMissesTheRightEdge) {
  const Layout layout =
      LayoutOf({Placed("Underlay", 0.1, 0.1, 0.5, 0.3), Placed("text", 0.2, 0.1, 0.6, 0.3),
                Placed("underlay", 0.1, 0.6, 0.7, 0.9), Placed("text", 0.1, 0.7, 0.7, 0.9)});
  const PublishedMetrics metrics = MeasurePublished({layout});
  EXPECT_NEAR(*metrics[kUnderlayLoose], (0.75 + 1) / 2, 1e-12);
  EXPECT_EQ(metrics[kUnderlayStrict], 0.5);
  EXPECT_EQ(metrics[kUnderlayStrictPku], 1);
  EXPECT_EQ(metrics[kOverlayPku], 0);
}

TEST(PublishedMetricsTest, ContentMetricsLookUnderTheBoxes) {
  const Layout layout =
      LayoutOf({Placed("text", 0.25, 0, 1, 1), Placed("underlay", 0.75, 0, 1, 1)});
  const SaliencyMap map(4, 1, std::vector<float>{0, 1, 0.5, 0});
  const PublishedMetrics seen = MeasurePublished({layout, 0, &map});
  EXPECT_NEAR(*seen[kOcclusionPku], 1.5 / 3, 1e-12);
  EXPECT_NEAR(*seen[kUtilityPku], 1.5 / 2.5, 1e-12);

  // One edge, which shows in two of the four columns of bare text.
  Bitmap background = Bitmap::Filled({8, 3}, 0xFF000000);
  for (int y = 0; y < 3; ++y) std::ranges::fill(background.Row(y).subspan(4), 0xFF808080);
  EXPECT_NEAR(*MeasurePublished({layout, 0, nullptr, &background})[kUnreadabilityRalf], 0.5, 1e-12);
}

TEST(PublishedMetricsTest, MeansLeaveOutWhatThePapersDo) {
  const Layout single = LayoutOf({Placed("text", 0, 0, 0.01, 0.01)});
  const Layout twins = LayoutOf(std::vector(3, Placed("text", 0, 0, 1, 1)));
  PublishedMeans sums;
  sums.Add(MeasurePublished({single}), 1);
  sums.Add(MeasurePublished({twins}), 3);
  const PublishedMetrics means = sums.Means();
  EXPECT_EQ(means[kValidity], 0.75);
  EXPECT_EQ(means[kOverlayPku], 0.5);
  EXPECT_EQ(means[kOverlayRalf], 1);
  EXPECT_EQ(sums.Layouts(kOverlayRalf), 1);
  EXPECT_EQ(means[kAlignmentPku], 0);
  EXPECT_FALSE(means[kUnderlayStrict]);
}

}  // namespace
}  // namespace layoutenv
