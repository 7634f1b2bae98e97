#include "common/wire/snapshot.h"

#include <gtest/gtest.h>

#include "engine/rules/discrete_actions.h"
#include "tests/support/results.h"

namespace layoutenv::wire {
namespace {

TEST(Snapshot, CarriesAllThatAnyScoreReads) {
  const Layout layout{"",
                      300,
                      900,
                      {{"Panel", "a text but no font size", {0.5, 0.5, 0.8, 0.5}},
                       {"Panel", "", {0.45, 0.4, 0.6, 0.2}},
                       {"Title", "", {0.4, 0.42, 0.3, 0.1}, 0.0001}}};
  const auto saliency = std::make_shared<SaliencyMap>(2, 2, std::vector{0.F, 1.F, 0.5F, 0.25F});
  for (const Ruleset& ruleset : Rulesets()) {
    Simulation original(
        Rules(ruleset),
        ruleset.SceneOf(layout, {0.02, NoiseKind::kGaussian}, saliency, layout.Boxes()), 9);
    original.Step(FlatIndex(1, kFirstResize));
    const Snapshot sent = Must(codec::Unpack<Snapshot>(codec::Pack(Snapshot::Of(original))));
    const Simulation copy = Must(sent.ToSimulation());
    EXPECT_EQ(copy.initial_quality(), original.initial_quality());
    EXPECT_EQ(copy.Lookahead(), original.Lookahead());
    EXPECT_EQ(copy.step(), 1);
  }
}

}  // namespace
}  // namespace layoutenv::wire
