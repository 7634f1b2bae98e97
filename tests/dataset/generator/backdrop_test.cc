#include "dataset/generator/backdrop.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "dataset/generator/calibration.h"
#include "dataset/generator/generator.h"
#include "dataset/generator/palette.h"
#include "dataset/generator/recipe.h"
#include "engine/starts.h"
#include "render/look.h"
#include "render/render.h"
#include "render/typesetter.h"
#include "tests/support/results.h"

namespace layoutenv {
namespace {

// As WCAG 2 defines it.
double Contrast(Colour a, Colour b) {
  const auto light = [](Colour colour) {
    const auto linear = [](double level) {
      return level <= 10 ? level / 255 / 12.92 : std::pow((level / 255 + 0.055) / 1.055, 2.4);
    };
    return 0.05 + 0.2126 * linear(colour.red()) + 0.7152 * linear(colour.green()) +
           0.0722 * linear(colour.blue());
  };
  return std::max(light(a), light(b)) / std::min(light(a), light(b));
}

TEST(Backdrop, PalettesAreLegible) {
  for (const generator::Palette& palette : generator::kPalettes) {
    EXPECT_GE(Contrast(palette.ink, palette.ground), 4.5) << std::hex << palette.ground.rgb;
    EXPECT_GE(Contrast(palette.accent, palette.ground), 4.5) << std::hex << palette.ground.rgb;
    EXPECT_GE(Contrast(palette.ink, palette.tint()), 4.5) << std::hex << palette.ground.rgb;
  }
}

TEST(Backdrop, TheSalientPartIsWhereThePictureIsBusy) {
  std::set<generator::Motif> motifs;
  for (int seed = 0; seed < 80; ++seed) {
    const Layout design = GenerateLayout(Generator::kV1, Split::kTrain, seed, 3, 10);
    motifs.insert(Must(generator::ReadRecipe(design.backdrop)).motif);
    const SaliencyMap saliency = Must(BackdropSaliency(design));
    const Bitmap picture = Must(DrawBackdrop(design, 96));
    ASSERT_EQ(picture.size(), (PixelSize{saliency.width(), saliency.height()}));
    // Of the steps in brightness between neighbours, outside and inside the subject.
    std::array<double, 2> energy{};
    std::array<double, 2> pixels{};
    for (int y = 0; y < picture.height; ++y) {
      for (int x = 1; x < picture.width; ++x) {
        ASSERT_GE(picture.At(x, y), kOpaque);
        const double step =
            1.0 * Colour{picture.At(x, y)}.luma() - Colour{picture.At(x - 1, y)}.luma();
        const std::size_t salient = saliency.At(x, y) > 0.5 ? 1 : 0;
        energy[salient] += step * step;
        ++pixels[salient];
      }
    }
    EXPECT_GT(energy[1] / pixels[1], 2 * energy[0] / pixels[0]) << design.id;
  }
  EXPECT_EQ(std::ssize(motifs), generator::kMotifCount);
}

TEST(Backdrop, PerturbedStartsOftenCoverTheSubject) {
  constexpr std::array kLeastShares = {0.15, 0.4, 0.6};
  constexpr int kStarts = 1000;
  for (std::size_t i = 0; i < kNoiseTasks.size(); ++i) {
    int covering = 0;
    for (int seed = 0; seed < kStarts; ++seed) {
      const Task& task = kTasks[i];
      const Layout design =
          GenerateLayout(Generator::kV1, Split::kVal, seed, task.min_elements, task.max_elements);
      const Layout start = Perturb(design, {task.noise}, seed);
      if (Must(BackdropSaliency(start)).CoveredShare(start.Boxes()) > 0.01) ++covering;
    }
    EXPECT_GT(covering, kLeastShares[i] * kStarts) << kTasks[i].name;
  }
}

TEST(Backdrop, IsTheSameEveryTimeAndHasThePicturesSize) {
  const Layout design = GenerateLayout(Generator::kV1, Split::kTest, 7, 3, 10);
  EXPECT_TRUE(Must(DrawBackdrop(design, 200)) == Must(DrawBackdrop(design, 200)));
  for (const int size : {64, 2048}) {
    EXPECT_EQ(Must(DrawBackdrop(design, size)).size(), PictureSize(design, size));
  }
  EXPECT_EQ(Outcome(DrawBackdrop(design, 5000)),
            "bad_request: size: 5000 must be from 64 to 2048 pixels");
}

TEST(Backdrop, RefusesWhatIsNoRecipe) {
  Layout layout = GenerateLayout(Generator::kV1, Split::kTest, 7, 3, 10);
  EXPECT_EQ(generator::WriteRecipe(Must(generator::ReadRecipe(layout.backdrop))), layout.backdrop);
  for (const char* recipe : {"", "v1", "v2 0 0 0 0 0 9 9 9 9 9 0", "v1 12 0 0 0 0 9 9 9 9 9 0",
                             "v1 0 0 0 16 0 9 9 9 9 9 0", "v1 0 0 0 0 0 9 9 0 9 0 0",
                             "v1 0 0 0 0 0 -9 9 9 9 9 0", "v1 0 0 0 0 0 9 9 9 9 9 0 1"}) {
    layout.backdrop = recipe;
    EXPECT_THAT(Outcome(BackdropSaliency(layout)), testing::HasSubstr("not a recipe")) << recipe;
    EXPECT_THAT(Outcome(DrawBackdrop(layout, 64)), testing::HasSubstr("not a recipe")) << recipe;
  }
}

// Fails if the fonts in scripts/packages are missing, or differ from the tables of widths.
TEST(Lettering, BoxesHugTheTextAsTheFontsSetIt) {
  // The tables have Inter 4.0's beta, in which this sign is 0.81 em. Where a later Inter has
  // redrawn it, pictures set such text a little smaller.
  const auto percent = image::FitText("%", {Face::kGrotesque, Flush::kLeft, 100}, {0, 0, 1e5, 1e5});
  const bool redrawn = percent.at(0).width > 84;
  for (int seed = 0; seed < 150; ++seed) {
    const Layout design = GenerateLayout(Generator::kV1, Split::kTrain, seed, 3, 10);
    for (const Element& element : design.elements) {
      const bool role = std::ranges::count(kRealRoles, element.type, &RoleFigures::type) > 0;
      if (!role) continue;
      const image::TextStyle style = {ReadLook(element.look)->face, Flush::kLeft,
                                      element.font_size * design.height};
      const bool has_percent = element.text.find('%') != std::string::npos;
      if (redrawn && has_percent && style.face == Face::kGrotesque) continue;
      const auto lines = image::FitText(element.text, style, {0, 0, 1e5, 1e5});
      const double width = std::ranges::max(lines, {}, &image::TextLine::width).width;
      ASSERT_NEAR(width / (element.box.w * design.width), 1, 0.08) << design.id << element.text;
    }
  }
}

}  // namespace
}  // namespace layoutenv
