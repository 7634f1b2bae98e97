// A Bitmap owns a picture's pixels. The functions here decode, encode and resize bitmaps, and are
// all thread-safe.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/core/error.h"
#include "engine/picture_options.h"

namespace layoutenv {

struct PixelSize {
  int width = 0;
  int height = 0;

  bool operator==(const PixelSize&) const = default;
};

// The size with this aspect and long side. The short side is at least 1.
PixelSize FitSize(double width, double height, int long_side);

inline constexpr std::uint32_t kOpaque = 0xFF000000;

// Rows from the top, without padding. A pixel is 0xAARRGGBB, with the colour multiplied by alpha.
struct Bitmap {
  int width = 0;
  int height = 0;
  std::vector<std::uint32_t> pixels;

  static Bitmap Filled(PixelSize size, std::uint32_t pixel = 0) {
    return {size.width, size.height,
            std::vector(static_cast<std::size_t>(size.width) * size.height, pixel)};
  }

  PixelSize size() const { return {width, height}; }
  std::size_t bytes() const { return pixels.size() * sizeof(std::uint32_t); }
  std::span<std::uint32_t> Row(int y) { return {&pixels[Index(0, y)], Index(width, 0)}; }
  std::span<const std::uint32_t> Row(int y) const {
    return {&pixels[Index(0, y)], Index(width, 0)};
  }
  std::uint32_t At(int x, int y) const { return pixels[Index(x, y)]; }
  std::size_t Index(int x, int y) const { return static_cast<std::size_t>(y) * width + x; }

  bool operator==(const Bitmap&) const = default;
};

// Larger pictures are refused by their header, before any room is made for them.
inline constexpr int kMaxDecodedSide = 16384;
inline constexpr std::int64_t kMaxDecodedPixels = 64'000'000;

// A PNG or JPEG of any colour type, told by content and turned as its EXIF orientation says. A
// truncated or damaged one is an error, never a partial picture. Colour profiles and gamma are
// ignored, so CMYK colours are approximate.
Result<Bitmap> DecodePicture(std::string_view bytes);

// JPEG has no alpha, so it shows a translucent bitmap over white.
Result<std::string> EncodePicture(const Bitmap& bitmap, PictureFormat format);

constexpr std::uint32_t OverWhite(std::uint32_t pixel) {
  return pixel + (0xFFU - (pixel >> 24U)) * 0x01010101U;
}
Bitmap OverWhite(Bitmap bitmap);

// Stretched to the size: by averaging where it shrinks, and linearly where it grows.
Bitmap Resample(const Bitmap& bitmap, PixelSize size);

}  // namespace layoutenv
