#include "dataset/saliency.h"

#include <algorithm>

#include "common/core/numeric.h"
#include "dataset/saliency/robust_background.h"
#include "render/colour.h"

namespace layoutenv {
namespace {

saliency::Plane BrightnessMap(const Bitmap& picture) {
  std::vector<float> values(picture.pixels.size());
  std::ranges::transform(picture.pixels, values.begin(), [](std::uint32_t pixel) {
    return static_cast<float>(Colour{pixel}.luma()) / 255;
  });
  return {picture.width, picture.height, std::move(values)};
}

}  // namespace

Result<saliency::Plane> ReadSaliencyValues(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG") || bytes.starts_with("\xFF\xD8")) {
    const Bitmap picture = LE_TRY(DecodePicture(bytes));
    // Pictures are decoded to 8 bits, which would leave little or nothing of such a map.
    constexpr std::size_t kBitDepthOffset = 24;
    const auto is_faint = [](std::uint32_t pixel) { return Colour{pixel}.luma() < 32; };
    if (bytes.starts_with("\x89PNG") && bytes[kBitDepthOffset] == 16 &&
        std::ranges::all_of(picture.pixels, is_faint)) {
      return BadRequest(
          "a 16-bit PNG with only small values; scale them up to 65535, or save a .npy array");
    }
    if (picture.pixels.size() <= saliency::kMaxMapPixels) return BrightnessMap(picture);
    return Fail(ErrorCode::kTooLarge, "a map of {} by {} has more than the limit of {} pixels",
                picture.width, picture.height, saliency::kMaxMapPixels);
  }
  if (bytes.starts_with('\x80')) return BadRequest("a Python pickle, which is never loaded");
  if (bytes.starts_with("PK")) return BadRequest("a .npz archive; save one array with numpy.save");
  if (!bytes.starts_with(saliency::kNpyMagic)) return BadRequest("not a .npy array, PNG or JPEG");
  return saliency::DecodeNpy(bytes);
}

Result<SaliencyMap> ReadSaliency(std::string_view bytes) {
  const saliency::Plane plane = LE_TRY(ReadSaliencyValues(bytes));
  return SaliencyMap(plane.width, plane.height, plane.values);
}

Result<std::string> EstimateSaliency(const Bitmap& background) {
  // The method looks at regions, so it needs little detail, and a square serves any aspect.
  constexpr int kSide = 128;
  if (background.pixels.empty()) return BadRequest("the background has no pixels");
  const saliency::Superpixels superpixels =
      saliency::FindSuperpixels(Resample(background, {kSide, kSide}));
  const std::vector<double> salience = saliency::RateRegions(superpixels);
  // The method leaves a haze on backgrounds, which is faint but so wide that it would hold much of
  // the total.
  constexpr double kHaze = 0.1;
  std::string levels;
  for (const std::size_t label : superpixels.labels) {
    const double level = Clamp01((salience[label] - kHaze) / (1 - kHaze));
    levels += static_cast<char>(static_cast<int>(RoundHalfEven(255 * level)));
  }
  return saliency::EncodeNpy(kSide, kSide, levels);
}

}  // namespace layoutenv
