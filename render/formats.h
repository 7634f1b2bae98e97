// The PNG and JPEG codecs and their shared helpers. Other code should call DecodePicture and
// EncodePicture in bitmap.h instead.
#pragma once

#include <algorithm>
#include <bit>
#include <csetjmp>
#include <cstdint>
#include <string>
#include <string_view>

#include "common/core/error.h"
#include "render/bitmap.h"

namespace layoutenv::image {

inline constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1A\n";
inline constexpr std::string_view kJpegSignature = "\xFF\xD8\xFF";

inline constexpr std::size_t kChunkFrame = 12;  // A PNG chunk's length, type and checksum.

static_assert(std::endian::native == std::endian::little, "A pixel's bytes are B, G, R, A.");

Result<Bitmap> DecodePng(std::string_view bytes);
Result<Bitmap> DecodeJpeg(std::string_view bytes);

// Each needs a bitmap with pixels, and EncodeJpeg an opaque one.
std::string EncodePng(const Bitmap& bitmap);
Result<std::string> EncodeJpeg(const Bitmap& bitmap);

// Fails for a size beyond the limits in bitmap.h.
Result<> CheckPictureSize(std::int64_t width, std::int64_t height);

bool IsOpaque(const Bitmap& bitmap);

// Multiplies the colour, but not the alpha.
inline std::uint32_t ScaleColour(std::uint32_t pixel, std::uint32_t times, std::uint32_t over) {
  const auto channel = [=](unsigned shift) {
    return std::min(((pixel >> shift & 0xFFU) * times + over / 2) / over, 0xFFU) << shift;
  };
  return (pixel & kOpaque) | channel(16) | channel(8) | channel(0);
}

// An unsigned number of up to four bytes. Bytes past the end are left out.
std::uint32_t ReadUnsigned(std::string_view bytes, std::size_t offset, std::size_t count,
                           bool big_endian = true);

// Rotates and mirrors the bitmap as its EXIF data says. `exif` starts at the TIFF header, and is
// ignored if it is damaged.
Bitmap Upright(Bitmap bitmap, std::string_view exif);

// libpng and libjpeg report errors by longjmp. Runs calls into them, and says whether they
// finished. The calls must not own anything with a destructor.
template <class Calls>
bool Finishes(std::jmp_buf& landing, const Calls& calls) {
  if (setjmp(landing) != 0) return false;
  calls();
  return true;
}

}  // namespace layoutenv::image
