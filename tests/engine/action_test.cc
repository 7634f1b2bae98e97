#include "engine/rules/discrete_actions.h"

#include <gmock/gmock.h>

#include "engine/layout.h"
#include "tests/support/results.h"

namespace layoutenv {
namespace {

Box After(const std::vector<Box>& boxes, const Action& action) {
  const int flat_index = Must(ToFlat(action, boxes.size()));
  return EditedBox(boxes, ElementOf(flat_index), KindOf(flat_index));
}

TEST(Action, TheFlatIndexRoundTrips) {
  for (int index = 0; index < ActionCount(kMaxElements); ++index) {
    ASSERT_EQ(Must(ToFlat(Action::FromFlat(index), kMaxElements)), index);
  }
  EXPECT_EQ(Action::FromFlat(1), (Action{0, "MOVE", "UP", "SMALL"}));
  EXPECT_EQ(Action::FromFlat(1 + 31 + 17), (Action{1, "RESIZE", "NARROWER", "LARGE"}));
  EXPECT_EQ(Action::FromFlat(1 + 62 + 28), (Action{2, "ALIGN", "CENTER_Y", "MEDIUM"}));
  EXPECT_EQ(Action::FromFlat(31), (Action{0, "SNAP", "GRID", "MEDIUM"}));
}

TEST(Action, AnIndexOutOfRangeIsInvalid) {
  for (const std::int64_t index : {INT64_MIN, -31L, -1L, 63L, INT64_MAX}) {
    EXPECT_THAT(Outcome(ToFlat(Action::FromFlat(index), 2)), testing::HasSubstr("element_id"));
  }
}

TEST(Action, SamenessIgnoresOnlyWhatTheActionIgnores) {
  EXPECT_TRUE(
      DiscreteActions().AreSame({1, "SNAP", "GRID", "SMALL"}, {1, "SNAP", "GRID", "LARGE"}));
  EXPECT_TRUE(DiscreteActions().AreSame({5}, {}));
  EXPECT_FALSE(DiscreteActions().AreSame({1, "MOVE", "UP", "SMALL"}, {1, "MOVE", "UP", "LARGE"}));
  EXPECT_FALSE(DiscreteActions().AreSame({1, "SNAP", "GRID"}, {2, "SNAP", "GRID"}));
  EXPECT_FALSE(DiscreteActions().AreSame({0, "FLY"}, {0, "SWIM"}));
}

TEST(Action, ResizeClampsBothSides) {
  EXPECT_EQ(After({{0.5, 0.5, 0.05, 1.5}}, {0, "RESIZE", "NARROWER", "LARGE"}),
            (Box{0.5, 0.5, 0.01, 1}));
}

TEST(Action, AlignTakesTheLowestIdOnATieAndTheCanvasWhenNoneIsNear) {
  const std::vector<Box> boxes = {
      {0.5, 0.5, 0.25, 0.25}, {0.625, 0.75, 0.25, 0.25}, {0.375, 0.25, 0.25, 0.25}};
  EXPECT_EQ(After(boxes, {0, "ALIGN", "CENTER_X"}).cx, 0.625);
  EXPECT_EQ(After(boxes, {0, "ALIGN", "BOTTOM"}).cy, 0.875);
}

TEST(Action, HasAnExactIndexOnlyIfThatGivesItBack) {
  for (int index = 0; index < ActionCount(2); ++index) {
    for (const char* magnitude : {"SMALL", "MEDIUM", "LARGE"}) {
      for (const int element : {0, 1}) {
        Action action = Action::FromFlat(index);
        action.magnitude = magnitude;
        action.element_id = element;
        const int flat = ToFlat(action, 2).value();
        EXPECT_EQ(ExactFlatIndex(action),
                  Action::FromFlat(flat) == action ? std::optional(flat) : std::nullopt);
      }
    }
  }
}

}  // namespace
}  // namespace layoutenv
