#include "dataset/generator/motifs.h"

#include <array>
#include <cmath>

namespace layoutenv::generator {
namespace {

using image::OnCircle;
using image::Paint;
using image::Path;
using image::Point;
using image::Rect;
using Scope = image::RasterCanvas::Scope;

constexpr Colour kCream = {0xFFF8EC};
constexpr Colour kNight = {0x1D1F2E};
constexpr Colour kGold = {0xFFC94D};
constexpr Colour kLeaf = {0x1E7A4C};
constexpr Paint kShade = {kBlack, 0.14};
constexpr Paint kShine = {kWhite, 0.4};

struct Illustrator {
  image::RasterCanvas& canvas;
  Colour pop;
  Colour base_colour;
  Random& random;

  void Disc(Point centre, double radius, Paint paint) const {
    canvas.Fill(Path().Disc(centre, radius), paint);
  }

  void RoundWithShadow(double radius, Colour colour) const {
    Disc({0.035, 0.05}, radius, kShade);
    Disc({}, radius, {colour});
  }

  // Darkens the lower right of a ball.
  void ShadeBall(double radius) const {
    const Scope scope(canvas);
    canvas.Clip(Path().Disc({}, radius));
    canvas.Stroke(Path().Disc({-0.22 * radius, -0.22 * radius}, 1.35 * radius), kShade,
                  0.6 * radius);
  }

  void Leaf(Point base, double length, double angle, Colour colour) const {
    const Scope scope(canvas);
    canvas.Transform(base, length, angle);
    const Path half = Path().Move({}).Curve({0.2, 0.3}, {0.7, 0.28}, {1, 0});
    canvas.Fill(Path(half).Curve({0.7, -0.28}, {0.2, -0.3}, {}), {colour});
    canvas.Fill(half, kShade);
  }

  void Cloud(Point at, double size) const {
    const Scope scope(canvas);
    canvas.Transform(at, size);
    canvas.Fill(
        Path().Box({-1, -0.1, 2, 0.55}, 1).Disc({-0.3, -0.1}, 0.42).Disc({0.25, -0.2}, 0.55),
        {kCream, 0.9});
  }

  void Cup() const {
    canvas.Fill(Path().Oval({-0.7, 0.42, 1.44, 0.32}), kShade);
    canvas.Fill(Path().Oval({-0.72, 0.36, 1.44, 0.3}), {kCream});
    canvas.Fill(Path().Oval({-0.36, 0.44, 0.72, 0.14}), kShade);
    canvas.Stroke(Path().Disc({0.52, 0.1}, 0.17), {Blend(pop, kBlack, 12)}, 0.09);
    const Path bowl = Path()
                          .Move({-0.52, -0.14})
                          .Curve({-0.52, 0.3}, {-0.36, 0.54}, {0, 0.54})
                          .Curve({0.36, 0.54}, {0.52, 0.3}, {0.52, -0.14});
    canvas.Fill(bowl, {pop});
    canvas.Stroke(Path().Move({-0.41, 0.08}).Curve({-0.39, 0.2}, {-0.35, 0.29}, {-0.27, 0.36}),
                  kShine, 0.045);
    canvas.Fill(Path().Oval({-0.52, -0.27, 1.04, 0.26}), {kCream});
    canvas.Fill(Path().Oval({-0.45, -0.225, 0.9, 0.18}), {{0x5A3420}});
    for (const Point at : {Point{-0.22, -0.36}, Point{0, -0.42}, Point{0.22, -0.36}}) {
      canvas.Stroke(Path().Move(at).Curve({at.x - 0.16, at.y - 0.15}, {at.x + 0.16, at.y - 0.22},
                                          {at.x, at.y - 0.38}),
                    {kCream, 0.9}, 0.05);
    }
  }

