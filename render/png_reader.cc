#include <png.h>

#include <cstring>

#include "common/core/text.h"
#include "render/formats.h"

namespace layoutenv::image {
namespace {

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

}  // namespace

Result<Bitmap> DecodePng(std::string_view bytes) {
  const PngSurvey survey = LE_TRY(SurveyPng(bytes));
  Bitmap bitmap = LE_TRY(PngReader(bytes).Read());
  for (std::uint32_t& pixel : bitmap.pixels) {
    if (pixel < kOpaque) pixel = ScaleColour(pixel, pixel >> 24U, 0xFF);
  }
  return Upright(std::move(bitmap), survey.exif);
}

}  // namespace layoutenv::image
