#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "common/core/random.h"
#include "engine/observation.h"
#include "engine/rules/discrete_actions.h"
#include "engine/rules/standard_v1/roles.h"
#include "engine/simulation.h"
#include "tests/support/feedback.h"

namespace layoutenv {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::Ge;
using testing::Gt;
using testing::Le;

Element At(std::string type, double x1, double y1, double x2, double y2) {
  return {std::move(type), "", Box::FromCorners(x1, y1, x2, y2)};
}

Scene SceneOf(std::vector<Element> elements, Noise noise = {}) {
  return {{.elements = std::move(elements)}, noise};
}

Simulation Begin(Scene scene) { return {Rules(StandardV1Ruleset()), std::move(scene), 500}; }

Metrics MetricsOf(std::vector<Element> elements) {
  return Begin(SceneOf(std::move(elements))).score().metrics;
}

// Its left half is salient.
std::shared_ptr<const SaliencyMap> LeftHalf() {
  return std::make_shared<SaliencyMap>(4, 1, std::array<float, 4>{1, 1, 0, 0});
}

// Every other scene is on a coarse grid, where ties and duplicates are common.
Scene AnyScene(Random& random, int count) {
  constexpr auto kTypes =
      std::to_array<std::string_view>({"Title", "underlay", "Card", "CTA", "gizmo"});
  const bool coarse = random.Chance(0.5);
  const auto number = [&] {
    return coarse ? random.Between(1, 5) / 16.0 : random.Uniform(0.01, 0.4);
  };
  Scene scene{{},
              {random.Pick(std::array{0.0, 0.05, 0.1}), static_cast<NoiseKind>(random.Below(2))}};
  for (int i = 0; i < count; ++i) {
    scene.start.elements.push_back(
        {std::string(random.Pick(kTypes)), "", {number(), number(), number(), number()}});
  }
  std::array<float, 63> values{};
  for (float& value : values) value = static_cast<float>(random.Uniform());
  if (random.Chance(0.5)) scene.saliency = std::make_shared<SaliencyMap>(9, 7, values);
  return scene;
}

Simulation Wandered(Scene scene, Random& random) {
  Simulation simulation = Begin(std::move(scene));
  for (int steps = random.Between(0, 12); steps > 0; --steps) {
    simulation.Step(random.Between(1, simulation.action_count() - 1));
  }
  return simulation;
}

TEST(Standard, LookaheadIsExactlyWhatScoringEachActionGives) {
  Random random(1);
  for (int round = 0; round < 150; ++round) {
    const Simulation simulation = Wandered(AnyScene(random, 1 + round % 14), random);
    std::vector<double> from_scratch(simulation.action_count());
    simulation.scorer().Scorer::Lookahead(simulation.boxes(), from_scratch);
    ASSERT_EQ(simulation.Lookahead(), from_scratch) << "round " << round;
  }
}

TEST(Standard, OrderAndLetterCaseChangeNoBit) {
  Random random(2);
  for (int round = 0; round < 400; ++round) {
    const int count = round == 0 ? static_cast<int>(kMaxElements) : 1 + round % 20;
    const Simulation simulation = Wandered(AnyScene(random, count), random);
    Scene scene = simulation.scene();
    std::vector<Box> boxes(simulation.boxes().begin(), simulation.boxes().end());
    for (int i = 0; i < count; ++i) {
      const int other = random.Between(0, i);
      std::swap(scene.start.elements[i], scene.start.elements[other]);
      std::swap(boxes[i], boxes[other]);
    }
    for (Element& element : scene.start.elements) {
      for (char& c : element.type) {
        c = static_cast<char>(random.Chance(0.5) ? std::toupper(c) : std::tolower(c));
      }
    }
    ASSERT_EQ(Begin(scene).scorer().Evaluate(boxes), simulation.score()) << "round " << round;
  }
}

TEST(Standard, MetricsStayInRangeAtTheExtremes) {
  const std::array<Box, 5> extremes = {{{0.5, 0.5, 1e-9, 1e-9},
                                        {0, 0, 20, 20},
                                        {-1e6, 1e6, 0.01, 1},
                                        {10, -10, 1e-9, 20},
                                        {0.5, 0.5, 1, 1}}};
  for (const Noise noise : {Noise{}, Noise{1e-300}, Noise{1, NoiseKind::kGaussian}}) {
    for (const Box& start : extremes) {
      Scene scene = SceneOf(std::vector<Element>(kMaxElements, {"card", "", start}), noise);
      scene.saliency = LeftHalf();
      const Simulation simulation = Begin(scene);
      for (const Box& now : extremes) {
        const Score score = simulation.scorer().Evaluate(std::vector(kMaxElements, now));
        EXPECT_THAT(score.metrics.values, Each(AllOf(Ge(0), Le(1))));
        EXPECT_TRUE(std::isfinite(score.quality));
      }
    }
  }
}

TEST(Standard, ATidyLayoutHasNoPenaltyAndIsWhollyPlausible) {
  const Metrics metrics = MetricsOf({At("a", 0, 0, 1, 0.3), At("b", 0.3, 0.3, 1, 1)});
  EXPECT_EQ(metrics[Metric::kOverlap], 0);
  EXPECT_EQ(metrics[Metric::kBoundary], 0);
  EXPECT_EQ(metrics[Metric::kOcclusion], 0);
  EXPECT_EQ(metrics[Metric::kPlausibility], 1);
}

TEST(Standard, RolesComeFromTheTypesEndingOrFromText) {
  using standard::Role;
  const auto role = [](std::string type) { return standard::RoleOf({std::move(type)}); };
  EXPECT_EQ(role("Bodytext"), Role::kContent);
  EXPECT_EQ(role("TEXT_INPUT"), Role::kContainer);
  EXPECT_EQ(role("Card #12 "), Role::kContainer);
  EXPECT_EQ(role("underlay_2"), Role::kPlate);
  EXPECT_EQ(standard::RoleOf({"Calls to Action", "Buy"}), Role::kAction);
  EXPECT_EQ(role("Image"), Role::kSurface);
  EXPECT_EQ(role("图片"), Role::kSurface);
  EXPECT_EQ(role("7"), Role::kSurface);
  EXPECT_EQ(role(""), Role::kSurface);
  EXPECT_EQ(standard::RoleOf({"Button", "Buy"}), Role::kContent);
  EXPECT_EQ(standard::RoleOf({"Button", "", {}, 0.03}), Role::kContent);
}

TEST(Standard, NestingIsFreeOnAContainerCheapOnASurfaceAndACollisionOnText) {
  const auto overlap = [](std::string host, double shift) {
    return MetricsOf({At(std::move(host), 0.2, 0.2, 0.8, 0.8),
                      At("text", 0.4 + shift, 0.45, 0.6 + shift, 0.55)})[Metric::kOverlap];
  };
  EXPECT_EQ(overlap("underlay", 0), 0);
  EXPECT_THAT(overlap("gizmo", 0), AllOf(Gt(0), Le(overlap("title", 0) / 3)));
  EXPECT_GT(overlap("underlay", 0.3), overlap("gizmo", 0)) << "half on and half off";
}

TEST(Standard, TwinsCannotHideInEachOther) {
  const auto overlap = [](const std::string& type) {
    return MetricsOf(
        {At(type, 0.1, 0.1, 0.9, 0.2), At(type, 0.1, 0.1, 0.9, 0.201)})[Metric::kOverlap];
  };
  for (const auto* type : {"text", "gizmo", "list item", "underlay"}) {
    EXPECT_GT(overlap(type), 0.45) << type;
  }
}

TEST(Standard, PilingTextOnTextDoesNotPay) {
  const Element text = At("text", 0.1, 0.35, 0.9, 0.65);
  const Metrics piled = MetricsOf({text, text});
  EXPECT_NEAR(piled[Metric::kAlignment], 0, 1e-4);
  const Element line = At("text", 0.3, 0.5, 0.7, 0.51);
  EXPECT_LT(MetricsOf({line, At("text", 0.3, 0.5001, 0.7, 0.5101)})[Metric::kSpacing],
            MetricsOf({line})[Metric::kSpacing] + 0.01)
      << "they are no stack";

  Simulation twins = Begin(SceneOf({text, text}));
  twins.Step({0, "MOVE", "UP", "LARGE"});
  EXPECT_GT(twins.q_delta(), 0.05) << "parting them pays";

  Simulation apart =
      Begin(SceneOf({At("text", 0.2, 0.07, 0.8, 0.11), At("text", 0.3, 0.17, 0.7, 0.21)}, {0.15}));
  apart.Step({1, "MOVE", "UP", "LARGE"});
  EXPECT_LT(apart.q_delta(), -0.2);
}

TEST(Standard, AButtonWantsItsCallToActionInTheMiddle) {
  const auto quality = [](std::string type, double left) {
    return Begin(SceneOf({At("underlay", 0.1, 0.7, 0.4, 0.78),
                          At(std::move(type), left, 0.725, left + 0.2, 0.755)}))
        .quality();
  };
  EXPECT_GT(quality("cta", 0.15), quality("cta", 0.1) + 0.1);
  EXPECT_GT(quality("cta", 0.15), quality("text", 0.15));
}

TEST(Standard, TextKeepsClearOfAPanelsEdge) {
  const auto quality = [](double left) {
    return Begin(SceneOf({At("underlay", 0.05, 0.3, 0.75, 0.7),
                          At("text", left, 0.35, left + 0.2, 0.4)}))
        .quality();
  };
  EXPECT_GT(quality(0.09), quality(0.05));
}

TEST(Standard, MeetingALineBeatsMissingItByAnyAmount) {
  double nearer = 1;
  for (const double miss : {0.0, 0.002, 0.01, 0.03, 0.06}) {
    const double alignment =
        MetricsOf({At("a", 0.1, 0.1, 0.5, 0.2),
                   At("b", 0.1 - miss, 0.3, 0.3 - miss, 0.35)})[Metric::kAlignment];
    EXPECT_LT(alignment, nearer) << miss;
    nearer = alignment;
  }
}

TEST(Standard, ThinLinesOfTextAreNotDrawnOntoEachOther) {
  const auto quality = [](double gap) {
    return Begin(SceneOf({At("text", 0.3, 0.4, 0.45, 0.41),
                          At("text", 0.3, 0.41 + gap, 0.44, 0.42 + gap)}))
        .quality();
  };
  EXPECT_GT(quality(0.02), quality(0));
  EXPECT_GT(quality(0), quality(-0.005));
}

TEST(Standard, EvenGapsBeatUnevenOnes) {
  const auto spacing = [](double top) {
    return MetricsOf({At("a", 0.2, 0.3, 0.8, 0.4), At("a", 0.2, top, 0.8, top + 0.1),
                      At("a", 0.2, 0.56, 0.8, 0.66)})[Metric::kSpacing];
  };
  EXPECT_GT(spacing(0.43), spacing(0.41));
  EXPECT_GT(spacing(0.43), spacing(0.45));
}

TEST(Standard, DriftIsCheapWithinTheNoiseAndDearBeyond) {
  const auto loss = [](Noise noise, double drift) {
    const Simulation simulation = Begin(SceneOf({{"a", "", {0.3, 0.5, 0.2, 0.1}}}, noise));
    const Box moved = {0.3 + drift, 0.5, 0.2, 0.1};
    return 1 - simulation.scorer().Evaluate({&moved, 1}).metrics[Metric::kPlausibility];
  };
  EXPECT_THAT(loss({0.1}, 0.09), AllOf(Gt(0), Le(0.03)));
  EXPECT_GT(loss({0.05}, 0.09), 0.4);
  EXPECT_EQ(loss({}, 0.15), loss({0.1}, 0.15));
  EXPECT_EQ(loss({0.05, NoiseKind::kGaussian}, 0.09), loss({0.125}, 0.09));
}

TEST(Standard, GaussianNoiseExcusesResizingButNotVanishing) {
  const auto plausibility = [](NoiseKind kind, double height) {
    const Simulation simulation = Begin(SceneOf({{"a", "", {0.5, 0.5, 0.2, 0.1}}}, {0.1, kind}));
    const Box resized = {0.5, 0.5, 0.2, height};
    return simulation.scorer().Evaluate({&resized, 1}).metrics[Metric::kPlausibility];
  };
  EXPECT_GT(plausibility(NoiseKind::kGaussian, 0.18), 0.95);
  EXPECT_LT(plausibility(NoiseKind::kUniform, 0.18), 0.5);
  EXPECT_LT(plausibility(NoiseKind::kGaussian, 0.01), 0.1);
}

TEST(Standard, ResizingPaysOnlyWhereItResolvesACollision) {
  const auto gain = [](double second_top) {
    Simulation simulation =
        Begin(SceneOf({At("text", 0.1, 0, 0.9, 0.5), At("text", 0.1, second_top, 0.9, 1)}));
    simulation.Step({0, "RESIZE", "SHORTER", "MEDIUM"});
    return simulation.q_delta();
  };
  EXPECT_GT(gain(0.475), 0.005) << "the cost of a step";
  EXPECT_LT(gain(0.52), 0);
}

TEST(Standard, OcclusionCannotBeSharedOrShrunkAway) {
  const auto occlusion = [](std::vector<Element> elements) {
    Scene scene = SceneOf(std::move(elements));
    scene.saliency = LeftHalf();
    return Begin(scene).score().metrics[Metric::kOcclusion];
  };
  const Element on = At("a", 0, 0, 0.5, 1);
  EXPECT_EQ(occlusion({At("a", 0.5, 0, 1, 1)}), 0);
  EXPECT_GT(occlusion({on}), 0.3);
  EXPECT_EQ(occlusion({on, on}), occlusion({on}));
  EXPECT_EQ(occlusion({At("a", 0.1, 0.1, 0.11, 0.11)}), occlusion({on}));
}

TEST(Standard, OcclusionCannotBePushedOffTheCanvas) {
  const auto occlusion = [](const Box& box) {
    Scene scene = SceneOf({{"text", "", box}});
    scene.saliency = LeftHalf();
    return Begin(scene).score().metrics[Metric::kOcclusion];
  };
  for (const Box& off : {Box{-0.2, 0.5, 0.2, 0.1}, {0.2, -0.1, 0.2, 0.1}, {0.2, 1.1, 0.2, 0.1}}) {
    EXPECT_EQ(occlusion(off), 0.5);
  }
  EXPECT_EQ(occlusion({1.2, 0.5, 0.2, 0.1}), 0);
  EXPECT_EQ(occlusion({3, 3, 2, 2}), occlusion(kCanvas)) << "larger than the canvas";
}

TEST(Standard, BlameFallsOnTheElementsAtFault) {
  Scene scene = SceneOf({At("text", 0.6, 0.1, 0.9, 0.2), At("text", 0.6, 0.15, 0.9, 0.25),
                         At("text", 0.6, 0.9, 0.9, 1.05), At("text", 0.6, 0.3, 0.9, 0.4),
                         At("text", 0.17, 0.52, 0.29, 0.55)});
  scene.saliency = LeftHalf();
  Simulation simulation = Begin(scene);
  simulation.Step({3, "MOVE", "DOWN", "SMALL"});
  const auto blame = [&](Metric metric) {
    return simulation.scorer().Blame(simulation.boxes(), metric);
  };
  EXPECT_THAT(blame(Metric::kOverlap), ElementsAre(Gt(0), Gt(0), 0, 0, 0));
  EXPECT_THAT(blame(Metric::kBoundary), ElementsAre(0, 0, Gt(0), 0, 0));
  EXPECT_THAT(blame(Metric::kOcclusion), ElementsAre(0, 0, 0, 0, Gt(0)));
  EXPECT_THAT(blame(Metric::kPlausibility), ElementsAre(0, 0, 0, Gt(0), 0));
  for (const Metric metric : {Metric::kAlignment, Metric::kSpacing}) {
    const std::vector<double> shares = blame(metric);
    EXPECT_EQ(std::ranges::max(shares), shares[4]) << Name(metric);
  }
}

TEST(Standard, FeedbackNamesACollisionBeforeWhatNoLayoutPerfects) {
  const Simulation simulation =
      Begin(SceneOf({At("text", 0.07, 0.07, 0.93, 0.3), At("text", 0.07, 0.2, 0.93, 0.4)}));
  EXPECT_THAT(Feedback(simulation, nullptr), testing::HasSubstr("The worst metric is overlap"));
}

}  // namespace
}  // namespace layoutenv
