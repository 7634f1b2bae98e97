#include "dataset/generator/recipe.h"

#include <array>
#include <charconv>

#include "common/core/text.h"
#include "dataset/generator/palette.h"

namespace layoutenv::generator {

std::string WriteRecipe(const Recipe& recipe) {
  return fmt::format("v1 {} {} {} {} {} {} {} {} {} {} {}", static_cast<int>(recipe.motif),
                     static_cast<int>(recipe.pattern), static_cast<int>(recipe.field),
                     recipe.palette, recipe.edge, recipe.x, recipe.y, recipe.half_width,
                     recipe.half_height, recipe.corner, recipe.variant);
}

Result<Recipe> ReadRecipe(std::string_view text) {
  const auto refuse = [text] {
    return BadField("backdrop", "{} is not a recipe of this version's generator", Quote(text));
  };
  constexpr int kFar = 1 << 16;
  constexpr std::array<int, 11> kLimits = {
      kMotifCount, kPatternCount, kFieldCount, kPalettes.size(), kFar, kFar, kFar, kFar,
      kFar,        kFar,          kFar};
  if (!text.starts_with("v1")) return refuse();

  std::array<int, kLimits.size()> numbers{};
  const char* at = text.data() + 2;
  const char* end = text.data() + text.size();
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (at == end || *at != ' ') return refuse();
    const auto [next, error] = std::from_chars(at + 1, end, numbers[i]);
    if (error != std::errc() || numbers[i] < 0 || numbers[i] >= kLimits[i]) return refuse();
    at = next;
  }
  const auto [motif, pattern, field, palette, edge, x, y, w, h, corner, variant] = numbers;
  if (at != end || std::min(w, h) < std::max(corner, 1)) return refuse();
  return Recipe{static_cast<Motif>(motif),
                static_cast<Pattern>(pattern),
                static_cast<Field>(field),
                palette,
                edge,
                x,
                y,
                w,
                h,
                corner,
                variant};
}

}  // namespace layoutenv::generator
