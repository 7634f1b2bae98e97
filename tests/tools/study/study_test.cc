// The promises of standard-v2 on built-in designs, and proof that the study would see them broken:
// standard-v1 fails them.
#include "tools/study/study.h"

#include <gmock/gmock.h>

#include "dataset/catalog.h"
#include "dataset/media_cache.h"
#include "tests/support/results.h"
#include "tools/study/plain_check.h"

namespace layoutenv::study {
namespace {

std::map<std::string, double> Study(const Ruleset& ruleset, std::string_view task, int count) {
  const Catalog catalog = Must(Catalog::Open({}));
  MediaCache decoder;
  ResetOptions options;
  options.task = task;
  options.mode = Mode::kVlm;
  options.split = Split::kTest;
  std::vector<NewEpisode> episodes;
  episodes.reserve(count);
  for (int seed = 0; seed < count; ++seed) {
    episodes.push_back(Must(Reset(options, seed, {catalog, decoder, ruleset})));
  }
  std::map<std::string, double> shares;
  for (const Figure& figure : Summarise(RunTrials(episodes)))
    shares[figure.name] = figure.share.mean;
  return shares;
}

TEST(Study, SuccessIsSoundAndTellsAgentsApart) {
  for (const Task& task : kTasks) {
    SCOPED_TRACE(task.name);
    const auto shares =
        Study(StandardRuleset(), task.name, task.start == StartKind::kNoise ? 30 : 5);
    for (const char* never :
         {"an agent's success has a visible fault", "the farthest success has a visible fault",
          "anything scores above the design", "an exploit succeeds", "idle succeeds"}) {
      EXPECT_EQ(shares.at(never), 0) << never;
    }
    EXPECT_EQ(shares.at("the design succeeds"), 1);
    EXPECT_EQ(shares.at("solver succeeds"), 1);
    EXPECT_LE(shares.at("solver's change in distance to the design"), -0.55);
    if (task.start != StartKind::kNoise) continue;
    EXPECT_GE(shares.at("solver succeeds with discrete actions"), 0.9);
    EXPECT_LE(shares.at("probe succeeds"), task.name == "easy" ? 0.3 : 0.1);
    EXPECT_LE(shares.at("greedy succeeds"), task.name == "easy" ? 1 : 0.5);
  }
}

TEST(Study, StandardV1CallsBrokenPostersASuccess) {
  const auto shares = Study(StandardV1Ruleset(), "hard", 10);
  EXPECT_GT(shares.at("an agent's success has a visible fault"), 0.5);
  EXPECT_GT(shares.at("anything scores above the design"), 0.2);
  EXPECT_GT(shares.at("probe succeeds"), 0.5);
}

TEST(PlainCheck, FindsEachKindOfFault) {
  const std::vector<Box> design = {
      {0.3, 0.2, 0.4, 0.1}, {0.3, 0.32, 0.4, 0.1}, {0.7, 0.8, 0.3, 0.1}, {0.7, 0.8, 0.2, 0.05}};
  const auto with = [&](int element, const Box& box) {
    std::vector<Box> boxes = design;
    boxes[element] = box;
    return FindVisibleFault(boxes, design);
  };
  EXPECT_EQ(with(0, {0.302, 0.19, 0.4, 0.1}), "");
  EXPECT_EQ(with(0, {0.3, 0.02, 0.4, 0.1}), "element 0 leaves the canvas");
  EXPECT_EQ(with(0, {0.3, 0.2, 0.4, 0.08}), "element 0 has another size");
  EXPECT_EQ(with(0, {0.3, 0.24, 0.4, 0.1}), "element 0 collides with element 1");
  EXPECT_EQ(with(0, {0.3, 0.45, 0.4, 0.1}), "element 0 has changed places with element 1");
  EXPECT_EQ(with(0, {0.33, 0.2, 0.4, 0.1}), "element 0 is out of line with element 1");
  EXPECT_EQ(with(3, {0.7, 0.9, 0.2, 0.05}), "element 2 is out of line with element 3");
}

TEST(PlainCheck, FindsALabelOffItsPlate) {
  const std::vector<Box> design = {{0.5, 0.5, 0.4, 0.3}, {0.45, 0.45, 0.2, 0.05}};
  EXPECT_EQ(FindVisibleFault(std::vector{design[0], {0.38, 0.45, 0.2, 0.05}}, design),
            "element 1 has left its plate, element 0");
}

}  // namespace
}  // namespace layoutenv::study
