#include "agents/denoising.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <vector>

#include "common/core/random.h"
#include "dataset/generator/generator.h"
#include "engine/starts.h"

namespace layoutenv::denoising_test {
namespace {

constexpr Noise kGaussian = {0.01, NoiseKind::kGaussian};
constexpr Noise kUniform = {0.02, NoiseKind::kUniform};

Layout Design(std::uint64_t seed) {
  return GenerateLayout(Generator::kV2, Split::kTest, seed, 6, 20);
}

// Adds noise as the papers do: to left, top, width and height.
Layout PerturbCorners(const Layout& design, Noise noise, std::uint64_t seed) {
  Layout noisy = Perturb(design, noise, seed);
  for (std::size_t i = 0; i < noisy.elements.size(); ++i) {
    Box& box = noisy.elements[i].box;
    box.cx += (box.w - design.elements[i].box.w) / 2;
    box.cy += (box.h - design.elements[i].box.h) / 2;
  }
  return noisy;
}

double MeanIou(const std::vector<Box>& boxes, const Layout& design) {
  double sum = 0;
  for (std::size_t i = 0; i < boxes.size(); ++i)
    sum += IntersectionOverUnion(boxes[i], design.elements[i].box);
  return sum / static_cast<double>(boxes.size());
}

double MeanGain(Noise noise,
                const std::function<Layout(const Layout&, Noise, std::uint64_t)>& perturb) {
  constexpr int kDesigns = 20;
  double sum = 0;
  for (int seed = 0; seed < kDesigns; ++seed) {
    const Layout design = Design(seed);
    const Layout noisy = perturb(design, noise, seed);
    sum += MeanIou(Denoise(noisy, noise), design) - MeanIou(noisy.Boxes(), design);
  }
  return sum / kDesigns;
}

TEST(Denoise, ComesCloserToTheDesign) {
  EXPECT_GT(MeanGain(kGaussian, PerturbCorners), 0.1);
  EXPECT_GT(MeanGain(kGaussian, Perturb), 0.09);
  EXPECT_GT(MeanGain(kUniform, Perturb), 0.09);
  EXPECT_GT(MeanGain({0.003, NoiseKind::kGaussian}, PerturbCorners), 0.04);
  EXPECT_GT(MeanGain({0.1, NoiseKind::kGaussian}, PerturbCorners), 0.04);
}

TEST(Denoise, DoesLittleToACleanDesign) {
  EXPECT_GT(MeanGain(kGaussian, [](const Layout& design, Noise, std::uint64_t) { return design; }),
            -0.005);
}

TEST(Denoise, ChangesNothingWithoutNoise) {
  const Layout noisy = Perturb(Design(0), kGaussian, 0);
  EXPECT_EQ(Denoise(noisy, {0, NoiseKind::kGaussian}), noisy.Boxes());
}

TEST(Denoise, PutsAColumnExactlyInLine) {
  Layout design = {.width = 800, .height = 1200};
  for (int row = 0; row < 6; ++row)
    design.elements.push_back({.type = "card", .box = {0.4, 0.15 + 0.14 * row, 0.6, 0.1}});
  const std::vector<Box> boxes = Denoise(PerturbCorners(design, kGaussian, 1), kGaussian);
  for (const Box& box : boxes) {
    EXPECT_NEAR(box.left(), boxes[0].left(), 1e-6);
    EXPECT_NEAR(box.right(), boxes[0].right(), 1e-6);
  }
}

TEST(Denoise, UnderUniformNoiseKeepsSizesAndStaysWithinTheScale) {
  for (int seed = 0; seed < 10; ++seed) {
    const Layout noisy = Perturb(Design(seed), kUniform, seed);
    const std::vector<Box> boxes = Denoise(noisy, kUniform);
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      const Box& seen = noisy.elements[i].box;
      EXPECT_EQ(boxes[i].w, seen.w);
      EXPECT_EQ(boxes[i].h, seen.h);
      EXPECT_NEAR(boxes[i].cx, seen.cx, kUniform.scale + 1e-12);
      EXPECT_NEAR(boxes[i].cy, seen.cy, kUniform.scale + 1e-12);
    }
  }
}

TEST(Denoise, AlignsOthersToALockedElement) {
  const Layout layout = {.elements = {{.type = "card", .box = {0.3, 0.2, 0.4, 0.1}, .locked = true},
                                      {.type = "card", .box = {0.306, 0.35, 0.393, 0.108}},
                                      {.type = "card", .box = {0.304, 0.5, 0.409, 0.094}}}};
  const std::vector<Box> boxes = Denoise(layout, kGaussian);
  EXPECT_EQ(boxes[0], layout.elements[0].box);
  EXPECT_NEAR(boxes[1].left(), 0.1, 1e-6);
  EXPECT_NEAR(boxes[2].left(), 0.1, 1e-6);
}

TEST(Denoise, MovesAGroupAsOneUnlessAMemberIsLocked) {
  Layout noisy = Perturb(Design(1), kGaussian, 1);
  std::vector<Element>& elements = noisy.elements;
  elements[0].group = elements[3].group = "free";
  elements[1].group = elements[4].group = "held";
  elements[4].locked = true;
  const std::vector<Box> boxes = Denoise(noisy, kGaussian);

  EXPECT_EQ(boxes[1], elements[1].box);
  EXPECT_EQ(boxes[4], elements[4].box);
  EXPECT_NE(boxes[0], elements[0].box);
  EXPECT_NEAR(boxes[0].cx - boxes[3].cx, elements[0].box.cx - elements[3].box.cx, 1e-12);
  EXPECT_NEAR(boxes[0].cy - boxes[3].cy, elements[0].box.cy - elements[3].box.cy, 1e-12);
  for (const int i : {0, 3}) {
    EXPECT_EQ(boxes[i].w, elements[i].box.w);
    EXPECT_EQ(boxes[i].h, elements[i].box.h);
  }
}

// The comparisons also fail for a value that is not a number.
void ExpectSoundBoxes(const Layout& layout, Noise noise) {
  const std::vector<Box> boxes = Denoise(layout, noise);
  ASSERT_EQ(boxes.size(), layout.elements.size());
  const double reach = 5.001 * noise.scale;
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    const Box& seen = layout.elements[i].box;
    EXPECT_NEAR(boxes[i].cx, seen.cx, reach);
    EXPECT_NEAR(boxes[i].cy, seen.cy, reach);
    EXPECT_NEAR(boxes[i].w, seen.w, reach);
    EXPECT_NEAR(boxes[i].h, seen.h, reach);
    EXPECT_GT(boxes[i].w, std::min(seen.w, noise.scale) / 40);
    EXPECT_GT(boxes[i].h, std::min(seen.h, noise.scale) / 40);
  }
}

