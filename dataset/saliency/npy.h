// Reads and writes those of NumPy's .npy files that hold one two-dimensional array of numbers.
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

// Reads floats, integers or booleans of either byte order, in C or Fortran order, with two axes
// besides any of length 1. It divides uint8 values by 255. The bytes must start with kNpyMagic.
Result<Plane> DecodeNpy(std::string_view bytes);

// Writes an array of uint8 from width × height levels, given row by row.
std::string EncodeNpy(int width, int height, std::string_view levels);

}  // namespace layoutenv::saliency
