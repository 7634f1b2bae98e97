// What each rule of standard-v2 asks, and what holds of every brief that it derives.
#include <gmock/gmock.h>

#include "common/codec/json.h"
#include "common/core/random.h"
#include "engine/grade.h"
#include "engine/observation.h"
#include "engine/starts.h"
#include "tests/support/results.h"

namespace layoutenv {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Layout LayoutOf(std::span<const Box> boxes) {
  Layout layout;
  for (const Box& box : boxes) layout.elements.push_back({"text", "", box});
  return layout;
}

// Returns the sentences of the defects of one rule, after element 1 has been put at `box`.
std::vector<std::string> Complaints(const std::string& rule, const Box& box) {
  std::vector<Box> boxes = {{0.3, 0.2, 0.4, 0.1}, {0.25, 0.32, 0.3, 0.1}, {0.2, 0.44, 0.2, 0.1}};
  Layout layout = LayoutOf(boxes);
  layout.brief = {Must(codec::FromJson<Rule>(rule))};
  Must(CheckBrief(layout.brief, boxes.size()));
  const auto subject = std::make_shared<SaliencyMap>(2, 1, std::vector{0.F, 1.F});
  const Simulation simulation(Rules(), StandardRuleset().SceneOf(layout, {}, subject, {}), 1);
  boxes[1] = box;
  std::vector<std::string> sentences;
  for (const Defect& defect : simulation.scorer().Defects(boxes, SIZE_MAX)) {
    if (defect.rule == 0) sentences.push_back(defect.text);
  }
  return sentences;
}

TEST(Rules, EachHoldsUpToItsLimitAndThenSaysHowToMendIt) {
  struct Case {
    std::string rule;
    Box meets;
    Box breaks;
    std::string sentence;
  };
  const std::vector<Case> cases = {
      {R"({"kind": "inside", "elements": [1], "target": 0, "min": 0.01})",
       {0.26, 0.2, 0.3, 0.05},
       {0.25, 0.2, 0.3, 0.05},
       "Move element 1 right by 0.013: it must lie 0.010 inside the edges of element 0."},
      {R"({"kind": "stack", "elements": [0, 1], "min": 0.01, "max": 0.03})",
       {0.25, 0.33, 0.3, 0.1},
       {0.25, 0.3301, 0.3, 0.1},
       "Move element 1 up by 0.003: its gap below element 0 is 0.031, not 0.010 to 0.030."},
      {R"({"kind": "stack", "elements": [0, 1, 2], "tolerance": 0.005})",
       {0.25, 0.3225, 0.3, 0.1},
       {0.25, 0.33, 0.3, 0.1},
       "Move element 1 up by 0.020: its gap below element 0 differs from the others."},
      {R"({"kind": "row", "elements": [0, 1]})",
       {0.65, 0.8, 0.3, 0.1},
       {0.25, 0.8, 0.3, 0.1},
       "Move element 1 right by 0.403: its gap right of element 0 is -0.400, not at least 0.000."},
      {R"({"kind": "line", "elements": [0, 1, 2], "anchor": "LEFT"})",
       {0.2485, 0.32, 0.3, 0.1},
       {0.248, 0.32, 0.3, 0.1},
       "Move element 1 right by 0.002: its left edge is off that of element 0."},
      {R"({"kind": "centred", "elements": [1], "anchor": "CENTER_Y"})",
       {0.25, 0.5015, 0.3, 0.1},
       {0.25, 0.6, 0.3, 0.1},
       "Move element 1 up by 0.100: it is off the centre of the canvas."},
      {R"({"kind": "balanced", "elements": [0, 1], "anchor": "CENTER_X"})",
       {0.753, 0.32, 0.3, 0.1},
       {0.7, 0.32, 0.3, 0.1},
       "Move element 1 right by 0.050: its right margin differs from the left margin of element 0 "
       "on the canvas."},
      {R"({"kind": "margin", "elements": [1], "anchor": "BOTTOM", "min": 0.05, "max": 0.08})",
       {0.25, 0.9, 0.3, 0.1},
       {0.25, 0.96, 0.3, 0.1},
       "Move element 1 up by 0.063: its bottom margin on the canvas is -0.010, not 0.050 to "
       "0.080."},
      {R"({"kind": "size", "elements": [1], "w": 0.5})",
       {0.25, 0.32, 0.505, 0.1},
       {0.25, 0.32, 0.5, 0.12},
       "Make element 1 shorter by 0.018: its size is wrong."},
      {R"({"kind": "stay", "elements": [1]})",
       {0.255, 0.315, 0.3, 0.1},
       {0.27, 0.32, 0.3, 0.1},
       "Move element 1 left by 0.018: it has left its place."},
      {R"({"kind": "apart", "elements": [0, 1]})",
       {0.25, 0.297, 0.3, 0.1},
       {0.25, 0.28, 0.3, 0.1},
       "Move element 1 down by 0.020: it overlaps element 0."},
      {R"({"kind": "clear", "elements": [1]})",
       {0.35, 0.32, 0.3, 0.1},
       {0.368, 0.32, 0.3, 0.1},
       "Move element 1 left by 0.020: it is too close to the picture's subject."},
  };
  for (const auto& [rule, meets, breaks, sentence] : cases) {
    EXPECT_THAT(Complaints(rule, meets), IsEmpty()) << rule;
    EXPECT_THAT(Complaints(rule, breaks), ElementsAre(sentence)) << rule;
  }
}

TEST(Rules, ALineFollowsTheElementThatIsOtherwiseInPlace) {
  for (const double stray : {0.1, 0.5}) {
    Layout layout = LayoutOf(std::vector<Box>{{0.3, 0.2, 0.1, 0.1}, {stray, 0.5, 0.1, 0.1}});
    layout.brief = {{RuleKind::kLine, {0, 1}, {}, Anchor::kLeft},
                    {RuleKind::kMargin, {0, 1}, {}, Anchor::kLeft, 0.2, 0.3}};
    const Simulation simulation(Rules(), StandardRuleset().SceneOf(layout, {}, nullptr, {}), 1);
    const std::vector<Defect> defects = simulation.scorer().Defects(simulation.boxes(), SIZE_MAX);
    ASSERT_EQ(defects.size(), 2);
    for (const Defect& defect : defects) EXPECT_EQ(defect.elements[0], 1) << defect.text;
  }
}

TEST(Rules, ALineFollowsTheElementThatIsLeastOutOfPlace) {
  Layout layout =
      LayoutOf(std::vector<Box>{{0.5, 0.2, 0.1, 0.1}, {0.5, 0.4, 0.1, 0.1}, {0.36, 0.6, 0.1, 0.1}});
  layout.brief = {{RuleKind::kLine, {0, 1, 2}, {}, Anchor::kLeft},
                  {RuleKind::kMargin, {0, 1, 2}, {}, Anchor::kLeft, 0.2, 0.3}};
  const Simulation simulation(Rules(), StandardRuleset().SceneOf(layout, {}, nullptr, {}), 1);
  const std::vector<Defect> defects = simulation.scorer().Defects(simulation.boxes(), SIZE_MAX);
  ASSERT_EQ(defects.size(), 5);
  for (const Defect& defect : defects) EXPECT_EQ(defect.direction, Direction::kLeft) << defect.text;
}

TEST(Rules, AnOverlapIsLeftOnTheSideThatTheOrderAsksFor) {
  for (const std::vector<int>& order : {std::vector{0, 1}, {1, 0}}) {
    Layout layout = LayoutOf(std::vector<Box>{{0.5, 0.2, 0.6, 0.1}, {0.5, 0.4, 0.5, 0.1}});
    std::vector<Box> boxes = layout.Boxes();
    if (order[0] == 1) std::swap(layout.elements[0].box.cy, layout.elements[1].box.cy);
    layout.brief = {{RuleKind::kStack, order}};
    const Simulation simulation(Rules(), StandardRuleset().SceneOf(layout, {}, nullptr, {}), 1);
    boxes[0].cy = boxes[1].cy = layout.elements[0].box.cy;
    std::vector<Direction> directions;
    for (const Defect& defect : simulation.scorer().Defects(boxes, SIZE_MAX)) {
      if (defect.elements[0] == 1) directions.push_back(defect.direction);
    }
    ASSERT_GE(directions.size(), 2);
    EXPECT_THAT(directions, testing::Each(order[0] == 0 ? Direction::kDown : Direction::kUp));
  }
}

TEST(InferredBrief, AnOwnRuleThatKeepsSomeApartChangesNothingForTheOthers) {
  Layout layout{.elements = {{"Title", "", {0.5, 0.1, 0.6, 0.1}},
                             {"Subtitle", "", {0.5, 0.25, 0.6, 0.1}},
                             {"Underlay", "", {0.5, 0.7, 0.4, 0.2}},
                             {"Bodytext", "", {0.5, 0.7, 0.3, 0.1}}}};
  const Brief usual = StandardRuleset().SceneOf(layout, {}, nullptr, {}).brief;
  layout.brief = {{RuleKind::kApart, {0, 1}}};
  EXPECT_THAT(StandardRuleset().SceneOf(layout, {}, nullptr, {}).brief,
              testing::UnorderedElementsAreArray(usual));
}

TEST(InferredBrief, TextBelongsOnTheCanvasOffOtherTextAndOffTheSubject) {
  const Layout layout{.elements = {{"Image", "", {0.9, 0.1, 0.4, 0.3}},
                                   {"Title", "", {0.3, 0.2, 0.3, 0.1}},
                                   {"Bodytext", "", {0.33, 0.27, 0.2, 0.1}},
                                   {"Logo", "", {0.02, 0.9, 0.1, 0.1}},
                                   {"Subtitle", "", {0.7, 0.6, 0.1, 0.1}}}};
  const auto subject = std::make_shared<SaliencyMap>(5, 1, std::vector{0.F, 0.F, 0.F, 1.F, 0.F});
  const Simulation simulation(Rules(), StandardRuleset().SceneOf(layout, {}, subject, {}), 1);
  std::vector<std::pair<RuleKind, int>> found;
  for (const Defect& defect : simulation.scorer().Defects(simulation.boxes(), SIZE_MAX)) {
    found.emplace_back(defect.kind, defect.elements[0]);
  }
  using enum RuleKind;
  EXPECT_THAT(found, testing::UnorderedElementsAre(std::pair(kApart, 2), std::pair(kStack, 2),
                                                   std::pair(kMargin, 3), std::pair(kClear, 4)));
}

TEST(Rules, AMalformedOneIsNamed) {
  const auto outcome = [](const std::string& rule) {
    const auto brief =
        codec::FromJson<Brief>(R"([{"kind": "apart", "elements": [0, 1]}, )" + rule + "]");
    return Outcome(brief.and_then([](const Brief& rules) { return CheckBrief(rules, 3); }));
  };
  for (const auto& [rule, words] : std::vector<std::pair<std::string, std::string>>{
           {R"({"kind": "near", "elements": [0]})", "[1].kind: \"near\" is not one of inside"},
           {R"({"kind": "stay"})", "[1].elements: missing"},
           {R"({"kind": "stay", "elements": [0], "tolerence": 1})", "tolerence"},
           {R"({"kind": "stay", "elements": [3]})", "brief[1].elements: 3 must be from 0 to 2"},
           {R"({"kind": "stay", "elements": [0], "min": 0})",
            "brief[1].min: a rule of the kind stay has no use"},
           {R"({"kind": "stay", "elements": [0], "tolerance": -1})", "brief[1].tolerance: -1"},
           {R"({"kind": "row", "elements": [0]})",
            "brief[1].elements: a rule of the kind row needs at least 2"},
           {R"({"kind": "row", "elements": [0, 0]})",
            "brief[1].elements: the rule names element 0 twice"},
           {R"({"kind": "row", "elements": [0, 1], "min": 0.2, "max": 0.1})",
            "brief[1].max: 0.1 is less than min"},
           {R"({"kind": "row", "elements": [0, 1], "min": 40})", "brief[1].min: 40"},
           {R"({"kind": "line", "elements": [0, 1]})", "brief[1].anchor: missing"},
           {R"({"kind": "inside", "elements": [0], "target": 0})", "names element 0 twice"},
           {R"({"kind": "centred", "elements": [0], "anchor": "TOP"})",
            "brief[1].anchor: a rule of the kind centred takes CENTER_X"},
           {R"({"kind": "balanced", "elements": [0, 1, 2], "anchor": "CENTER_X"})",
            "needs exactly 2"},
           {R"({"kind": "size", "elements": [0], "w": 0})", "brief[1]: w and h must be above 0"},
           {R"({"kind": "apart", "elements": [1, 2]})",
            "brief[1]: a brief has one rule of the kind apart"}}) {
    EXPECT_THAT(outcome(rule), HasSubstr(words));
  }
}

// Heaps, grids with slips of a pixel or two, and boxes that bleed, nest or coincide.
std::vector<Box> AnyDesign(Random& random, int count) {
  const double slip = random.Pick(std::array{0.0, 0.001, 0.004, 0.1});
  const double largest = random.Pick(std::array{2, 4, 12});
  const auto edge = [&](int cell) { return cell / 10.0 + random.Uniform(-slip, slip); };
  std::vector<Box> boxes;
  while (std::ssize(boxes) < count) {
    const int x = random.Between(-1, 9);
    const int y = random.Between(-1, 9);
    const int w = random.Between(1, static_cast<int>(largest));
    const int h = random.Between(1, static_cast<int>(largest));
    const auto [x1, y1, x2, y2] = std::array{edge(x), edge(y), edge(x + w), edge(y + h)};
    if (x2 > x1 && y2 > y1) boxes.push_back(Box::FromCorners(x1, y1, x2, y2));
  }
  return boxes;
}

Simulation Disturbed(const std::vector<Box>& design, Random& random, const Rules& rules = {}) {
  std::vector<float> values(64);
  for (float& value : values) value = random.Chance(0.2) ? 1 : 0;
  const Noise noise{random.Pick(std::array{0.001, 0.01, 0.1}),
                    static_cast<NoiseKind>(random.Below(2))};
  const Layout start = Perturb(LayoutOf(design), noise, random.Next());
  return {
      rules,
      StandardRuleset().SceneOf(start, noise, std::make_shared<SaliencyMap>(8, 8, values), design),
      10};
}

TEST(DerivedBrief, AnyDesignMeetsItAndItGrowsWithTheElements) {
  Random random(1);
  for (int round = 0; round < 600; ++round) {
    const int count = round < 3 ? static_cast<int>(kMaxElements) : 1 + round % 40;
    const std::vector<Box> design = AnyDesign(random, count);
    const Simulation simulation = Disturbed(design, random);
    const std::vector<Defect> defects = simulation.scorer().Defects(design, 1);
    ASSERT_THAT(defects, IsEmpty()) << "round " << round << ": " << defects[0].text;
    ASSERT_EQ(simulation.scorer().Evaluate(design).quality, 12) << round;
    ASSERT_LE(simulation.scene().brief.size(), 14 * count + 8) << round;
    for (const Rule& rule : simulation.scene().brief)
      ASSERT_EQ(Outcome(CheckBrief({rule}, count)), "ok") << round;
  }
}

TEST(DerivedBrief, AWideBleedMayNotDeepenVisibly) {
  std::vector<Box> boxes = {Box::FromCorners(-0.2282, 0.2665, 0.4587, 0.6529)};
  const Simulation simulation(Rules(), StandardRuleset().SceneOf(LayoutOf(boxes), {}, {}, boxes),
                              1);
  EXPECT_THAT(simulation.scorer().Defects(boxes, 1), IsEmpty());
  boxes[0].cx -= 0.005;
  EXPECT_THAT(simulation.scorer().Defects(boxes, 1), testing::SizeIs(1));
}

TEST(Verdict, SuccessMeansNoDefectUnderAnyWeights) {
  Random random(2);
  int successes = 0;
  for (int round = 0; round < 1000; ++round) {
    Rules rules;
    for (double& weight : rules.weights.values)
      weight = random.Pick(std::array{0.0, 1e-12, 1.0, 1e6});
    std::vector<Box> boxes = AnyDesign(random, 1 + round % 6);
    Simulation simulation = Disturbed(boxes, random, rules);
    const double threshold = StandardRuleset().Threshold(0, simulation);
    boxes[0].cx += random.Uniform(-0.01, 0.01);
    simulation.Restore(boxes, 0, Ending::kNone);
    const bool is_finished = simulation.scorer().Defects(boxes, 1).empty();
    ASSERT_EQ(IsSuccess(simulation.q_delta(), threshold), is_finished) << round;
    successes += is_finished;
  }
  EXPECT_THAT(successes, testing::AllOf(testing::Gt(100), testing::Lt(900)));
}

TEST(Verdict, TheScoreIsTheShareOfThePossibleGain) {
  const Ruleset& ruleset = StandardRuleset();
  EXPECT_EQ(ruleset.GradeScore(0.5, 2), 0.25);
  EXPECT_EQ(ruleset.GradeScore(-1, 2), 0.05);
  EXPECT_EQ(ruleset.GradeScore(2, 2), 0.95);
  EXPECT_EQ(ruleset.GradeScore(0, 0), 0.95);
  EXPECT_EQ(ruleset.GradeScore(-1, 0), 0.05);
}

TEST(DefectRows, TellHowFarAnElementMustAndMayGo) {
  const std::vector<Box> boxes = {{0.3, 0.2, 0.4, 0.1}, {0.3, 0.4, 0.4, 0.1}};
  Layout layout = LayoutOf(boxes);
  layout.brief = {{.kind = RuleKind::kStack, .elements = {0, 1}, .min = 0.02, .max = 0.04}};
  const Simulation simulation(Rules(), StandardRuleset().SceneOf(layout, {}, nullptr, {}), 1);
  std::vector<DefectRow> rows(2);
  simulation.scorer().DefectRows(boxes, rows);
  const auto spacing = static_cast<std::size_t>(Metric::kSpacing);
  EXPECT_THAT(rows[0][spacing], ElementsAre(-0.2F, -0.2F, 0.06F, -0.08F));
  EXPECT_THAT(rows[1][spacing], ElementsAre(-0.2F, -0.2F, -0.08F, 0.06F));
}

}  // namespace
}  // namespace layoutenv
