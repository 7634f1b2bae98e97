// What a brief says about the background's subject.
#include <map>
#include <ranges>

#include "engine/rules/standard_v2/constraints.h"
#include "engine/rules/standard_v2/derivation.h"

namespace layoutenv::standard_v2 {
namespace {

// Paddings are multiples of half a SMALL move, up to a distance that no longer looks crowded.
constexpr int kPaddingSteps = 8;
constexpr Length kPaddingStep = 5'000;
// The design keeps this much more than its padding, so that a layout near it passes too.
constexpr double kSpare = 0.002;
// An element that the design has on the subject keeps off its more striking parts: it may cover a
// quarter of the map's mean saliency, or else one and a half times that mean.
constexpr std::array kLooseCovers = {0.25, 1.5};

}  // namespace

std::optional<Box> SubjectOf(const SaliencyMap& saliency) {
  const int right = saliency.width();
  const int bottom = saliency.height();
  if (saliency.total() <= 0) return std::nullopt;
  // Returns the share of a side that is blank, given the saliency in so many of its pixels.
  const auto blank = [&](int pixels, auto sum) {
    const auto counts = std::views::iota(1, pixels + 1);
    const auto is_blank = [&](int count) { return sum(count) <= 1e-6 * saliency.total(); };
    return static_cast<double>(std::ranges::partition_point(counts, is_blank) - counts.begin()) /
           pixels;
  };
  return Box::FromCorners(
      blank(right, [&](int n) { return saliency.Sum(0, 0, n, bottom); }),
      blank(bottom, [&](int n) { return saliency.Sum(0, 0, right, n); }),
      1 - blank(right, [&](int n) { return saliency.Sum(right - n, 0, right, bottom); }),
      1 - blank(bottom, [&](int n) { return saliency.Sum(0, bottom - n, right, bottom); }));
}

void DeriveClearances(std::span<const Box> design, const SaliencyMap& saliency, Brief& brief) {
  // By their padding and their cover, the elements for which those are the strictest that hold.
  std::map<std::pair<double, double>, std::vector<int>> levels;
  for (int element = 0; std::cmp_less(element, design.size()); ++element) {
    const auto holds = [&](double padding, double most) {
      const auto cover = [&](double by) {
        return Clearance{.padding = by}.Cover(design[element], saliency);
      };
      return cover(padding > 0 ? padding + kSpare : 0) <= most / 2 && cover(padding) <= most / 2;
    };
    int steps = kPaddingSteps;
    while (steps >= 0 && !holds(ToFraction(steps * kPaddingStep), kSlightCover)) --steps;
    if (steps >= 0) {
      levels[{ToFraction(steps * kPaddingStep), kSlightCover}].push_back(element);
    } else if (const auto* most =
                   std::ranges::find_if(kLooseCovers, [&](double m) { return holds(0, m); });
               most != kLooseCovers.end()) {
      levels[{0, *most}].push_back(element);
    }
  }
  for (auto& [level, elements] : levels) {
    brief.push_back({RuleKind::kClear, std::move(elements), {}, {}, level.first, level.second});
  }
}

}  // namespace layoutenv::standard_v2
