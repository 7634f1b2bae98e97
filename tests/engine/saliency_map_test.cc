#include "engine/saliency_map.h"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "common/core/random.h"

namespace layoutenv {
namespace {

// Occlusion the slow way: paint each box into a mask, then add up the pixels.
double MaskedShare(int width, int height, const std::vector<float>& values,
                   const std::vector<Box>& boxes) {
  std::vector<bool> mask(values.size());
  const auto edge = [](double x) { return std::clamp<double>(static_cast<float>(x), 0, 1); };
  for (const Box& box : boxes) {
    if (edge(box.right()) <= edge(box.left()) || edge(box.bottom()) <= edge(box.top())) continue;
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        if (x >= std::floor(edge(box.left()) * width) && x < std::ceil(edge(box.right()) * width) &&
            y >= std::floor(edge(box.top()) * height) && y < std::ceil(edge(box.bottom()) * height))
          mask[y * width + x] = true;
      }
    }
  }
  double covered = 0;
  double total = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    total += values[i];
    if (mask[i]) covered += values[i];
  }
  return covered / total;
}

TEST(SaliencyMap, EqualsAPixelMask) {
  Random random(1);
  for (int round = 0; round < 400; ++round) {
    const int width = random.Between(1, 30);
    const int height = random.Between(1, 30);
    std::vector<float> values(static_cast<std::size_t>(width) * height);
    for (float& value : values) value = static_cast<float>(random.Uniform(0.01, 1));
    // Half of the rounds lie on a grid, so that edges coincide.
    const auto draw = [&](double low, double high) {
      const double value = random.Uniform(low, high);
      return round % 2 == 0 ? value : std::ceil(value * 10) / 10;
    };
    std::vector<Box> boxes(random.Between(1, 12));
    for (Box& box : boxes)
      box = {draw(-0.2, 1.2), draw(-0.2, 1.2), draw(0.01, 0.6), draw(0.01, 0.6)};
    ASSERT_NEAR(SaliencyMap(width, height, values).CoveredShare(boxes),
                MaskedShare(width, height, values, boxes), 1e-12)
        << "round " << round;
  }
}

TEST(SaliencyMap, CountsNegativeAndNonFiniteValuesAsZero) {
  const std::vector<float> values = {1, -5, std::nanf(""), std::numeric_limits<float>::infinity()};
  EXPECT_EQ(SaliencyMap(2, 2, values).total(), 1);
}

TEST(SaliencyMap, WithoutSaliencyNothingIsCovered) {
  EXPECT_EQ(SaliencyMap(2, 1, std::vector<float>(2)).CoveredShare({&kCanvas, 1}), 0);
}

}  // namespace
}  // namespace layoutenv
