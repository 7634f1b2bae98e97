#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "common/core/random.h"
#include "dataset/saliency/tiles.h"

namespace layoutenv::saliency {
namespace {

Plane PlaneOf(int width, int height, auto value_at) {
  Plane plane{width, height};
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) plane.values.push_back(value_at(x, y));
  }
  return plane;
}

float FromLevel(int level) { return static_cast<float>(level) / 255; }

// A broad bell, which leaves no part of a poster flat.
Plane SmoothLevels(int width, int height) {
  return PlaneOf(width, height, [&](int x, int y) {
    const double distance = std::hypot(1.0 * x / width - 0.4, 1.0 * y / height - 0.6);
    return FromLevel(static_cast<int>(255 * std::exp(-8 * distance * distance)));
  });
}

void ExpectTheTablesBits(const Plane& plane, const Tiles& tiles, int stride = 1) {
  const SaliencyMap map(plane.width, plane.height, plane.values);
  const Plane unpacked = tiles.Unpack();
  const SaliencyMap again(unpacked.width, unpacked.height, unpacked.values);
  for (int y = plane.height; y >= 0; y -= stride) {
    for (int x = plane.width; x >= 0; x -= stride) {
      ASSERT_EQ(tiles.Corner(x, y), map.Sum(0, 0, x, y))
          << x << ", " << y << " of " << plane.width << " by " << plane.height;
      ASSERT_EQ(again.Sum(0, 0, x, y), map.Sum(0, 0, x, y));
    }
  }
}

TEST(SaliencyTiles, GiveEveryEntryOfTheTableBitForBit) {
  Random random(1);
  const auto level = [&](int, int) { return FromLevel(random.Between(0, 255)); };
  const auto extreme = [&](int, int) { return FromLevel(random.Chance(0.5) ? 255 : 0); };
  const auto rounded = [&](int, int) {
    constexpr std::array kUncounted = {-1.F, std::numeric_limits<float>::infinity(),
                                       std::numeric_limits<float>::quiet_NaN()};
    if (random.Chance(0.05)) return random.Pick(kUncounted);
    return static_cast<float>(std::ldexp(random.Uniform(), random.Between(-60, 4)));
  };
  for (const auto& [width, height] :
       {std::pair{1, 1}, {1, 130}, {130, 1}, {31, 33}, {63, 65}, {64, 128}, {129, 70}}) {
    for (const Plane& plane : {PlaneOf(width, height, level), PlaneOf(width, height, extreme),
                               PlaneOf(width, height, rounded), SmoothLevels(width, height)}) {
      ExpectTheTablesBits(plane, Tiles(plane));
    }
  }
}

TEST(SaliencyTiles, AreExactOnBothSidesOfTheSizeAtWhichSumsOfLevelsGetRounded) {
  Random random(2);
  for (const int height : {2048, 2200}) {
    const Plane plane =
        PlaneOf(2048, height, [&](int, int) { return FromLevel(random.Chance(0.001) ? 1 : 255); });
    ExpectTheTablesBits(plane, Tiles(plane), 97);
  }
}

TEST(SaliencyTiles, HoldASmoothPosterInLessThanItsShareOfTheDefaultCache) {
  EXPECT_LT(Tiles(SmoothLevels(513, 750)).bytes(), 110 << 10);
}

TEST(SaliencyTiles, CanBeReadFromElsewhere) {
  Random random(3);
  const auto any = [&](int, int) { return static_cast<float>(random.Uniform()); };
  for (const Plane& plane : {SmoothLevels(100, 70), PlaneOf(100, 70, any)}) {
    Tiles tiles(plane);
    tiles.ReadFrom([copy = tiles.data()](std::size_t offset, std::span<char> part) {
      ASSERT_EQ(copy.copy(part.data(), part.size(), offset), part.size());
    });
    EXPECT_LT(tiles.bytes(), 150);
    ExpectTheTablesBits(plane, tiles);
  }
}

TEST(SaliencyTilesDeathTest, GiveNoSumsFromTilesThatWereLost) {
  Tiles tiles(SmoothLevels(100, 70));
  tiles.ReadFrom([](std::size_t, std::span<char> part) { std::ranges::fill(part, '\0'); });
  EXPECT_DEATH(tiles.Corner(50, 50), "Checksum");
}

}  // namespace
}  // namespace layoutenv::saliency
