#include <gmock/gmock.h>

#include "common/codec/json.h"
#include "engine/simulation.h"
#include "tests/support/results.h"

namespace layoutenv {
namespace {

Simulation ThreeBoxes(std::optional<Track> track = {}) {
  const Layout layout{.elements = {{"a", "", {0.25, 0.25, 0.25, 0.125}},
                                   {"b", "", {0.5, 0.5, 0.25, 0.125}},
                                   {"c", "", {0.75, 0.875, 0.125, 0.125}}}};
  return {Rules(), {layout}, 9, {.track = track}};
}

Simulation Edited(const std::string& json) {
  Simulation simulation = ThreeBoxes();
  EXPECT_EQ(simulation.Step(Must(codec::FromJson<Action>(json))).action_error, "") << json;
  return simulation;
}

TEST(DesignerActions, PlaceSetsOnlyWhatItIsGiven) {
  EXPECT_EQ(
      Edited(R"({"action": "PLACE", "element_id": 1, "cy": 0.1, "w": 1, "h": null})").boxes()[1],
      (Box{0.5, 0.1, 1, 0.125}));
}

TEST(DesignerActions, AlignGoesToItsTargetHoweverFar) {
  EXPECT_EQ(Edited(R"({"action": "ALIGN", "param": "RIGHT", "target_id": 2})").boxes()[0].right(),
            0.8125);
  EXPECT_EQ(Edited(R"({"action": "ALIGN", "param": "BOTTOM", "target_id": "canvas"})")
                .boxes()[0]
                .bottom(),
            1);
}

TEST(DesignerActions, SeveralElementsMoveAsTheirBoundingBox) {
  for (const char* json :
       {R"({"action": "PLACE", "element_ids": [0, 1], "cx": 0.5})",
        R"({"action": "ALIGN", "element_ids": [1, 0], "param": "CENTER_X", "target_id": "canvas"})",
        R"({"action": "ALIGN", "element_ids": [1, 0], "param": "CENTER_X"})"}) {
    const Simulation after = Edited(json);
    EXPECT_THAT(after.CurrentLayout().Boxes(),
                testing::ElementsAre(Box{0.375, 0.25, 0.25, 0.125}, Box{0.625, 0.5, 0.25, 0.125},
                                     ThreeBoxes().boxes()[2]));
  }
}

TEST(DesignerActions, AListIsOneStepWhoseEditsSeeEachOther) {
  const Simulation after =
      Edited(R"({"action": "LIST", "edits": [{"action": "PLACE", "element_id": 0, "cx": 0.125},
      {"action": "ALIGN", "element_id": 1, "param": "LEFT", "target_id": 0}, 65, 0]})");
  EXPECT_EQ(after.boxes()[1].left(), 0);
  EXPECT_EQ(after.boxes()[2].cy, 0.875 - 0.1);
  EXPECT_EQ(after.step(), 1);
  EXPECT_EQ(after.ending(), Ending::kTerminated);
}

TEST(DesignerActions, AnInvalidOneChangesNothingAndSaysWhy) {
  for (const auto& [json, words] : std::vector<std::pair<std::string, std::string>>{
           {R"({"action": "FLY"})", "PLACE, LIST"},
           {R"({"action": "PLACE"})", "PLACE needs one of"},
           {R"({"action": "PLACE", "cx": 540})", "cx: 540"},
           {R"({"action": "PLACE", "w": 0})", "w: 0"},
           {R"({"action": "PLACE", "cx": "left"})", "cx: expected"},
           {R"({"cx": 0.5})", "only for PLACE"},
           {R"({"action": "MOVE", "param": "UP", "target_id": 1})", "only for ALIGN"},
           {R"({"action": "ALIGN", "param": "TOP", "target_id": 3})", "target_id must be"},
           {R"({"action": "ALIGN", "param": "TOP", "target_id": 0})", "that the edit moves"},
           {R"({"action": "RESIZE", "param": "WIDER", "element_ids": [0, 1]})",
            "can only be moved"},
           {R"({"action": "SNAP", "param": "GRID", "element_ids": [1, 1]})", "1 twice"},
           {R"({"action": "SNAP", "param": "GRID", "element_ids": []})", "is empty"},
           {R"({"action": "LIST", "edits": []})", "1 to 512 edits"},
           {R"({"action": "LIST", "edits": [1, 0, 1]})", "NO_OP may only be the last"},
           {R"({"action": "LIST", "edits": [1, 94]})", "edits[1].element_id: 3"},
           {R"({"action": "LIST", "edits": [1, {"action": "LIST", "edits": [1]}]})",
            "cannot hold a list"},
           {R"({"action": "LIST", "edits": [1, {"action": "PLACE", "cx": 0.5}]})",
            "edits[1]: PLACE needs element_id"},
           {R"({"action": "LIST", "edits": [1, {"element_id": 1}]})", "needs an action"},
           {R"({"action": "LIST", "edits": [1, {"action": "PLACE", "element_id": 1, "x": 0.5}]})",
            "\"x\""}}) {
    Simulation simulation = ThreeBoxes();
    const Transition transition = simulation.Step(Must(codec::FromJson<Action>(json)));
    EXPECT_THAT(transition.action_error, testing::HasSubstr(words)) << json;
    EXPECT_EQ(transition.changed, ElementSet()) << json;
    EXPECT_FALSE(simulation.done()) << json;
  }
}

TEST(DesignerActions, AStoredOneIsTheSameAgain) {
  const ActionSet& actions = StandardRuleset().actions();
  Action action = Action::List({Action::Place(1, 0.1, {}), Action::FromFlat(7)});
  EXPECT_TRUE(actions.AreSame(action, Must(actions.Load(actions.Store(action)))));
  action = Action::Place(1, 0.5, {});
  action.others["cx"].data = std::string("\xCA\x3F\0\0\0", 5);  // 0.5 in single precision.
  EXPECT_TRUE(actions.AreSame(action, Must(actions.Load(actions.Store(action)))));
  EXPECT_FALSE(actions.AreSame(action, Action::Place(1, 0.6, {})));
}

TEST(DesignerActions, TheDiscreteTrackLacksThem) {
  EXPECT_THAT(ThreeBoxes(Track::kDiscrete).Step(Action::Place(1, 0.1, {})).action_error,
              testing::HasSubstr("is not one of MOVE, RESIZE, ALIGN, SNAP, NO_OP"));
}

}  // namespace
}  // namespace layoutenv