  void Record() const {
    RoundWithShadow(0.84, kNight);
    for (int i = 0; i < 7; ++i)
      canvas.Stroke(Path().Disc({}, 0.4 + 0.062 * i), {kWhite, 0.14}, 0.008);
    const double light = random.Uniform(0.05, 0.15);
    for (const double from : {light, light + 0.5}) {
      canvas.Fill(Path().Arc({}, 0.84, from, from + 0.09).Line({}), {kWhite, 0.13});
    }
    Disc({}, 0.3, {pop});
    canvas.Stroke(Path().Arc({}, 0.2, 0.55, 0.95).Arc({}, 0.2, 0.15, 0.35), {kCream}, 0.025);
    Disc({}, 0.04, {kCream});
    canvas.Stroke(Path().Lines({{0.6, -0.6}, {0.66, 0.08}, {0.48, 0.34}}), {kCream}, 0.04);
    canvas.Stroke(Path().Lines({{0.49, 0.33}, {0.41, 0.44}}), {kCream}, 0.1);
    Disc({0.6, -0.6}, 0.11, {kCream});
    Disc({0.6, -0.6}, 0.05, {pop});
  }

  void Peak(Point top, double half_width, Colour rock) const {
    const Rect box = {top.x - half_width, top.y, 2 * half_width, 0.8 - top.y};
    canvas.Fill(Path().Lines({top, box.At(1, 1), box.At(0, 1)}), {rock});
    canvas.Fill(Path().Lines({top, box.At(0.64, 0.28), box.At(0.56, 0.23), box.At(0.5, 0.32),
                              box.At(0.44, 0.22), box.At(0.36, 0.28)}),
                {kCream});
    canvas.Fill(Path().Lines({top, box.At(1, 1), box.At(0.62, 1), box.At(0.5, 0.32)}), kShade);
  }

  void Peaks() const {
    Disc({random.Uniform(0.3, 0.45), -0.42}, 0.24, {kCream});
    for (const Point top :
         {Point{-1.9, 0.1}, Point{1.95, -0.05}, Point{-1.25, -0.1}, Point{1.25, 0.08}}) {
      Peak(top, 0.8, Blend(pop, base_colour, 55));
    }
    Peak({0.48, -0.16}, 0.85, Blend(pop, base_colour, 35));
    Peak({-0.2, -0.52}, 1.05, pop);
    const Colour forest = Blend(kLeaf, kNight, 55);
    Path land;
    land.Lines({{3, 0.6}, {3, 3}, {-3, 3}, {-3, 0.6}}).Curve({-2, 0.8}, {-1.6, 0.7}, {-1, 0.55});
    land.Curve({-0.4, 0.4}, {0.3, 0.8}, {1, 0.5}).Curve({1.5, 0.35}, {2, 0.8}, {3, 0.6});
    canvas.Fill(land, {forest});
    for (const double x : {-1.5, -1.3, -0.72, -0.52, -0.34, 0.42, 0.62, 1.2, 1.4}) {
      const double top = random.Uniform(0.12, 0.28);
      for (int tier = 0; tier < 3; ++tier) {
        const double y = top + 0.12 * tier;
        const double half = 0.08 + 0.025 * tier;
        canvas.Fill(Path().Lines({{x, y}, {x + half, y + 0.28}, {x - half, y + 0.28}}), {forest});
      }
    }
  }

  void Planet() const {
    canvas.Fill(Path().Box({-3, -3, 6, 6}), {Blend(base_colour, {0x16144A}, 92)});
    for (int i = 0; i < 200; ++i) {
      const Point at =
          OnCircle({}, std::sqrt(0.3 + 0.035 * i), 0.382 * i + random.Uniform(0, 0.04));
      Disc(at, random.Uniform(0.005, 0.018), {kCream});
    }
    Disc({-0.5, -0.58}, 0.09, {kCream});
    canvas.Transform({}, 1, random.Uniform(-0.08, -0.04));
    const Path ring = Path().Oval({-0.84, -0.22, 1.68, 0.44});
    canvas.Stroke(ring, {kGold}, 0.075);
    Disc({}, 0.5, {Blend(pop, kWhite, 12)});
    {
      const Scope scope(canvas);
      canvas.Clip(Path().Disc({}, 0.5));
      for (const double y : {-0.38, -0.2, -0.02}) {
        canvas.Stroke(Path().Move({-0.6, y}).Curve({-0.2, y + 0.1}, {0.2, y + 0.1}, {0.6, y}),
                      {kWhite, 0.25}, random.Uniform(0.04, 0.1));
      }
    }
    ShadeBall(0.5);
    canvas.Clip(Path().Box({-1, 0, 2, 1}));
    canvas.Stroke(ring, {kGold}, 0.075);
  }

