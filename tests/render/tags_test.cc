#include "render/tags.h"

#include <gtest/gtest.h>

#include <cmath>

#include "common/core/random.h"

namespace layoutenv::image {
namespace {

void ExpectApartAndInside(const std::vector<Rect>& tags, PixelSize picture) {
  for (std::size_t i = 0; i < tags.size(); ++i) {
    const Rect& tag = tags[i];
    ASSERT_TRUE(tag.x >= 0 && tag.y >= 0 && tag.right() <= picture.width &&
                tag.bottom() <= picture.height)
        << i;
    ASSERT_TRUE(tag.h >= kSmallestTag && tag.x == std::floor(tag.x) && tag.y == std::floor(tag.y));
    for (std::size_t j = 0; j < i; ++j)
      ASSERT_FALSE(tag.Inset(-1).Overlaps(tags[j])) << i << ' ' << j;
  }
}

TEST(PlaceTags, NeverHideEachOtherWhereverTheBoxesAre) {
  Random random(11);
  for (int round = 0; round < 400; ++round) {
    const int side = random.Pick(std::array{64, 100, 160, 224, 512, 2048});
    const PixelSize picture = FitSize(1, random.Uniform(0.5, 2), side);
    // From one pile, through the canvas, to far outside it.
    const double spread = side * random.Pick(std::array{0.0, 0.05, 0.5, 4.0});
    const Point middle = {side * random.Uniform(-0.2, 1.2), side * random.Uniform(-0.2, 1.2)};
    std::vector<Rect> boxes(random.Between(1, 20));
    for (Rect& box : boxes) {
      box = {std::round(middle.x + spread * random.Uniform(-1, 1)),
             std::round(middle.y + spread * random.Uniform(-1, 1)),
             1.0 * random.Between(1, side / 2), 1.0 * random.Between(1, side / 4)};
    }
    const std::vector<Rect> tags = PlaceTags(boxes, picture);
    ASSERT_EQ(tags.size(), boxes.size()) << round;
    ExpectApartAndInside(tags, picture);
  }
}

TEST(PlaceTags, TheMostElementsAllGetOneAtTheUsualSizes) {
  const std::vector<Rect> pile(256, {60, 60, 20, 20});
  for (const PixelSize picture : {PixelSize{224, 224}, {288, 512}, {2048, 2048}}) {
    const std::vector<Rect> tags = PlaceTags(pile, picture);
    EXPECT_EQ(tags.size(), pile.size());
    ExpectApartAndInside(tags, picture);
  }
}

TEST(PlaceTags, LeavesOutWhatHasNoRoom) {
  const std::vector<Rect> pile(256, {20, 20, 9, 9});
  const std::vector<Rect> tags = PlaceTags(pile, {64, 64});
  EXPECT_GE(tags.size(), 32U);
  EXPECT_LT(tags.size(), pile.size());
  ExpectApartAndInside(tags, {64, 64});
  EXPECT_EQ(PlaceTags(pile, {224, 126}).size(), 240U);
  EXPECT_TRUE(PlaceTags(pile, {512, 3}).empty());
}

TEST(PlaceTags, KeepOffANeighbour) {
  const std::vector<Rect> boxes = {{100, 100, 30, 30}, {134, 112, 90, 6}};
  EXPECT_EQ(PlaceTags(boxes, {512, 512})[1].x, boxes[1].right());
}

TEST(PlaceTags, SitInALargeBoxAndBesideASmallOne) {
  const std::vector<Rect> boxes = {{100, 100, 200, 80}, {100, 300, 90, 6}};
  const std::vector<Rect> tags = PlaceTags(boxes, {512, 512});
  EXPECT_TRUE(tags[0].x == 100 && tags[0].y == 100 && tags[0].h == 16);
  EXPECT_EQ(tags[1].right(), 100);
  EXPECT_EQ(tags[1].centre().y, boxes[1].centre().y);
}

}  // namespace
}  // namespace layoutenv::image
