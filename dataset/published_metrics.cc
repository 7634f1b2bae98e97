#include "dataset/published_metrics.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "common/core/numeric.h"
#include "common/core/statistics.h"
#include "common/core/text.h"
#include "render/colour.h"

namespace layoutenv {
namespace published {
namespace {

using Boxes = std::vector<Box>;

bool IsValid(const Element& element) { return Intersection(element.box, kCanvas) >= 0.001; }
// RALF drops the others before every metric. Unlike PKU, it counts the area off the canvas too.
bool IsValidForRalf(const Element& element) { return element.box.area() > 0.001; }
bool IsUnderlay(const Element& element) { return AsciiLower(element.type) == "underlay"; }
// Datasets name their kinds of text freely.
bool IsText(const Element& element) {
  return element.has_text() || AsciiLower(element.type).find("text") != std::string::npos;
}

Boxes Select(const Layout& layout, bool (*wanted)(const Element&)) {
  Boxes boxes;
  for (const Element& element : layout.elements) {
    if (wanted(element)) boxes.push_back(element.box);
  }
  return boxes;
}

std::optional<double> MeanIfAny(const std::vector<double>& values) {
  return values.empty() ? std::nullopt : std::optional(Mean(values));
}

// RALF holds each edge to its own side of the canvas, and leaves the centres where they are.
std::array<double, kAnchorCount> RalfAnchors(const Box& box) {
  return {std::max(box.left(), 0.0), box.cx, std::min(box.right(), 1.0),
          std::max(box.top(), 0.0),  box.cy, std::min(box.bottom(), 1.0)};
}

// For each box, -ln(1 - d), where d is the distance to the nearest same anchor of another box. It
// is 0 where none is nearer than 1, as the logarithm has no value there.
std::vector<double> Misalignments(const Boxes& boxes, decltype(&Anchors) anchors = Anchors) {
  std::vector<double> misalignments;
  for (const Box& box : boxes) {
    const auto ours = anchors(box);
    double nearest = 1;
    for (const Box& other : boxes) {
      if (&other == &box) continue;
      const auto theirs = anchors(other);
      for (std::size_t k = 0; k < kAnchorCount; ++k) {
        nearest = std::min(nearest, std::abs(ours[k] - theirs[k]));
      }
    }
    misalignments.push_back(nearest < 1 ? -Log(1 - nearest) : 0);
  }
  return misalignments;
}

double SumOverPairs(const Boxes& boxes, double (*term)(const Box&, const Box&)) {
  double sum = 0;
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    for (std::size_t j = i + 1; j < boxes.size(); ++j) sum += term(boxes[i], boxes[j]);
  }
  return sum;
}

double SharesCovered(const Box& a, const Box& b) {
  return Intersection(a, b) * (1 / a.area() + 1 / b.area());
}

// Edges are computed from centres, so equal ones can differ by a rounding.
constexpr double kSameEdge = 1e-12;

double ShareInside(const Box& underlay, const Box& box) {
  return std::min(Intersection(underlay, box) / box.area(), 1.0);
}
double InsideButForRightEdge(const Box& underlay, const Box& box) {
  return box.left() >= underlay.left() - kSameEdge && box.top() >= underlay.top() - kSameEdge &&
         box.bottom() <= underlay.bottom() + kSameEdge;
}
double WhollyInside(const Box& underlay, const Box& box) {
  return box.right() <= underlay.right() + kSameEdge ? InsideButForRightEdge(underlay, box) : 0;
}

// The mean, over underlays, of the best `fit` of any other box.
std::optional<double> UnderlayUse(const Boxes& underlays, const Boxes& others,
                                  double (*fit)(const Box&, const Box&)) {
  std::vector<double> best(underlays.size());
  for (std::size_t i = 0; i < underlays.size(); ++i) {
    for (const Box& other : others) best[i] = std::max(best[i], fit(underlays[i], other));
  }
  return MeanIfAny(best);
}

// PKU's script cuts an edge's fraction of a pixel off. An edge on a pixel's border must not fall
// below it by a rounding error.
double Truncated(double edge) { return std::floor(edge + 1e-6); }

// The pixels under boxes. `to_pixel` says how an edge is brought to a border between pixels.
class Mask {
 public:
  Mask(int width, int height, double (*to_pixel)(double))
      : width_(width),
        height_(height),
        to_pixel_(to_pixel),
        set_(static_cast<std::size_t>(width) * height) {}

  void Paint(const Boxes& boxes, bool value) {
    for (const Box& box : boxes) {
      const int left = Border(box.left(), width_);
      const int right = Border(box.right(), width_);
      for (int y = Border(box.top(), height_); y < Border(box.bottom(), height_); ++y) {
        std::fill_n(set_.begin() + Index(left, y), right - left, value);
      }
    }
  }
  bool At(int x, int y) const { return set_[Index(x, y)]; }

 private:
  int Border(double edge, int pixels) const {
    return static_cast<int>(to_pixel_(Clamp01(edge) * pixels));
  }
  std::ptrdiff_t Index(int x, int y) const { return std::ptrdiff_t{y} * width_ + x; }

