// A Recipe describes a generated background, and is kept as text in Layout::backdrop. It is enough
// to draw the background, and to compute its saliency without drawing.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "common/core/error.h"

namespace layoutenv::generator {

enum class Motif : std::uint8_t {
  kCup,
  kRecord,
  kPeaks,
  kPlanet,
  kPlant,
  kCitrus,
  kPizza,
  kBalloon,
  kBoat,
  kBall,
  kDoughnut,
  kCamera,
};
inline constexpr int kMotifCount = 12;

// Faint ornament around the subject.
enum class Pattern : std::uint8_t { kHalo, kRings, kRays, kDots, kWaves, kConfetti };
inline constexpr int kPatternCount = 6;

// Where the palette's field colour replaces its ground.
enum class Field : std::uint8_t { kNone, kLeft, kTop, kRight, kBottom, kAll };
inline constexpr int kFieldCount = 6;

// Lengths are whole pixels of the canvas.
struct Recipe {
  Motif motif = Motif::kCup;
  Pattern pattern = Pattern::kHalo;
  Field field = Field::kNone;
  int palette = 0;
  int edge = 0;  // The x or y at which a field on one side ends.
  // The subject stands in a frame with round corners, which may be a disc.
  int x = 0;
  int y = 0;
  int half_width = 1;
  int half_height = 1;
  int corner = 1;
  int variant = 0;  // Seeds the ornament and the subject's details.

  // Of the disc that holds the motif.
  int radius() const { return std::min(half_width, half_height); }

  bool operator==(const Recipe&) const = default;
};

std::string WriteRecipe(const Recipe& recipe);
Result<Recipe> ReadRecipe(std::string_view text);

}  // namespace layoutenv::generator