TEST(Denoise, GivesSoundBoxesForExtremeLayouts) {
  const Element plain = {.type = "text", .box = {0.5, 0.5, 0.2, 0.1}, .font_size = 1e-300};
  const std::vector<Layout> layouts = {
      {.elements = {plain}},
      {.elements = {{.box = kCanvas, .locked = true}}},
      {.elements = std::vector(30, plain)},
      {.width = 1e9, .elements = {plain, {.box = {0.5, 0.5, 1e-9, 1e-9}}}},
      {.elements = {{.box = {0.5, 0.3, 0.8, 1e-9}}, {.box = {0.5, 0.3, 1e-9, 0.4}}, plain}},
      {.elements = {{.box = {-9, 9, 1, 1}}, {.box = {0, 0, 20, 20}, .font_size = 10}}},
  };
  for (const Layout& layout : layouts) {
    for (const double scale : {1e-300, 1e-6, 0.01, 1.0}) {
      SCOPED_TRACE(testing::Message() << "layout " << &layout - layouts.data() << " at " << scale);
      ExpectSoundBoxes(layout, {scale, NoiseKind::kGaussian});
      ExpectSoundBoxes(layout, {scale, NoiseKind::kUniform});
    }
  }
}

TEST(Denoise, MendsAGridOfTheMostElements) {
  Layout design;
  for (int row = 0; row < 16; ++row) {
    for (int column = 0; column < 16; ++column)
      design.elements.push_back({.box = {0.05 + 0.06 * column, 0.05 + 0.06 * row, 0.05, 0.04}});
  }
  constexpr Noise kSlight = {0.005, NoiseKind::kGaussian};
  const Layout noisy = PerturbCorners(design, kSlight, 0);
  EXPECT_GT(MeanIou(Denoise(noisy, kSlight), design), MeanIou(noisy.Boxes(), design) + 0.1);
}

}  // namespace
}  // namespace layoutenv::denoising_test
