#include "common/image/bitmap.h"

#include <algorithm>
#include <cmath>

namespace layoutenv {

PixelSize FitSize(double width, double height, int long_side) {
  const auto side = [&](double length) {
    return std::max(1, static_cast<int>(std::lround(length / std::max(width, height) * long_side)));
  };
  return {side(width), side(height)};
}

}  // namespace layoutenv
