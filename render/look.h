// A Look says how a generated element is drawn: its typeface, alignment, shape and colours. The
// generator writes it as text into Element::look, and the poster style reads it back.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "render/colour.h"

namespace layoutenv {

enum class Face : std::uint8_t {
  kText,
  kStrong,
  kGrotesque,
  kGeometric,
  kCondensed,
  kSerif,
  kScript,
  kSpaced,
};

// Lengths are in ems.
struct Typeface {
  const char* families;  // In order of preference.
  int weight;
  bool italic;
  double leading;  // From one baseline to the next.
  double cap_height;
  double tracking;  // Extra room between letters.
};

inline constexpr auto kTypefaces = std::to_array<Typeface>({
    {"Inter,DejaVu Sans,sans-serif", 400, false, 1.35, 0.73, 0},
    {"Inter,DejaVu Sans,sans-serif", 600, false, 1.25, 0.73, 0},
    {"Inter Display,DejaVu Sans,sans-serif", 800, false, 1.05, 0.72, 0},
    {"League Spartan,DejaVu Sans,sans-serif", 700, false, 0.95, 0.66, 0},
    {"Bebas Neue,DejaVu Sans,sans-serif", 700, false, 0.88, 0.70, 0},
    {"Vollkorn,DejaVu Serif,serif", 700, false, 1.05, 0.68, 0},
    {"Lobster Two,DejaVu Serif,serif", 700, true, 1.12, 0.72, 0},
    {"Inter,DejaVu Sans,sans-serif", 600, false, 1.3, 0.73, 0.12},
});

constexpr const Typeface& TypefaceOf(Face face) {
  return kTypefaces[static_cast<std::size_t>(face)];
}

enum class Flush : std::uint8_t { kLeft, kCentre, kRight };

// The outline of an underlay or a button, or the emblem of a logo.
enum class Shape : std::uint8_t { kSquare, kRounded, kPill, kSeal };

struct Look {
  Face face = Face::kText;
  Flush flush = Flush::kLeft;
  Shape shape = Shape::kRounded;
  Colour ink;
  Colour fill;

  bool operator==(const Look&) const = default;
};

// Fifteen characters, which a std::string holds without allocating.
std::string WriteLook(const Look& look);

// Nothing unless WriteLook could have written the text.
std::optional<Look> ReadLook(std::string_view text);

}  // namespace layoutenv