  void Plant() const {
    Disc({}, 0.88, {kCream, 0.55});
    for (const int i : {-3, 3, -2, 2, -1, 1, 0}) {
      const double angle = 0.75 + 0.066 * i + random.Uniform(-0.008, 0.008);
      const Point base = OnCircle({0, 0.25}, 0.42 - 0.07 * std::abs(i), angle);
      canvas.Stroke(Path().Lines({{0, 0.3}, base}), {Blend(kLeaf, kNight, 30)}, 0.022);
      Leaf(base, 0.64 - 0.02 * std::abs(i), angle + 0.008 * i, Blend(kLeaf, kGold, i % 2 ? 22 : 0));
    }
    canvas.Fill(Path().Oval({-0.4, 0.73, 0.8, 0.1}), kShade);
    canvas.Fill(Path().Lines({{-0.29, 0.3}, {0.29, 0.3}, {0.21, 0.78}, {-0.21, 0.78}}), {pop});
    canvas.Fill(
        Path().Lines(
            {{-0.29, 0.3}, {0.29, 0.3}, {0.21, 0.78}, {0.1, 0.78}, {0.15, 0.42}, {-0.27, 0.42}}),
        kShade);
    canvas.Fill(Path().Box({-0.34, 0.24, 0.68, 0.14}, 0.03), {pop});
  }

  void Citrus() const {
    const Colour rind = random.Pick(std::array<Colour, 3>{{{0xF57C13}, {0xF2593C}, {0x63A82E}}});
    Leaf({0.25, -0.42}, 0.54, 0.78, kLeaf);
    Leaf({0.35, -0.36}, 0.54, 0.93, Blend(kLeaf, kGold, 22));
    canvas.Transform({-0.06, 0.09}, 1, random.Uniform());
    RoundWithShadow(0.7, rind);
    Disc({}, 0.63, {kCream});
    const Paint flesh = {Blend(rind, kGold, 40)};
    for (int i = 0; i < 9; ++i) {
      const double angle = i / 9.0;
      const Path segment = Path()
                               .Arc({}, 0.53, angle - 0.037, angle + 0.037)
                               .Line(OnCircle({}, 0.14, angle))
                               .Close();
      canvas.Fill(segment, flesh);
      canvas.Stroke(segment, flesh, 0.07);
      canvas.Stroke(
          Path().Lines({OnCircle({}, 0.33, angle + 0.01), OnCircle({}, 0.46, angle + 0.014)}),
          kShine, 0.025);
    }
  }

  void WholePizza() const {
    Disc({}, 0.78, {{0xD98F45}});
    Disc({}, 0.68, {{0xC9372A}});
    canvas.Fill(Path().Scallops({-0.65, -0.65, 1.3, 1.3}, 13, 0.06), {{0xFFD978}});
    for (int i = 0; i < 6; ++i) {
      const double angle = (i + 0.5) / 6;
      const Point slice = OnCircle({}, 0.46, angle + (i % 2 ? 0.025 : -0.025));
      Disc(slice, 0.105, {{0xC9372A}});
      Disc(OnCircle(slice, 0.04, i * 0.37), 0.02, kShade);
      Leaf(OnCircle({}, 0.42, angle + (i % 2 ? -0.045 : 0.045)), 0.17, angle, kLeaf);
      canvas.Stroke(Path().Disc(OnCircle({}, 0.23, angle), 0.035), {kNight}, 0.026);
      canvas.Stroke(Path().Lines({{}, OnCircle({}, 0.77, i / 6.0)}), kShade, 0.012);
    }
  }

