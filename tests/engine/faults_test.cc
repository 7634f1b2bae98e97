#include "engine/faults.h"

#include <gmock/gmock.h>

#include "dataset/generator/backdrop.h"
#include "dataset/generator/generator.h"
#include "engine/simulation.h"
#include "tests/support/results.h"

namespace layoutenv {
namespace {

TEST(Faults, AreDefectsOfAFewElementsAndTheOthersMustStay) {
  const Ruleset& ruleset = StandardRuleset();
  std::map<RuleKind, int> broken;
  int damaged = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    const Layout design = GenerateLayout(Generator::kV2, Split::kTrain, seed, 8, 20);
    const auto saliency = std::make_shared<SaliencyMap>(Must(BackdropSaliency(design)));
    const std::vector<Box> drawn = design.Boxes();
    const std::optional<Layout> start =
        AddFaults(ruleset.SceneOf(design, {}, saliency, drawn), seed);
    if (!start) continue;
    ++damaged;
    std::vector<int> sound;
    for (int i = 0; std::cmp_less(i, drawn.size()); ++i) {
      if (start->elements[i].box == drawn[i]) sound.push_back(i);
    }
    ASSERT_EQ(start->brief, (Brief{{RuleKind::kStay, sound}})) << seed;

    const Simulation simulation(Rules(), ruleset.SceneOf(*start, {}, saliency, drawn), 1);
    const std::vector<Defect> defects = simulation.scorer().Defects(simulation.boxes(), SIZE_MAX);
    ASSERT_FALSE(defects.empty()) << seed;
    for (const Defect& defect : defects) ++broken[defect.kind];
    std::vector<Box> shifted = drawn;
    EXPECT_THAT(simulation.scorer().Defects(shifted, 1), testing::IsEmpty()) << seed;
    shifted[sound.at(0)].cy += 0.006;
    EXPECT_FALSE(simulation.scorer().Defects(shifted, 1).empty()) << seed;
  }
  EXPECT_GT(damaged, 270);
  using enum RuleKind;
  for (const RuleKind kind : {kLine, kCentred, kStack, kSize, kApart, kClear})
    EXPECT_GT(broken[kind], 5) << Name(kind);
}

TEST(Faults, NeedSomethingThatShowsTheRightPlace) {
  const Layout design{.elements = {{"a", "", {0.2, 0.2, 0.1, 0.1}},
                                   {"b", "", {0.2, 0.35, 0.1, 0.1}},
                                   {"c", "", {0.7, 0.8, 0.3, 0.1}}}};
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    EXPECT_EQ(AddFaults(StandardRuleset().SceneOf(design, {}, nullptr, design.Boxes()), seed),
              std::nullopt);
  }
}

}  // namespace
}  // namespace layoutenv
