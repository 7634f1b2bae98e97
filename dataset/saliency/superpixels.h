// Divides a picture into compact regions of similar colour, by simple linear iterative clustering.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "render/bitmap.h"

namespace layoutenv::saliency {

using LabColour = std::array<double, 3>;

double SquaredDistance(const LabColour& a, const LabColour& b);

// Holds the mean colour and position of some pixels. The position is in fractions of the picture.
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

// Finds up to 256 regions, alike on every CPU. The picture must be square, and is laid over white.
Superpixels FindSuperpixels(const Bitmap& picture);

}  // namespace layoutenv::saliency
