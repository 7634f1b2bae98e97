// The input is a .npy file.
#include "dataset/saliency/npy.h"

#include <algorithm>
#include <cmath>

#include "engine/saliency_map.h"
#include "tests/fuzz/properties.h"
#include "tests/fuzz/targets.h"

namespace layoutenv::fuzz {
namespace {

void CheckShares(const SaliencyMap& map) {
  const std::array<Box, 2> boxes = {Box{0.3, 0.4, 0.5, 0.3}, Box{0.7, 0.6, 0.9, 0.4}};
  const double share = map.CoveredShare(boxes);
  LE_CHECK(share >= 0 && share <= 1);
  // The two ways in which the rules measure a union agree.
  const std::array first = {map.PixelsOf(boxes[0])};
  const auto sum = map.ShareAdded(first[0], {}) + map.ShareAdded(map.PixelsOf(boxes[1]), first);
  LE_CHECK(std::abs(static_cast<double>(sum) * SaliencyMap::kShareUnit - share) < 1e-9);
}

void CheckRoundTrip(const saliency::Plane& plane, std::string_view levels) {
  const auto again = saliency::DecodeNpy(saliency::EncodeNpy(plane.width, plane.height, levels));
  LE_CHECK(again && again->width == plane.width && again->height == plane.height);
  LE_CHECK(std::ranges::equal(again->values, levels, [](float value, unsigned char level) {
    return value == static_cast<float>(level / 255.0);
  }));
}

}  // namespace

bool Npy(std::string_view input) {
  if (!input.starts_with(saliency::kNpyMagic)) return false;
  const Result<saliency::Plane> plane = saliency::DecodeNpy(input);
  if (!plane) {
    CheckMessage(plane.error().Text());
    return false;
  }
  // A small file cannot ask for much memory.
  LE_CHECK(!plane->values.empty() && plane->values.size() <= input.size());
  LE_CHECK(std::ranges::all_of(plane->values, [](float value) { return std::isfinite(value); }));
  CheckShares(SaliencyMap(plane->width, plane->height, plane->values));
  CheckRoundTrip(*plane, input.substr(input.size() - plane->values.size()));
  return true;
}

}  // namespace layoutenv::fuzz
