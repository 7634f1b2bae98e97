// libpng reads. Writing is done here with ISA-L's deflate, which libpng cannot be given.
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <png.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <memory>
#include <vector>

#include "common/core/text.h"
#include "common/image/formats.h"

namespace layoutenv::image {
namespace {

static_assert(std::endian::native == std::endian::little, "A pixel's bytes are B, G, R, A.");

constexpr std::size_t kChunkFrame = 12;  // Length, type and checksum.

struct PngSurvey {
  PixelSize size;
  std::string_view exif;
};

// Walks the chunks, to refuse what is too large or cut short before any work is done.
Result<PngSurvey> SurveyPng(std::string_view bytes) {
  PngSurvey survey;
  std::int64_t compressed = 0;
  for (std::string_view rest = bytes.substr(kPngSignature.size());;) {
    const std::size_t length = ReadUnsigned(rest, 0, 4);
    if (rest.size() < kChunkFrame + length) {
      return BadRequest("the PNG is truncated: it stops after {} bytes", bytes.size());
    }
    const std::string_view type = rest.substr(4, 4);
    const std::string_view data = rest.substr(8, length);
    if (type == "IEND") break;
    if (type == "IHDR") {
      const std::uint32_t width = ReadUnsigned(data, 0, 4);
      const std::uint32_t height = ReadUnsigned(data, 4, 4);
      LE_TRY(CheckPictureSize(width, height));
      survey.size = {static_cast<int>(width), static_cast<int>(height)};
    }
    if (type == "IDAT") compressed += std::ssize(data);
    if (type == "eXIf") survey.exif = data;
    rest.remove_prefix(kChunkFrame + length);
  }
  // Deflate gains a factor of 1032 at most, and a pixel takes at least a bit.
  if (compressed * 1032 * 8 < std::int64_t{survey.size.width} * survey.size.height) {
    return BadRequest("the PNG is truncated: {} bytes of data cannot hold {} x {} pixels",
                      compressed, survey.size.width, survey.size.height);
  }
  return survey;
}

class PngReader {
 public:
  explicit PngReader(std::string_view bytes)
      : rest_(bytes),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, OnError, [](auto, auto) {})),
        info_(png_create_info_struct(png_)) {
    LE_CHECK(info_ != nullptr);
    png_set_read_fn(png_, this, OnRead);
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  // With straight alpha.
  Result<Bitmap> Read() {
    Bitmap bitmap;
    if (Finishes(landing_, [&] { ReadInto(bitmap); })) return bitmap;
    return BadRequest("the PNG is damaged: {}", Printable(problem_));
  }

 private:
  static void OnError(png_structp png, png_const_charp message) {
    auto* reader = static_cast<PngReader*>(png_get_error_ptr(png));
    reader->problem_ = message;
    std::longjmp(reader->landing_, 1);
  }

  static void OnRead(png_structp png, png_bytep into, std::size_t count) {
    std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
    if (count > rest.size()) png_error(png, "it ends too soon");
    std::memcpy(into, rest.data(), count);
    rest.remove_prefix(count);
  }

  void ReadInto(Bitmap& bitmap) {
    // Skips text and colour profiles, which can unpack to any size.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png_, info_);
    png_set_expand(png_);
    png_set_scale_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
    png_set_bgr(png_);
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    bitmap.width = static_cast<int>(png_get_image_width(png_, info_));
    bitmap.height = static_cast<int>(png_get_image_height(png_, info_));
    bitmap.pixels.resize(bitmap.Index(0, bitmap.height));
    for (int pass = 0; pass < passes; ++pass) {
      for (int y = 0; y < bitmap.height; ++y) {
        png_read_row(png_, reinterpret_cast<png_bytep>(bitmap.Row(y).data()), nullptr);
      }
    }
  }

  std::string_view rest_;
  std::string problem_;
  std::jmp_buf landing_{};
  png_structp png_;
  png_infop info_;
};

// Multiplies the colour, but not the alpha.
std::uint32_t ScaleColour(std::uint32_t pixel, std::uint32_t times, std::uint32_t over) {
  const auto channel = [=](unsigned shift) {
    return std::min(((pixel >> shift & 0xFFU) * times + over / 2) / over, 0xFFU) << shift;
  };
  return (pixel & kOpaque) | channel(16) | channel(8) | channel(0);
}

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
  constexpr std::size_t kWorkspace = ISAL_DEF_LVL1_DEFAULT;
  const std::size_t raw = (bitmap.width * channels + 1) * bitmap.height;
  const std::size_t bound = raw + raw / 8 + 1024;
  // NOLINTNEXTLINE(*-avoid-c-arrays): a vector would first be filled with zeros.
  const auto memory = std::make_unique_for_overwrite<std::uint8_t[]>(kWorkspace + raw + bound);
  std::uint8_t* rows = &memory[kWorkspace];
  FilterRows(bitmap, channels, rows);

  const auto stream = std::make_unique<isal_zstream>();
  isal_deflate_stateless_init(stream.get());
  stream->level = 1;
  stream->level_buf = memory.get();
  stream->level_buf_size = kWorkspace;
  stream->gzip_flag = IGZIP_ZLIB;
  stream->end_of_stream = 1;
  stream->next_in = rows;
  stream->avail_in = static_cast<std::uint32_t>(raw);
  stream->next_out = rows + raw;
  stream->avail_out = static_cast<std::uint32_t>(bound);
  LE_CHECK(isal_deflate_stateless(stream.get()) == COMP_OK);
  png.reserve(png.size() + stream->total_out + 2 * kChunkFrame);
  AppendChunk(png, "IDAT", {reinterpret_cast<const char*>(rows + raw), stream->total_out});
}

}  // namespace

Result<Bitmap> DecodePng(std::string_view bytes) {
  const PngSurvey survey = LE_TRY(SurveyPng(bytes));
  Bitmap bitmap = LE_TRY(PngReader(bytes).Read());
  for (std::uint32_t& pixel : bitmap.pixels) {
    if (pixel < kOpaque) pixel = ScaleColour(pixel, pixel >> 24U, 0xFF);
  }
  return Upright(std::move(bitmap), survey.exif);
}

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