  // With one slice drawn out.
  void Pizza() const {
    RoundWithShadow(0.88, kCream);
    canvas.Transform({}, 1, random.Uniform());
    for (const bool slice : {false, true}) {
      const Scope scope(canvas);
      if (slice) canvas.Transform(OnCircle({}, 0.13, 1 / 12.0), 1);
      canvas.Clip(Path().Arc({}, 1, slice ? 0 : 1 / 6.0, slice ? 1 / 6.0 : 1).Line({}));
      WholePizza();
    }
  }

  void Balloon() const {
    Cloud({-0.58, 0.36}, 0.26);
    Cloud({0.58, 0.42}, 0.2);
    Cloud({-1.4, -0.4}, 0.22);
    Cloud({1.35, -0.25}, 0.3);
    canvas.Transform({}, 1, random.Uniform(-0.015, 0.015));
    canvas.Stroke(Path().Lines({{-0.13, 0.44}, {-0.1, 0.64}}).Lines({{0.13, 0.44}, {0.1, 0.64}}),
                  {kNight}, 0.015);
    const std::array<std::pair<double, Colour>, 3> gores = {
        {{1, pop}, {0.68, kCream}, {0.27, pop}}};
    for (const auto& [w, colour] : gores) {
      canvas.Fill(Path()
                      .Move({-0.15 * w, 0.44})
                      .Curve({-0.3 * w, 0.22}, {-0.57 * w, 0.05}, {-0.57 * w, -0.28})
                      .Curve({-0.57 * w, -0.6}, {-0.32 * w, -0.82}, {0, -0.82})
                      .Curve({0.32 * w, -0.82}, {0.57 * w, -0.6}, {0.57 * w, -0.28})
                      .Curve({0.57 * w, 0.05}, {0.3 * w, 0.22}, {0.15 * w, 0.44}),
                  {colour});
    }
    canvas.Fill(Path().Box({-0.165, 0.42, 0.33, 0.06}, 0.02), {kNight});
    canvas.Fill(Path().Box({-0.115, 0.62, 0.23, 0.17}, 0.04), {{0x6B4026}});
  }

  void Sea(double level, double shift, Colour colour) const {
    Path water;
    water.Move({shift - 3.4, level});
    for (int i = 0; i < 17; ++i) {
      const double x = shift - 3.4 + 0.4 * i;
      water.Curve({x + 0.1, level + 0.09}, {x + 0.3, level + 0.09}, {x + 0.4, level});
    }
    canvas.Fill(water.Line({3.5, 3}).Line({-3.5, 3}), {colour});
  }

  void Boat() const {
    constexpr Colour kSea = {0x1B6CA8};
    Disc({0.52, -0.42}, 0.17, {kCream});
    Cloud({-0.58, -0.3}, 0.19);
    Sea(0.36, 0.1, Blend(kSea, kWhite, 35));
    {
      const Scope scope(canvas);
      canvas.Transform({}, 1, random.Uniform(-0.015, 0.015));
      canvas.Fill(Path()
                      .Move({0.04, -0.7})
                      .Curve({0.36, -0.42}, {0.52, -0.1}, {0.56, 0.22})
                      .Line({0.04, 0.22}),
                  {kCream});
      canvas.Fill(Path()
                      .Move({-0.04, -0.56})
                      .Curve({-0.2, -0.3}, {-0.42, 0}, {-0.52, 0.22})
                      .Line({-0.04, 0.22}),
                  {pop});
      canvas.Stroke(Path().Lines({{0, -0.82}, {0, 0.3}}), {kNight}, 0.025);
      canvas.Fill(Path().Lines({{0, -0.84}, {-0.2, -0.77}, {0, -0.7}}), {pop});
      canvas.Fill(Path().Lines({{-0.62, 0.29}, {0.62, 0.29}, {0.42, 0.6}, {-0.42, 0.6}}), {kNight});
    }
    Sea(0.48, -0.1, kSea);
    Sea(0.7, 0.1, Blend(kSea, kNight, 40));
  }

