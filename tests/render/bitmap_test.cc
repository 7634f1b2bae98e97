#include "render/bitmap.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "common/core/files.h"
#include "common/core/random.h"
#include "render/colour.h"
#include "tests/render/picture_files.h"
#include "tests/support/results.h"

namespace layoutenv {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::uint32_t> PixelsOf(const PngFile& file) {
  return Must(DecodePicture(Write(file))).pixels;
}

int LargestDifference(std::uint32_t a, std::uint32_t b) {
  int largest = 0;
  for (const unsigned shift : {0U, 8U, 16U, 24U}) {
    largest = std::max(largest, std::abs(static_cast<int>(a >> shift & 0xFFU) -
                                         static_cast<int>(b >> shift & 0xFFU)));
  }
  return largest;
}

Bitmap Static(PixelSize size, std::uint64_t seed) {
  Random random(seed);
  Bitmap bitmap = Bitmap::Filled(size);
  for (std::uint32_t& pixel : bitmap.pixels)
    pixel = kOpaque | static_cast<std::uint32_t>(random.Next());
  return bitmap;
}

TEST(DecodePicture, ReadsEveryKindOfPng) {
  EXPECT_THAT(PixelsOf({2, 1, PNG_COLOR_TYPE_GRAY, 1, {0x40}}),
              ElementsAre(0xFF000000, 0xFFFFFFFF));
  EXPECT_THAT(PixelsOf({1, 1, PNG_COLOR_TYPE_GRAY, 8, {0x7B}}), ElementsAre(0xFF7B7B7B));
  EXPECT_THAT(PixelsOf({1, 1, PNG_COLOR_TYPE_GRAY, 16, {0x7B, 0x7B}}), ElementsAre(0xFF7B7B7B));
  EXPECT_THAT(PixelsOf({1, 1, PNG_COLOR_TYPE_GRAY_ALPHA, 8, {0xFF, 0x80}}),
              ElementsAre(0x80808080));
  EXPECT_THAT(PixelsOf({1, 1, PNG_COLOR_TYPE_RGB, 8, {1, 2, 3}}), ElementsAre(0xFF010203));
  EXPECT_THAT(PixelsOf({1, 1, PNG_COLOR_TYPE_RGBA, 16, {255, 255, 0, 0, 102, 102, 51, 51}}),
              ElementsAre(0x33330014));
  EXPECT_THAT(PixelsOf({2, 1, PNG_COLOR_TYPE_PALETTE, 4, {0x10}, {{9, 9, 9}, {1, 2, 3}}, {0}}),
              ElementsAre(0xFF010203, 0));
  EXPECT_THAT(PixelsOf({.width = 2,
                        .height = 2,
                        .colour_type = PNG_COLOR_TYPE_GRAY,
                        .depth = 8,
                        .samples = {1, 2, 3, 4},
                        .interlaced = true}),
              ElementsAre(0xFF010101, 0xFF020202, 0xFF030303, 0xFF040404));
}

TEST(DecodePicture, ReadsEveryKindOfJpeg) {
  const std::vector<std::pair<JpegFile, std::uint32_t>> cases = {
      {{JCS_GRAYSCALE, JCS_GRAYSCALE, {90}}, 0xFF5A5A5A},
      {{JCS_RGB, JCS_YCbCr, {200, 100, 50}}, 0xFFC86432},
      {{JCS_RGB, JCS_YCbCr, {200, 100, 50}, true}, 0xFFC86432},
      {{JCS_RGB, JCS_RGB, {200, 100, 50}}, 0xFFC86432},
      // Adobe's inverted inks: no cyan, some magenta, full yellow and a fifth of black.
      {{JCS_CMYK, JCS_CMYK, {255, 128, 0, 204}}, 0xFFCC6600},
      {{JCS_CMYK, JCS_YCCK, {255, 128, 0, 204}}, 0xFFCC6600},
  };
  for (const auto& [file, expected] : cases) {
    const Bitmap bitmap = Must(DecodePicture(Write(file)));
    ASSERT_EQ(bitmap.size(), (PixelSize{32, 16}));
    EXPECT_LE(LargestDifference(bitmap.At(31, 15), expected), 2) << file.stored;
  }
}

TEST(DecodePicture, TurnsAPictureUpright) {
  // Stored as 1 2 3 over 4 5 6.
  const std::vector<std::string> upright = {"123456", "123456", "321654", "654321", "456123",
                                            "142536", "415263", "635241", "362514", "123456"};
  for (int orientation = 0; orientation <= 9; ++orientation) {
    const bool turned = orientation >= 5 && orientation <= 8;
    const std::string exif = ExifWith(orientation, orientation % 2 == 0);
    const Bitmap png = Must(DecodePicture(Write(PngFile{.width = 3,
                                                        .height = 2,
                                                        .colour_type = PNG_COLOR_TYPE_GRAY,
                                                        .depth = 8,
                                                        .samples = {'1', '2', '3', '4', '5', '6'},
                                                        .exif = exif})));
    EXPECT_EQ(std::string(png.pixels.begin(), png.pixels.end()), upright[orientation]);
    EXPECT_EQ(png.width, turned ? 2 : 3);
    const auto jpeg = Write(JpegFile{JCS_GRAYSCALE, JCS_GRAYSCALE, {9}, false, exif});
    EXPECT_EQ(Must(DecodePicture(jpeg)).width, turned ? 16 : 32);
  }
}

TEST(DecodePicture, IgnoresExifDataThatIsCutShort) {
  for (std::size_t length = 1; length < 30; ++length) {
    const auto jpeg = Write(
        JpegFile{JCS_GRAYSCALE, JCS_GRAYSCALE, {9}, false, ExifWith(6, true).substr(0, length)});
    EXPECT_EQ(Must(DecodePicture(jpeg)).width, 32) << length;
  }
}

TEST(DecodePicture, RefusesAFileThatIsCutAnywhere) {
  for (const PictureFormat format : {PictureFormat::kPng, PictureFormat::kJpeg}) {
    const std::string file = Must(EncodePicture(Static({16, 16}, 1), format));
    for (std::size_t length = 8; length < file.size(); ++length) {
      ASSERT_THAT(Outcome(DecodePicture(file.substr(0, length))), HasSubstr("is truncated"))
          << length;
    }
    EXPECT_EQ(Outcome(DecodePicture(file + "trailing bytes")), "ok");
  }
}

TEST(DecodePicture, RefusesAClaimedSizeByTheHeader) {
  std::string png = Must(EncodePicture(Static({4, 4}, 1), PictureFormat::kPng));
  png.replace(16, 8, "\x00\x01\x86\xA0\x00\x01\x86\xA0", 8);
  EXPECT_THAT(Outcome(DecodePicture(png)), HasSubstr("too_large: a picture of 100000 x 100000"));
  png.replace(16, 8, 8, '\xFF');
  EXPECT_THAT(Outcome(DecodePicture(png)), HasSubstr("too_large"));
  png.replace(16, 8, "\x00\x00\x1F\x40\x00\x00\x1F\x40", 8);
  EXPECT_THAT(Outcome(DecodePicture(png)), HasSubstr("cannot hold 8000 x 8000 pixels"));

  std::string jpeg = Must(EncodePicture(Static({4, 4}, 1), PictureFormat::kJpeg));
  const std::size_t size_at = jpeg.find("\xFF\xC0") + 5;
  jpeg.replace(size_at, 4, 4, '\xFF');
  EXPECT_THAT(Outcome(DecodePicture(jpeg)), HasSubstr("too_large: a picture of 65535 x 65535"));
  jpeg.replace(size_at, 4, "\x1F\x40\x1F\x40");
  EXPECT_THAT(Outcome(DecodePicture(jpeg)), HasSubstr("the JPEG is damaged"));
}

TEST(DecodePicture, NamesWhatIsNoPicture) {
  EXPECT_EQ(Outcome(DecodePicture("")), "bad_request: the picture is empty");
  EXPECT_THAT(Outcome(DecodePicture("GIF89a")), HasSubstr("nor a JPEG: it starts with \"GIF89a\""));
}

TEST(DecodePicture, ADamagedFileGivesAnErrorOrAWholePicture) {
  Random random(5);
  for (const PictureFormat format : {PictureFormat::kPng, PictureFormat::kJpeg}) {
    const std::string file = Must(EncodePicture(Static({24, 24}, 2), format));
    int refused = 0;
    for (int i = 0; i < 400; ++i) {
      std::string damaged = file;
      damaged[random.Below(file.size())] = static_cast<char>(random.Next());
      const Result<Bitmap> bitmap = DecodePicture(damaged);
      if (bitmap) {
        ASSERT_EQ(bitmap->pixels.size(), bitmap->Index(0, bitmap->height));
      } else {
        ASSERT_NE(bitmap.error().code, ErrorCode::kInternal) << bitmap.error().Text();
        ++refused;
      }
    }
    EXPECT_GT(refused, format == PictureFormat::kPng ? 380 : 20);
  }
}

TEST(DecodePicture, ReadsRealPictures) {
  const char* folder = std::getenv("LAYOUTENV_REAL_DATA");  // NOLINT(concurrency-mt-unsafe)
  if (folder == nullptr) GTEST_SKIP() << "LAYOUTENV_REAL_DATA is not set";
  int pictures = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.path().extension() != ".png" && entry.path().extension() != ".jpg") continue;
    EXPECT_EQ(Outcome(DecodePicture(Must(ReadFile(entry.path())))), "ok") << entry.path();
    ++pictures;
  }
  EXPECT_GE(pictures, 40);
}

