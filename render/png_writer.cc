// PNG is written here, since libpng cannot be given ISA-L's deflate.
#include <isa-l/crc.h>
#include <png.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <memory>
#include <vector>

#include "render/deflater.h"
#include "render/formats.h"

namespace layoutenv::image {
namespace {

// Each row as its difference from the row above: PNG's filter "Up". Writes one byte past the end.
void FilterRows(const Bitmap& bitmap, std::size_t channels, std::uint8_t* out) {
  constexpr std::uint8_t kUp = 2;
  constexpr std::uint32_t kHigh = 0x80808080;
  const std::vector<std::uint32_t> nothing(bitmap.width);
  const std::uint32_t* above = nothing.data();
  for (int y = 0; y < bitmap.height; ++y) {
    *out++ = kUp;
    const auto row = bitmap.Row(y);
    for (const std::uint32_t pixel : row) {
      // Four subtractions in one, with no borrow between the bytes.
      const std::uint32_t step =
          ((pixel | kHigh) - (*above & ~kHigh)) ^ ((pixel ^ ~*above) & kHigh);
      const std::uint32_t rgba = __builtin_bswap32(std::rotl(step, 8));
      std::memcpy(out, &rgba, sizeof rgba);
      out += channels;
      ++above;
    }
    above = row.data();
  }
}

void AppendUnsigned(std::string& bytes, std::size_t number) {
  for (const unsigned shift : {24U, 16U, 8U, 0U}) bytes += static_cast<char>(number >> shift);
}

void AppendChunk(std::string& png, std::string_view type, std::string_view data) {
  AppendUnsigned(png, data.size());
  const std::size_t start = png.size();
  png.append(type).append(data);
  AppendUnsigned(png, crc32_gzip_refl(0, reinterpret_cast<const unsigned char*>(&png[start]),
                                      png.size() - start));
}

void AppendPixels(std::string& png, const Bitmap& bitmap, std::size_t channels) {
  const std::size_t raw = (bitmap.width * channels + 1) * bitmap.height;
  const std::size_t room = Deflater::RoomFor(raw);
  // NOLINTNEXTLINE(*-avoid-c-arrays): a vector would first be filled with zeros.
  const auto memory = std::make_unique_for_overwrite<std::uint8_t[]>(raw + room);
  FilterRows(bitmap, channels, memory.get());
  const std::string_view compressed = std::make_unique_for_overwrite<Deflater>()->Compress(
      {memory.get(), raw}, {&memory[raw], room});
  png.reserve(png.size() + compressed.size() + 2 * kChunkFrame);
  AppendChunk(png, "IDAT", compressed);
}

}  // namespace

std::string EncodePng(const Bitmap& bitmap) {
  const bool opaque = IsOpaque(bitmap);
  std::string header;
  AppendUnsigned(header, bitmap.width);
  AppendUnsigned(header, bitmap.height);
  header += {8, static_cast<char>(opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA), 0, 0, 0};
  std::string png(kPngSignature);
  AppendChunk(png, "IHDR", header);
  if (opaque) {
    AppendPixels(png, bitmap, 3);
  } else {
    Bitmap straight = bitmap;
    for (std::uint32_t& pixel : straight.pixels) {
      pixel = ScaleColour(pixel, 0xFF, std::max(pixel >> 24U, 1U));
    }
    AppendPixels(png, straight, 4);
  }
  AppendChunk(png, "IEND", "");
  return png;
}

}  // namespace layoutenv::image
