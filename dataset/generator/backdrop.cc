#include "dataset/generator/backdrop.h"

#include <algorithm>

#include "common/core/random.h"
#include "dataset/generator/motifs.h"
#include "dataset/generator/palette.h"
#include "dataset/generator/recipe.h"
#include "render/raster.h"

namespace layoutenv {
namespace {

using generator::Field;
using generator::Pattern;
using generator::Recipe;
using image::OnCircle;
using image::Path;
using image::Point;
using image::Rect;

Rect FieldOf(const Recipe& recipe, const Rect& whole) {
  const double edge = recipe.edge;
  switch (recipe.field) {
    case Field::kLeft:
      return {0, 0, edge, whole.h};
    case Field::kTop:
      return {0, 0, whole.w, edge};
    case Field::kRight:
      return {edge, 0, whole.w - edge, whole.h};
    case Field::kBottom:
      return {0, edge, whole.w, whole.h - edge};
    default:
      return whole;
  }
}

// Around the disc of radius 1 at the origin, and faint enough for text to be read over it.
void DrawPattern(image::RasterCanvas& canvas, Pattern pattern, Colour colour, Random& random) {
  constexpr double kFar = 16;
  Path path;
  switch (pattern) {
    case Pattern::kHalo:
      for (const double radius : {1.16, 1.42, 1.8}) {
        canvas.Fill(Path().Disc({}, radius), {colour, 0.1});
      }
      break;
    case Pattern::kRings:
      for (int i = 1; i <= 9; ++i) {
        canvas.Stroke(Path().Disc({}, 1 + 0.1 * i + 0.016 * i * i), {colour, 0.42 - 0.04 * i},
                      0.012);
      }
      break;
    case Pattern::kRays:
      for (int i = 0; i < 18; ++i) {
        path.Lines({{}, OnCircle({}, kFar, i / 18.0), OnCircle({}, kFar, (i + 0.5) / 18)}).Close();
      }
      canvas.Fill(path, {colour, 0.13});
      break;
    case Pattern::kDots:
      for (int ring = 0; ring < 7; ++ring) {
        for (int i = 0; i < 44; ++i) {
          path.Disc(OnCircle({}, 1.1 + 0.125 * ring, (i + 0.5 * ring) / 44), 0.044 - 0.0055 * ring);
        }
      }
      canvas.Fill(path, {colour, 0.22});
      break;
    case Pattern::kWaves:
      for (const double level : {-0.1, 0.3, 0.7}) {
        Path wave;
        wave.Move({-kFar, level});
        for (int i = 0; i < 8; ++i) {
          const double x = 4 * i - kFar;
          wave.Curve({x + 1.6, level - 0.9}, {x + 2.4, level + 0.9}, {x + 4, level});
        }
        canvas.Fill(wave.Line({kFar, kFar}).Line({-kFar, kFar}), {colour, 0.08});
      }
      break;
    case Pattern::kConfetti:
      for (int i = 0; i < 34; ++i) {
        const Point at = OnCircle({}, 1.14 + 0.26 * (i % 4) + random.Uniform(0, 0.2), i / 34.0);
        const double angle = random.Uniform();
        if (i % 3 == 0) {
          path.Disc(at, 0.035);
        } else {
          path.Arc(at, 0.06, angle, angle + 0.3);
        }
      }
      canvas.Stroke(path, {colour, 0.3}, 0.024);
      break;
  }
}

}  // namespace

Result<Bitmap> DrawBackdrop(const Layout& layout, int long_side) {
  LE_TRY(Validate({.size = long_side}));
  const Recipe recipe = LE_TRY(generator::ReadRecipe(layout.backdrop));
  const generator::Palette& palette = generator::kPalettes[recipe.palette];
  Bitmap bitmap =
      Bitmap::Filled(FitSize(layout.width, layout.height, long_side), kOpaque | palette.ground.rgb);
  image::RasterCanvas canvas(bitmap);
  // The larger scale, since the short side was rounded and must be covered too.
  canvas.Transform({}, std::max(bitmap.width / layout.width, bitmap.height / layout.height));
  const Point centre = {1.0 * recipe.x, 1.0 * recipe.y};
  const bool disc = recipe.corner == std::max(recipe.half_width, recipe.half_height);
  const bool on_field = recipe.field != Field::kNone;
  Random random(recipe.variant);
  {
    const image::RasterCanvas::Scope scope(canvas);
    if (on_field) {
      const Path field = Path().Box(FieldOf(recipe, {0, 0, layout.width, layout.height}));
      canvas.Fill(field, {palette.field});
      canvas.Clip(field);
    }
    canvas.Transform(centre, recipe.radius());
    if (disc) DrawPattern(canvas, recipe.pattern, on_field ? kWhite : palette.field, random);
  }

  const Colour base_colour = on_field ? Blend(palette.field, kWhite, 42) : palette.field;
  const Rect frame = Rect::Around(centre, 2.0 * recipe.half_width, 2.0 * recipe.half_height);
  canvas.Clip(Path().Box(frame, recipe.corner));
  canvas.Fill(Path().Box(frame), {base_colour});
  canvas.Transform(centre, recipe.radius());
  // Ornament surrounds a disc, and fills a larger frame.
  if (!disc) {
    const image::RasterCanvas::Scope scope(canvas);
    canvas.Transform({}, 0.85);
    DrawPattern(canvas, recipe.pattern, kWhite, random);
  }
  generator::DrawMotif(canvas, recipe.motif, palette, base_colour, random);
  return bitmap;
}

}  // namespace layoutenv
