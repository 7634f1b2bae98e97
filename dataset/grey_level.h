#pragma once

#include <cstdint>

namespace layoutenv {

// A Bitmap pixel's brightness over black, from 0 to 255, with the weights of ITU-R BT.601.
constexpr std::uint32_t GreyLevel(std::uint32_t pixel) {
  return (299 * (pixel >> 16U & 0xFFU) + 587 * (pixel >> 8U & 0xFFU) + 114 * (pixel & 0xFFU) +
          500) /
         1000;
}

}  // namespace layoutenv
