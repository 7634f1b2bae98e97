// Defines opaque sRGB colours, and blends them. A colour is a plain value.
#pragma once

#include <cstdint>

namespace layoutenv {

struct Colour {
  std::uint32_t rgb = 0;  // 0xRRGGBB.

  constexpr std::uint32_t red() const { return rgb >> 16U & 0xFFU; }
  constexpr std::uint32_t green() const { return rgb >> 8U & 0xFFU; }
  constexpr std::uint32_t blue() const { return rgb & 0xFFU; }
  // Returns the brightness from 0 to 255, by the weights of ITU-R BT.601.
  constexpr std::uint32_t luma() const {
    return (299 * red() + 587 * green() + 114 * blue() + 500) / 1000;
  }

  bool operator==(const Colour&) const = default;
};

inline constexpr Colour kWhite = {0xFFFFFF};
inline constexpr Colour kBlack = {0x000000};

// Returns `from`, moved `percent` of the way to `to`. That must be from 0 to 100.
constexpr Colour Blend(Colour from, Colour to, std::uint32_t percent) {
  const auto channel = [percent](std::uint32_t a, std::uint32_t b) {
    return (a * (100 - percent) + b * percent + 50) / 100;
  };
  return {channel(from.red(), to.red()) << 16U | channel(from.green(), to.green()) << 8U |
          channel(from.blue(), to.blue())};
}

}  // namespace layoutenv
