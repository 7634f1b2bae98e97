#include "dataset/saliency/superpixels.h"

#include <limits>

#include "common/core/numeric.h"

namespace layoutenv::saliency {
namespace {

constexpr std::size_t kGrid = 16;
constexpr int kClusterRounds = 4;
// The colour difference that weighs as much as the distance between two seeds.
constexpr double kCompactness = 20;

double Power(double base, double exponent) { return Exp(exponent * Log(base)); }

// From sRGB, under D65.
LabColour ToLab(std::uint32_t pixel) {
  const auto linear = [pixel](unsigned shift) {
    const double level = ((pixel >> shift & 0xFFU) + 255 - (pixel >> 24U)) / 255.0;
    return level > 0.04045 ? Power((level + 0.055) / 1.055, 2.4) : level / 12.92;
  };
  const auto compress = [](double t) {
    return t > 0.008856 ? Power(t, 1.0 / 3) : 7.787 * t + 16.0 / 116;
  };
  const double r = linear(16);
  const double g = linear(8);
  const double b = linear(0);
  const double x = compress((0.4124 * r + 0.3576 * g + 0.1805 * b) / 0.9505);
  const double y = compress(0.2126 * r + 0.7152 * g + 0.0722 * b);
  const double z = compress((0.0193 * r + 0.1192 * g + 0.9505 * b) / 1.089);
  return {116 * y - 16, 500 * (x - y), 200 * (y - z)};
}

// Sets each region to the mean of its pixels, and numbers those that have any afresh.
void Recentre(const std::vector<Region>& pixels, Superpixels& found) {
  std::vector<std::size_t> renumbered(kGrid * kGrid, std::string::npos);
  std::vector<double> counts;
  found.regions.clear();
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    std::size_t& number = renumbered[found.labels[i]];
    if (number == std::string::npos) {
      number = counts.size();
      counts.push_back(0);
      found.regions.emplace_back();
    }
    found.labels[i] = number;
    Region& mean = found.regions[number];
    const double share = 1 / ++counts[number];
    for (std::size_t k = 0; k < 3; ++k) {
      mean.colour[k] += (pixels[i].colour[k] - mean.colour[k]) * share;
    }
    mean.x += (pixels[i].x - mean.x) * share;
    mean.y += (pixels[i].y - mean.y) * share;
  }
}

// Gives each pixel to the most similar region within a grid step.
void Reassign(const std::vector<Region>& pixels, Superpixels& found) {
  constexpr double kPlaceWeight = kCompactness * kGrid * kCompactness * kGrid;
  const auto pixel_at = [&](double place) {
    return static_cast<std::size_t>(Clamp01(place) * static_cast<double>(found.side));
  };
  std::vector<double> best(pixels.size(), std::numeric_limits<double>::max());
  for (std::size_t label = 0; label < found.regions.size(); ++label) {
    const Region& region = found.regions[label];
    for (auto y = pixel_at(region.y - 1.0 / kGrid); y < pixel_at(region.y + 1.0 / kGrid); ++y) {
      for (auto x = pixel_at(region.x - 1.0 / kGrid); x < pixel_at(region.x + 1.0 / kGrid); ++x) {
        const std::size_t i = y * found.side + x;
        const double dx = pixels[i].x - region.x;
        const double dy = pixels[i].y - region.y;
        const double distance =
            SquaredDistance(pixels[i].colour, region.colour) + kPlaceWeight * (dx * dx + dy * dy);
        if (distance < best[i]) {
          best[i] = distance;
          found.labels[i] = label;
        }
      }
    }
  }
}

}  // namespace

double SquaredDistance(const LabColour& a, const LabColour& b) {
  double sum = 0;
  for (std::size_t k = 0; k < a.size(); ++k) sum += (a[k] - b[k]) * (a[k] - b[k]);
  return sum;
}

Superpixels FindSuperpixels(const Bitmap& picture) {
  LE_CHECK(picture.width == picture.height);
  Superpixels found{static_cast<std::size_t>(picture.width)};
  const auto fraction = [&](std::size_t at) {
    return (static_cast<double>(at) + 0.5) / picture.width;
  };
  std::vector<Region> pixels;
  pixels.reserve(picture.pixels.size());
  for (std::size_t y = 0; y < found.side; ++y) {
    for (std::size_t x = 0; x < found.side; ++x) {
      pixels.push_back({ToLab(picture.pixels[y * found.side + x]), fraction(x), fraction(y)});
      found.labels.push_back(y * kGrid / found.side * kGrid + x * kGrid / found.side);
    }
  }
  Recentre(pixels, found);
  for (int round = 0; round < kClusterRounds; ++round) {
    Reassign(pixels, found);
    Recentre(pixels, found);
  }
  return found;
}

}  // namespace layoutenv::saliency
