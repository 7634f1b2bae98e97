#include <algorithm>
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
  const double per_radius = 1.0 / recipe.radius;
  auto value = values.begin();
  for (int row = 0; row < height; ++row) {
    const double dy = ((row + 0.5) * step_y - recipe.y) * per_radius;
    for (int column = 0; column < width; ++column) {
      const double dx = ((column + 0.5) * step_x - recipe.x) * per_radius;
      const double squared = dx * dx + dy * dy;
      // 1 − r⁴: a plateau, as maps of salient objects have.
      *value++ = static_cast<float>(std::max(1 - squared * squared, 0.0));
    }
  }
  return SaliencyMap(width, height, values);
}

}  // namespace layoutenv