  void Ball() const {
    RoundWithShadow(0.78, {0xEE7623});
    ShadeBall(0.78);
    {
      const Scope scope(canvas);
      canvas.Clip(Path().Disc({}, 0.78));
      canvas.Transform({}, 1, random.Uniform(0.04, 0.12));
      canvas.Stroke(Path()
                        .Move({0, -0.8})
                        .Curve({0.08, -0.3}, {0.08, 0.3}, {0, 0.8})
                        .Move({-0.8, 0})
                        .Curve({-0.3, 0.1}, {0.3, 0.1}, {0.8, 0})
                        .Disc({-0.98, 0}, 0.68)
                        .Disc({1.06, 0}, 0.66),
                    {kNight}, 0.035);
    }
    canvas.Stroke(Path().Arc({}, 0.66, 0.56, 0.65), kShine, 0.05);
  }

  void Doughnut() const {
    const Colour icing = random.Pick(std::array<Colour, 2>{{{0xF2699C}, {0x6B3A26}}});
    RoundWithShadow(0.8, {0xE3A45C});
    canvas.Fill(Path().Scallops({-0.73, -0.74, 1.46, 1.46}, 9, 0.09), {icing});
    canvas.Fill(Path().Scallops({-0.31, -0.31, 0.62, 0.62}, 6, 0.1), {{0xE3A45C}});
    Disc({}, 0.21, {Blend(base_colour, kBlack, 14)});
    canvas.Stroke(Path().Arc({}, 0.58, 0.55, 0.66), kShine, 0.05);
    constexpr std::array<Colour, 3> kSprinkles = {kCream, kGold, {0x6ED3D0}};
    for (int i = 0; i < 30; ++i) {
      const Point at = OnCircle({}, 0.41 + 0.08 * (i % 3) + random.Uniform(0, 0.02), i / 30.0);
      const double angle = random.Uniform();
      canvas.Stroke(Path().Lines({OnCircle(at, 0.03, angle), OnCircle(at, -0.03, angle)}),
                    {random.Pick(kSprinkles)}, 0.032);
    }
  }

  void Camera() const {
    canvas.Transform({}, 1, random.Uniform(-0.03, 0.03));
    canvas.Fill(Path().Box({-0.68, -0.32, 1.44, 0.88}, 0.12), kShade);
    canvas.Fill(Path().Box({-0.56, -0.47, 0.2, 0.14}, 0.03), {kNight});
    canvas.Fill(Path().Box({-0.72, -0.38, 1.44, 0.88}, 0.12).Box({-0.24, -0.54, 0.48, 0.3}, 0.08),
                {kCream});
    canvas.Fill(Path().Box({-0.72, -0.12, 1.44, 0.48}), {pop});
    canvas.Fill(Path().Box({0.4, -0.31, 0.2, 0.12}, 0.03).Box({-0.1, -0.48, 0.2, 0.1}, 0.03),
                {kNight});
    const Point lens = {0, 0.1};
    Disc(lens, 0.37, {kCream});
    Disc(lens, 0.32, {kNight});
    Disc(lens, 0.22, {{0x35507E}});
    Disc(lens, 0.11, {kNight});
    Disc({-0.09, 0.01}, 0.05, {kWhite, 0.85});
  }
};

}  // namespace

void DrawMotif(image::RasterCanvas& canvas, Motif motif, const Palette& palette, Colour base_colour,
               Random& random) {
  using I = Illustrator;
  constexpr std::array<void (I::*)() const, kMotifCount> kDrawings = {
      &I::Cup,   &I::Record,  &I::Peaks, &I::Planet, &I::Plant,    &I::Citrus,
      &I::Pizza, &I::Balloon, &I::Boat,  &I::Ball,   &I::Doughnut, &I::Camera};
  const Scope scope(canvas);
  const Illustrator illustrator = {canvas, palette.pop, base_colour, random};
  (illustrator.*kDrawings[static_cast<std::size_t>(motif)])();
}

}  // namespace layoutenv::generator
