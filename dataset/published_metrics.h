// Computes the metrics of the layout-generation literature, which no ruleset uses. Papers give one
// name to different formulas, so each variant has its own name here; docs/datasets.md defines them.
//
// LayoutGAN++'s metrics count all elements. PKU's, and the underlay metrics, count the valid ones,
// which cover at least 0.1% of the canvas. RALF's count those whose whole area, on the canvas or
// off it, is more than that. An underlay is an element of that type. Text is what has `text`, a
// `font_size`, or "text" in its type; where an underlay covers it, it is not unreadable.
//
// Two slips of the published scripts are not repeated. RALF's and LayoutGAN++'s alignment take the
// padding of a short layout, a box of zeros, for a neighbour, so their figures are lower and depend
// on the padding. PKU's masks lose a box that starts left of or above the canvas.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/layout.h"
#include "engine/saliency_map.h"
#include "render/bitmap.h"

namespace layoutenv {

enum class Published : std::uint8_t {
  kValidity,
  kAlignmentLayoutGan,
  kAlignmentRalf,
  kAlignmentPku,
  kOverlapLayoutGan,
  kOverlayPku,
  kOverlayRalf,
  kUnderlayLoose,
  kUnderlayStrict,
  kUnderlayStrictPku,
  kOcclusionPku,
  kUtilityPku,
  kUnreadabilityRalf,
};

constexpr auto Names(Published) {
  return std::to_array<std::string_view>(
      {"validity", "alignment_layoutganpp", "alignment_ralf", "alignment_pku",
       "overlap_layoutganpp", "overlay_pku", "overlay_ralf", "underlay_loose", "underlay_strict",
       "underlay_strict_pku", "occlusion_pku", "utility_pku", "unreadability_ralf"});
}

inline constexpr std::size_t kPublishedCount = Names(Published{}).size();

// A metric is absent where the layout does not count towards its mean.
struct PublishedMetrics {
  std::array<std::optional<double>, kPublishedCount> values;

  auto& operator[](Published metric) { return values[static_cast<std::size_t>(metric)]; }
  auto operator[](Published metric) const { return values[static_cast<std::size_t>(metric)]; }

  static void Fields(auto& self, auto& field) {
    static constexpr auto kNames = Names(Published{});
    for (std::size_t i = 0; i < kPublishedCount; ++i) field(kNames[i], self.values[i]);
  }
};

struct PublishedInput {
  const Layout& layout;
  int dropped_elements = 0;  // They count as invalid.
  const SaliencyMap* saliency = nullptr;
  const Bitmap* background = nullptr;

  std::size_t elements() const { return layout.elements.size() + dropped_elements; }
};

PublishedMetrics MeasurePublished(const PublishedInput& input);

// Takes means as the papers do: validity over elements, and the other metrics over layouts.
class PublishedMeans {
 public:
  void Add(const PublishedMetrics& metrics, std::size_t elements);

  PublishedMetrics Means() const;
  std::size_t Layouts(Published metric) const {
    return sums_[static_cast<std::size_t>(metric)].layouts;
  }

 private:
  struct Sum {
    double value = 0;
    double weight = 0;
    std::size_t layouts = 0;
  };
  std::array<Sum, kPublishedCount> sums_;
};

}  // namespace layoutenv
