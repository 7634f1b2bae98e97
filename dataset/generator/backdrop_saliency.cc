#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "dataset/generator/backdrop.h"
#include "dataset/generator/recipe.h"

namespace layoutenv {

Result<SaliencyMap> BackdropSaliency(const Layout& layout) {
  constexpr int kCells = 96;
  const generator::Recipe recipe = LE_TRY(generator::ReadRecipe(layout.backdrop));
  const auto [width, height] = FitSize(layout.width, layout.height, kCells);
  std::vector<float> values(static_cast<std::size_t>(width) * height);
  const double step_x = layout.width / width;
  const double step_y = layout.height / height;
  const double per_radius = 1.0 / recipe.radius();
  std::array<double, kCells> dx_squared{};
  std::array<double, kCells> corner_x_squared{};
  const double corner_squared = 1.0 * recipe.corner * recipe.corner;
  int first = width;
  int last = 0;
  for (int column = 0; column < width; ++column) {
    const double dx = std::abs((column + 0.5) * step_x - recipe.x);
    const double corner_x = std::max(dx - (recipe.half_width - recipe.corner), 0.0);
    dx_squared[column] = dx * dx;
    corner_x_squared[column] = corner_x * corner_x;
    if (corner_x_squared[column] > corner_squared) continue;
    first = std::min(first, column);
    last = column;
  }
  for (int row = 0; row < height; ++row) {
    const double dy = std::abs((row + 0.5) * step_y - recipe.y);
    if (dy >= recipe.half_height) continue;
    const double corner_y = std::max(dy - (recipe.half_height - recipe.corner), 0.0);
    for (int column = first; column <= last; ++column) {
      if (corner_x_squared[column] + corner_y * corner_y > corner_squared) continue;
      const double centrality =
          std::max(1 - (dx_squared[column] + dy * dy) * per_radius * per_radius, 0.0);
      values[row * width + column] = static_cast<float>(0.7 + 0.3 * centrality);
    }
  }
  return SaliencyMap(width, height, values);
}

}  // namespace layoutenv
