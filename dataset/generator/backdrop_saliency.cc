#include <algorithm>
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
  for (int row = 0; row < height; ++row) {
    const double dy = std::abs((row + 0.5) * step_y - recipe.y);
    if (dy >= recipe.half_height) continue;
    for (int column = 0; column < width; ++column) {
      const double dx = std::abs((column + 0.5) * step_x - recipe.x);
      const double corner_x = std::max(dx - (recipe.half_width - recipe.corner), 0.0);
      const double corner_y = std::max(dy - (recipe.half_height - recipe.corner), 0.0);
      if (corner_x * corner_x + corner_y * corner_y > 1.0 * recipe.corner * recipe.corner) continue;
      const double centrality = std::max(1 - (dx * dx + dy * dy) * per_radius * per_radius, 0.0);
      values[row * width + column] = static_cast<float>(0.7 + 0.3 * centrality);
    }
  }
  return SaliencyMap(width, height, values);
}

}  // namespace layoutenv