  int width_;
  int height_;
  double (*to_pixel_)(double);
  std::vector<bool> set_;
};

void MeasureCover(const Boxes& boxes, const SaliencyMap& map, PublishedMetrics& metrics) {
  Mask mask(map.width(), map.height(), Truncated);
  mask.Paint(boxes, true);
  double pixels = 0;
  double salient = 0;
  double peak = 1;  // A map that exceeds 1 is scaled down to it.
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) {
      peak = std::max(peak, map.At(x, y));
      if (!mask.At(x, y)) continue;
      ++pixels;
      salient += map.At(x, y);
    }
  }
  salient /= peak;
  const double all_plain = static_cast<double>(map.width()) * map.height() - map.total() / peak;
  metrics[Published::kOcclusionPku] = pixels > 0 ? salient / pixels : 0;
  metrics[Published::kUtilityPku] = all_plain > 0 ? (pixels - salient) / all_plain : 0;
}

double SobelMagnitude(const std::vector<float>& grey, const Bitmap& picture, int x, int y) {
  // Mirrored about the outermost pixels, as OpenCV does.
  const auto mirror = [](int at, int size) {
    return std::max(size - 1 - std::abs(size - 1 - std::abs(at)), 0);
  };
  const auto at = [&](int dx, int dy) {
    return grey[picture.Index(mirror(x + dx, picture.width), mirror(y + dy, picture.height))];
  };
  const double across =
      at(1, -1) + 2 * at(1, 0) + at(1, 1) - (at(-1, -1) + 2 * at(-1, 0) + at(-1, 1));
  const double down =
      at(-1, 1) + 2 * at(0, 1) + at(1, 1) - (at(-1, -1) + 2 * at(0, -1) + at(1, -1));
  return std::sqrt(across * across + down * down);
}

double Unreadability(const Layout& layout, const Bitmap& background) {
  Mask mask(background.width, background.height, RoundHalfEven);
  mask.Paint(Select(layout, IsText), true);
  mask.Paint(Select(layout, IsUnderlay), false);
  std::vector<float> grey(background.pixels.size());
  std::ranges::transform(background.pixels, grey.begin(), [](std::uint32_t pixel) {
    return static_cast<float>(Colour{OverWhite(pixel)}.luma());
  });
  double pixels = 0;
  double sum = 0;
  double peak = 0;
  for (int y = 0; y < background.height; ++y) {
    for (int x = 0; x < background.width; ++x) {
      const double magnitude = SobelMagnitude(grey, background, x, y);
      peak = std::max(peak, magnitude);
      if (!mask.At(x, y)) continue;
      ++pixels;
      sum += magnitude;
    }
  }
  return sum > 0 ? sum / pixels / peak : 0;
}

PublishedMetrics Measure(const PublishedInput& input) {
  using enum Published;
  const Layout& layout = input.layout;
  const auto count = [](const Boxes& boxes) { return static_cast<double>(boxes.size()); };
  PublishedMetrics metrics;

  const Boxes all = layout.Boxes();
  metrics[kAlignmentLayoutGan] = Mean(Misalignments(all));
  metrics[kOverlapLayoutGan] = SumOverPairs(all, SharesCovered) / count(all);

  Layout large = layout;
  std::erase_if(large.elements, [](const Element& e) { return !IsValidForRalf(e); });
  metrics[kAlignmentRalf] =
      MeanIfAny(Misalignments(large.Boxes(), RalfAnchors)).value_or(0) / std::numbers::ln10;
  const Boxes content = Select(large, [](const Element& e) { return !IsUnderlay(e); });
  if (content.size() > 1) {
    const double pairs = count(content) * (count(content) - 1) / 2;
    metrics[kOverlayRalf] = SumOverPairs(content, IntersectionOverUnion) / pairs;
  }
  if (input.background != nullptr) {
    metrics[kUnreadabilityRalf] = Unreadability(large, *input.background);
  }

  // PKU's metrics see only the valid elements.
  const Boxes valid = Select(layout, IsValid);
  const Boxes under = Select(layout, [](const Element& e) { return IsValid(e) && IsUnderlay(e); });
  const Boxes over = Select(layout, [](const Element& e) { return IsValid(e) && !IsUnderlay(e); });
  metrics[kValidity] = count(valid) / static_cast<double>(input.elements());
  metrics[kAlignmentPku] =
      valid.empty() ? 0
                    : count(valid) * std::ranges::min(Misalignments(valid)) / std::numbers::ln10;
  metrics[kOverlayPku] = over.empty() ? 0 : SumOverPairs(over, IntersectionOverUnion) / count(over);
  metrics[kUnderlayLoose] = UnderlayUse(under, over, ShareInside);
  metrics[kUnderlayStrict] = UnderlayUse(under, over, WhollyInside);
  metrics[kUnderlayStrictPku] = UnderlayUse(under, over, InsideButForRightEdge);
  if (input.saliency != nullptr) MeasureCover(valid, *input.saliency, metrics);
  return metrics;
}

}  // namespace
}  // namespace published

PublishedMetrics MeasurePublished(const PublishedInput& input) { return published::Measure(input); }

void PublishedMeans::Add(const PublishedMetrics& metrics, std::size_t elements) {
  for (std::size_t i = 0; i < kPublishedCount; ++i) {
    if (!metrics.values[i]) continue;
    const bool by_element = static_cast<Published>(i) == Published::kValidity;
    const double weight = by_element ? static_cast<double>(elements) : 1;
    sums_[i].value += weight * *metrics.values[i];
    sums_[i].weight += weight;
    ++sums_[i].layouts;
  }
}

PublishedMetrics PublishedMeans::Means() const {
  PublishedMetrics means;
  for (std::size_t i = 0; i < kPublishedCount; ++i) {
    if (sums_[i].layouts > 0) means.values[i] = sums_[i].value / sums_[i].weight;
  }
  return means;
}

}  // namespace layoutenv
