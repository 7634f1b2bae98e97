#include "render/bitmap.h"

#include <algorithm>
#include <cmath>

#include "common/core/text.h"
#include "render/formats.h"

namespace layoutenv {
namespace image {
namespace {

// From 1, upright, to 8; anything else also means upright.
std::uint32_t ExifOrientation(std::string_view exif) {
  constexpr std::uint32_t kOrientationTag = 0x0112;
  constexpr std::size_t kEntryBytes = 12;
  const auto read = [exif](std::size_t offset, std::size_t count) {
    return ReadUnsigned(exif, offset, count, exif.starts_with("MM"));
  };
  const std::size_t directory = read(4, 4);
  for (std::size_t i = 0, count = read(directory, 2); i < count; ++i) {
    const std::size_t entry = directory + 2 + i * kEntryBytes;
    if (read(entry, 2) == kOrientationTag) return read(entry + 8, 2);
  }
  return 1;
}

}  // namespace

Result<> CheckPictureSize(std::int64_t width, std::int64_t height) {
  if (std::max(width, height) <= kMaxDecodedSide && width * height <= kMaxDecodedPixels) return {};
  return Fail(ErrorCode::kTooLarge,
              "a picture of {} x {} pixels is beyond the limits of {} a side and {} million in all",
              width, height, kMaxDecodedSide, kMaxDecodedPixels / 1'000'000);
}

bool IsOpaque(const Bitmap& bitmap) {
  std::uint32_t common = kOpaque;
  for (const std::uint32_t pixel : bitmap.pixels) common &= pixel;
  return common == kOpaque;
}

std::uint32_t ReadUnsigned(std::string_view bytes, std::size_t offset, std::size_t count,
                           bool big_endian) {
  const std::string_view part = bytes.substr(std::min(offset, bytes.size()), count);
  std::uint32_t number = 0;
  for (std::size_t i = 0; i < part.size(); ++i) {
    number = number << 8U | static_cast<unsigned char>(part[big_endian ? i : part.size() - 1 - i]);
  }
  return number;
}

Bitmap Upright(Bitmap bitmap, std::string_view exif) {
  const std::uint32_t orientation = ExifOrientation(exif);
  if (orientation < 2 || orientation > 8) return bitmap;
  const bool transposed = orientation >= 5;
  const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool from_bottom =
      orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  Bitmap turned =
      Bitmap::Filled(transposed ? PixelSize{bitmap.height, bitmap.width} : bitmap.size());
  for (int y = 0; y < bitmap.height; ++y) {
    for (int x = 0; x < bitmap.width; ++x) {
      turned.pixels[transposed ? turned.Index(y, x) : turned.Index(x, y)] =
          bitmap.At(from_right ? bitmap.width - 1 - x : x, from_bottom ? bitmap.height - 1 - y : y);
    }
  }
  return turned;
}

}  // namespace image

PixelSize FitSize(double width, double height, int long_side) {
  const auto side = [&](double length) {
    return std::max(1, static_cast<int>(std::lround(length / std::max(width, height) * long_side)));
  };
  return {side(width), side(height)};
}

Bitmap OverWhite(Bitmap bitmap) {
  for (std::uint32_t& pixel : bitmap.pixels) pixel = OverWhite(pixel);
  return bitmap;
}

Result<Bitmap> DecodePicture(std::string_view bytes) {
  if (bytes.starts_with(image::kPngSignature)) return image::DecodePng(bytes);
  if (bytes.starts_with(image::kJpegSignature)) return image::DecodeJpeg(bytes);
  if (bytes.empty()) return BadRequest("the picture is empty");
  return BadRequest(
      "the picture is neither a PNG nor a JPEG: it starts with {}; save it as one of those",
      Quote(bytes.substr(0, 12)));
}

Result<std::string> EncodePicture(const Bitmap& bitmap, PictureFormat format) {
  if (bitmap.pixels.empty()) return BadRequest("a picture needs at least one pixel");
  LE_TRY(image::CheckPictureSize(bitmap.width, bitmap.height));
  if (format == PictureFormat::kPng) return image::EncodePng(bitmap);
  return image::IsOpaque(bitmap) ? image::EncodeJpeg(bitmap) : image::EncodeJpeg(OverWhite(bitmap));
}

}  // namespace layoutenv