TEST(EncodePicture, PngLosesNothing) {
  for (const PixelSize size : {PixelSize{1, 1}, {1, 70}, {67, 3}, {300, 200}, {700, 500}}) {
    const Bitmap bitmap = Static(size, size.width);
    EXPECT_TRUE(Must(DecodePicture(Must(EncodePicture(bitmap, PictureFormat::kPng)))) == bitmap);
  }
  const Bitmap translucent = {4, 1, {0, 0x80402010, 0x01010000, 0xFF102030}};
  EXPECT_EQ(Must(DecodePicture(Must(EncodePicture(translucent, PictureFormat::kPng)))).pixels,
            translucent.pixels);
}

TEST(EncodePicture, JpegShowsTranslucencyOverWhite) {
  const auto jpeg = EncodePicture(Bitmap::Filled({9, 9}, 0x80800000), PictureFormat::kJpeg);
  EXPECT_LE(LargestDifference(Must(DecodePicture(Must(jpeg))).At(4, 4), 0xFFFF7F7F), 2);
  EXPECT_THAT(Outcome(EncodePicture({}, PictureFormat::kJpeg)), HasSubstr("at least one pixel"));
}

TEST(Resample, AveragesHoweverFarItShrinks) {
  Bitmap stripes = Bitmap::Filled({4000, 40}, kOpaque);
  for (std::size_t i = 0; i < stripes.pixels.size(); i += 50) {
    std::fill_n(&stripes.pixels[i], 25, 0xFFFFFFFF);
  }
  const Bitmap small = Resample(stripes, {20, 3});
  for (const std::uint32_t pixel : small.pixels) EXPECT_LE(LargestDifference(pixel, 0xFF808080), 6);
}

TEST(Resample, KeepsEdgesOpaqueWhenItGrows) {
  EXPECT_TRUE(Resample(Bitmap::Filled({2, 3}, 0xFF336699), {51, 40}) ==
              Bitmap::Filled({51, 40}, 0xFF336699));
}

}  // namespace
}  // namespace layoutenv
