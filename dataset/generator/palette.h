// Lists the colour palettes of generated designs.
#pragma once

#include <array>

#include "render/colour.h"

namespace layoutenv::generator {

// Ink and accent are legible on the ground, and the ground is legible on them.
struct Palette {
  Colour ground;
  Colour ink;
  Colour accent;
  Colour field;  // Fills large areas: the disc behind the subject, or one side of a split.
  Colour pop;    // Colours parts of the subject.

  // Returns the colour of cards and input fields.
  constexpr Colour tint() const { return Blend(ground, field, 32); }
};

inline constexpr auto kPalettes = std::to_array<Palette>({
    {{0xFBF3E4}, {0x25201C}, {0xC23B1E}, {0xF4B942}, {0x1F7A72}},
    {{0x14213D}, {0xF7F4EC}, {0xFCB833}, {0x35589A}, {0xEF6351}},
    {{0x123C33}, {0xF5F0E1}, {0xF2C572}, {0x3E8468}, {0xEE7B5B}},
    {{0xFCE4DF}, {0x3B1730}, {0xB7244F}, {0xF59E94}, {0x2D6A8E}},
    {{0xFFD23F}, {0x1C1A27}, {0xA3201A}, {0xF58F29}, {0x21609E}},
    {{0xE9F3F5}, {0x10303F}, {0x0B6684}, {0x8CCFDA}, {0xF26B4E}},
    {{0x2A1745}, {0xFAF2FF}, {0xFF9EB5}, {0x6B45B0}, {0xFFB627}},
    {{0xA82A22}, {0xFFF6E8}, {0xFFD980}, {0xE2703F}, {0x17465C}},
    {{0xEEF1E2}, {0x1F2E1C}, {0x356B33}, {0xB3CF8B}, {0xE2673A}},
    {{0x17181C}, {0xF4F4F0}, {0xCBF05A}, {0x474C63}, {0xFF6B57}},
    {{0x1C43B8}, {0xFFFFFF}, {0xFFDD66}, {0x5C8DF2}, {0xFF7A66}},
    {{0xFAFAF7}, {0x15161A}, {0x2B45D4}, {0xFFC7B0}, {0xF0503C}},
    {{0xF0E6FA}, {0x261A45}, {0x5E35B8}, {0xBFA6EE}, {0xF2665E}},
    {{0x38221A}, {0xFAEEDD}, {0xF2A65A}, {0x96603F}, {0x3C9D9B}},
    {{0x075660}, {0xF2FBF8}, {0xFFCFA3}, {0x2A9D9A}, {0xF0644C}},
    {{0xCFEFDF}, {0x12302B}, {0xA82F45}, {0x6FC7A6}, {0xF2704F}},
});

}  // namespace layoutenv::generator
