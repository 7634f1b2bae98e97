// NumPy's .npy files, as far as they hold one plane of numbers.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "common/core/error.h"

namespace layoutenv::saliency {

inline constexpr std::string_view kNpyMagic = "\x93NUMPY";
// A summed-area table takes 8 bytes a pixel.
inline constexpr std::size_t kMaxMapPixels = std::size_t{4096} * 4096;

struct Plane {
  int width = 0;
  int height = 0;
  std::vector<float> values;  // Row by row.
};

// Floats, integers or booleans of either byte order, in C or Fortran order, with two axes besides
// any of length 1. Unsigned 8-bit values are divided by 255. Needs bytes that start with kNpyMagic.
Result<Plane> DecodeNpy(std::string_view bytes);

// An array of uint8. Needs width × height levels, row by row.
std::string EncodeNpy(int width, int height, std::string_view levels);

}  // namespace layoutenv::saliency
