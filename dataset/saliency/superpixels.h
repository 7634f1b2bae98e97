#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "common/image/bitmap.h"

namespace layoutenv::saliency {

using LabColour = std::array<double, 3>;

double SquaredDistance(const LabColour& a, const LabColour& b);

// The mean colour and place of some pixels. The place is in fractions of the picture.
struct Region {
  LabColour colour{};
  double x = 0;
  double y = 0;
};

struct Superpixels {
  std::size_t side = 0;
  std::vector<std::size_t> labels;  // Each pixel's region, row by row.
  std::vector<Region> regions;      // None is empty.
};

// Up to 256 compact regions of like colour, by simple linear iterative clustering. Needs a square
// picture, which is taken to lie on white. The same on every CPU.
Superpixels FindSuperpixels(const Bitmap& picture);

}  // namespace layoutenv::saliency
