#include "agents/refinement.h"

#include <gmock/gmock.h>

#include "agents/policy.h"
#include "common/core/random.h"
#include "dataset/generator/generator.h"
#include "engine/faults.h"
#include "engine/starts.h"
#include "tests/support/results.h"

namespace layoutenv {
namespace {

constexpr int kAllEdits = kMaxElements;

Layout FinishedDesign(int seed) { return GenerateLayout(Generator::kV2, Split::kVal, seed, 4, 20); }

// Boxes of many types on a coarse grid, so that they line up, collide and coincide by chance.
Layout Jumble(int seed) {
  constexpr auto kTypes =
      std::to_array<std::string_view>({"text", "logo", "underlay", "card", "image"});
  Random random(seed);
  const auto length = [&](int least, int most) {
    return random.Between(least, most) / 20.0 + (random.Chance(0.1) ? random.Uniform(0, 0.01) : 0);
  };
  Layout layout{.width = 800, .height = 600};
  for (int count = random.Between(1, 12); count > 0; --count) {
    Element& element = layout.elements.emplace_back(
        Element{std::string(random.Pick(kTypes)),
                "",
                {length(-1, 21), length(0, 20), length(1, 7), length(1, 3)}});
    element.locked = random.Chance(0.1);
    if (random.Chance(0.3)) element.group = random.Chance(0.5) ? "a" : "b";
  }
  return layout;
}

Simulation PlayedAsItIs(const Layout& layout) {
  return {Rules(), StandardRuleset().SceneOf(layout, {}, nullptr, {}), 500};
}

void ExpectLocksAndGroups(const Layout& original, std::span<const Box> boxes, double within) {
  for (std::size_t a = 0; a < boxes.size(); ++a) {
    const Element& first = original.elements[a];
    if (first.locked) {
      EXPECT_EQ(boxes[a], first.box) << a;
    }
    for (std::size_t b = 0; b <= a && !first.group.empty(); ++b) {
      const Element& second = original.elements[b];
      if (second.group != first.group) continue;
      EXPECT_NEAR(boxes[a].left() - boxes[b].left(), first.box.left() - second.box.left(), within);
      EXPECT_NEAR(boxes[a].top() - boxes[b].bottom(), first.box.top() - second.box.bottom(),
                  within);
    }
  }
}

TEST(Refine, LeavesFinishedDesignsAlone) {
  for (int seed = 0; seed < 60; ++seed) {
    const Layout design = FinishedDesign(seed);
    const Refinement refined = Refine({design}, kAllEdits);
    EXPECT_THAT(refined.before.defects, testing::IsEmpty()) << design.id;
    EXPECT_EQ(refined.layout, design) << design.id;
  }
}

TEST(Refine, MendsMostOfTheFaultsOfRepair) {
  int cases = 0;
  int mended = 0;
  for (int seed = 0; seed < 60; ++seed) {
    const Layout design = GenerateLayout(Generator::kV2, Split::kVal, seed, 8, 20);
    const std::vector<Box> right = design.Boxes();
    std::optional<Layout> faulty =
        AddFaults(StandardRuleset().SceneOf(design, {}, nullptr, right), seed);
    if (!faulty) continue;
    faulty->brief.clear();
    const std::vector<Box> before = faulty->Boxes();
    const std::vector<Box> after = Refine({*faulty}, kAllEdits).layout.Boxes();
    for (std::size_t i = 0; i < right.size(); ++i) {
      cases += before[i] != right[i];
      mended += before[i] != right[i] && IntersectionOverUnion(after[i], right[i]) > 0.99;
    }
  }
  EXPECT_GT(cases, 100);
  EXPECT_GT(mended, 0.6 * cases);
}

TEST(Refine, AgreesWithAnEpisodeAndHasNothingMoreToDoAfterwards) {
  int changed = 0;
  for (int seed = 0; seed < 150; ++seed) {
    SCOPED_TRACE(seed);
    const Layout layout = Jumble(seed);
    const Refinement refined = Refine({layout}, kAllEdits);
    Simulation episode = PlayedAsItIs(layout);
    EXPECT_EQ(episode.score(), refined.before.score);
    EXPECT_EQ(episode.scorer().Defects(episode.boxes(), SIZE_MAX), refined.before.defects);
    for (const Action& edit : refined.edits) episode.Step(edit);
    EXPECT_THAT(episode.boxes(), testing::ElementsAreArray(refined.layout.Boxes()));
    EXPECT_EQ(episode.scorer().Defects(episode.boxes(), 1).empty(), refined.after.defects.empty());

    ExpectLocksAndGroups(layout, refined.layout.Boxes(), 1e-9);
    EXPECT_THAT(Refine({refined.layout}, kAllEdits).edits, testing::IsEmpty());
    changed += !refined.edits.empty();
  }
  EXPECT_GT(changed, 50);
}

TEST(Refine, KeepsLocksAndGroupsUnderNoiseAndUnderALimit) {
  for (int seed = 0; seed < 40; ++seed) {
    const Layout layout = Jumble(seed);
    for (const int limit : {2, kAllEdits}) {
      const Refinement refined = Refine({layout, {0.02, NoiseKind::kGaussian}}, limit);
      EXPECT_LE(refined.edits.size(), limit);
      ExpectLocksAndGroups(layout, refined.layout.Boxes(), 1e-9);
    }
  }
}

TEST(Solver, KeepsTheLocksAndGroupsOfAPerturbedDesign) {
  for (int seed = 0; seed < 20; ++seed) {
    SCOPED_TRACE(seed);
    Layout design = FinishedDesign(seed);
    design.elements[0].locked = true;
    design.elements[1].group = design.elements[2].group = "pair";
    Layout start = Perturb(design, {0.05, NoiseKind::kGaussian}, seed);
    KeepLocksAndGroups(design, start);
    ExpectLocksAndGroups(design, start.Boxes(), 1e-9);
    EXPECT_NE(start.elements[1].box, design.elements[1].box);

    Simulation episode(Rules(), StandardRuleset().SceneOf(start, {}, nullptr, design.Boxes()), 50);
    Play(*Must(MakePolicy("solver", seed)), episode);
    EXPECT_THAT(episode.scorer().Defects(episode.boxes(), 1), testing::IsEmpty());
    ExpectLocksAndGroups(design, episode.boxes(), 0.002);
  }
}

}  // namespace
}  // namespace layoutenv
