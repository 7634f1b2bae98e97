// Picture files as other programs write them, made with libpng and libjpeg.
#pragma once

// libjpeg's header needs FILE and size_t first.
#include <cstdio>
// clang-format off
#include <jpeglib.h>
#include <png.h>
// clang-format on

#include <cstdlib>
#include <string>
#include <vector>

namespace layoutenv {

using Samples = std::vector<unsigned char>;

// Little-endian or big-endian EXIF data with an orientation as its second entry.
inline std::string ExifWith(int orientation, bool big_endian) {
  std::string exif = big_endian ? "MM" : "II";
  const auto put = [&](int number, int bytes) {
    for (int i = 0; i < bytes; ++i)
      exif += static_cast<char>(number >> 8 * (big_endian ? bytes - 1 - i : i));
  };
  put(42, 2);
  put(8, 4);
  put(2, 2);
  for (const auto& [tag, value] : {std::pair(0x0100, 3), std::pair(0x0112, orientation)}) {
    put(tag, 2);
    put(3, 2);
    put(1, 4);
    put(value, 2);
    put(0, 2);
  }
  put(0, 4);
  return exif;
}

struct PngFile {
  int width;
  int height;
  int colour_type;
  int depth;
  Samples samples;
  std::vector<png_color> palette = {};
  Samples palette_alpha = {};
  bool interlaced = false;
  std::string exif = {};
};

inline std::string Write(PngFile file) {
  std::string bytes;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  png_set_write_fn(
      png, &bytes,
      [](png_structp writer, png_bytep data, std::size_t count) {
        static_cast<std::string*>(png_get_io_ptr(writer))->append(data, data + count);
      },
      [](png_structp) {});
  png_set_IHDR(png, info, file.width, file.height, file.depth, file.colour_type,
               file.interlaced ? 1 : 0, 0, 0);
  if (!file.palette.empty()) {
    png_set_PLTE(png, info, file.palette.data(), static_cast<int>(file.palette.size()));
    png_set_tRNS(png, info, file.palette_alpha.data(), static_cast<int>(file.palette_alpha.size()),
                 nullptr);
  }
  if (!file.exif.empty()) {
    png_set_eXIf_1(png, info, file.exif.size(), reinterpret_cast<png_bytep>(file.exif.data()));
  }
  std::vector<png_bytep> rows(file.height);
  for (std::size_t y = 0; y < rows.size(); ++y)
    rows[y] = &file.samples[y * file.samples.size() / rows.size()];
  png_set_rows(png, info, rows.data());
  png_write_png(png, info, PNG_TRANSFORM_IDENTITY, nullptr);
  png_destroy_write_struct(&png, &info);
  return bytes;
}

// Of one colour, 32 × 16 pixels.
struct JpegFile {
  J_COLOR_SPACE given;
  J_COLOR_SPACE stored;
  Samples colour;
  bool progressive = false;
  std::string exif = {};
};

inline std::string Write(const JpegFile& file) {
  jpeg_compress_struct writer{};
  jpeg_error_mgr errors{};
  writer.err = jpeg_std_error(&errors);
  jpeg_create_compress(&writer);
  unsigned char* data = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&writer, &data, &size);
  writer.image_width = 32;
  writer.image_height = 16;
  writer.input_components = static_cast<int>(file.colour.size());
  writer.in_color_space = file.given;
  jpeg_set_defaults(&writer);
  jpeg_set_colorspace(&writer, file.stored);
  jpeg_set_quality(&writer, 100, TRUE);
  if (file.progressive) jpeg_simple_progression(&writer);
  jpeg_start_compress(&writer, TRUE);
  if (!file.exif.empty()) {
    const std::string marker = std::string("Exif\0\0", 6) + file.exif;
    jpeg_write_marker(&writer, JPEG_APP0 + 1, reinterpret_cast<const JOCTET*>(marker.data()),
                      marker.size());
  }
  Samples samples;
  for (int x = 0; x < 32; ++x)
    samples.insert(samples.end(), file.colour.begin(), file.colour.end());
  JSAMPROW row = samples.data();
  while (writer.next_scanline < writer.image_height) jpeg_write_scanlines(&writer, &row, 1);
  jpeg_finish_compress(&writer);
  jpeg_destroy_compress(&writer);
  std::string bytes(data, data + size);
  std::free(data);
  return bytes;
}

}  // namespace layoutenv
