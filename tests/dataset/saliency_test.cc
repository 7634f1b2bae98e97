#include "dataset/saliency.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <numeric>

#include "common/core/numeric.h"
#include "common/core/statistics.h"
#include "common/core/text.h"
#include "dataset/reader.h"
#include "dataset/record_media.h"
#include "tests/support/results.h"

namespace layoutenv {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

template <class T>
std::string NpyFile(std::string_view type, std::string_view shape, const std::vector<T>& values,
                    bool by_columns = false) {
  const std::string header = fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': {}, }}\n",
                                         type, by_columns ? "True" : "False", shape);
  std::string file =
      std::string("\x93NUMPY\1\0", 8) + static_cast<char>(header.size()) + '\0' + header;
  for (const T value : values) {
    auto bytes = std::bit_cast<std::array<char, sizeof(T)>>(value);
    if (type.starts_with('>') == (std::endian::native == std::endian::little))
      std::ranges::reverse(bytes);
    file.append(bytes.data(), bytes.size());
  }
  return file;
}

// The map at the centres of a grid's cells, row by row.
std::vector<double> Sampled(const SaliencyMap& map, int width, int height) {
  std::vector<double> values;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      values.push_back(map.At((2 * x + 1) * map.width() / (2 * width),
                              (2 * y + 1) * map.height() / (2 * height)));
    }
  }
  return values;
}

double Correlation(std::vector<double> a, std::vector<double> b) {
  for (std::vector<double>* values : {&a, &b}) {
    const double mean = Mean(*values);
    for (double& value : *values) value -= mean;
  }
  const auto dot = [](const auto& x, const auto& y) {
    return std::inner_product(x.begin(), x.end(), y.begin(), 0.0);
  };
  return dot(a, b) / std::sqrt(dot(a, a) * dot(b, b));
}

TEST(ReadSaliencyTest, EveryKindOfArrayAndPictureGivesTheSameMap) {
  const std::vector<float> floats = {0, 1, 1, 0, 0, 1};
  const Bitmap picture{3, 2, {0xFF000000, 0xFFFFFFFF, 0xFFFFFFFF, 0, 0xFF000000, 0xFFFFFFFF}};
  for (const std::string& file : {
           NpyFile("<f4", "(2, 3)", floats),
           NpyFile(">f4", "(2, 3, 1)", floats),
           NpyFile("<f4", "(1, 1, 2L, 3L)", floats),
           NpyFile<float>("<f4", "(2, 3)", {0, 0, 1, 0, 1, 1}, true),
           NpyFile<double>("<f8", "(2, 3)", {-1, 1, 1, std::nan(""), 1e300, 1}),
           NpyFile<std::uint16_t>("<f2", "(2, 3)", {0, 0x3C00, 0x3C00, 0xBC00, 0x7C00, 0x3C00}),
           NpyFile<std::uint8_t>("|u1", "(2, 3)", {0, 255, 255, 0, 0, 255}),
           NpyFile<std::uint8_t>("|b1", "(2, 3)", {0, 1, 1, 0, 0, 1}),
           NpyFile<std::int16_t>("<i2", "(2, 3)", {0, 1, 1, -7, 0, 1}),
           Must(EncodePicture(picture, PictureFormat::kPng)),
       }) {
    const SaliencyMap map = Must(ReadSaliency(file));
    EXPECT_EQ(map.width(), 3);
    EXPECT_THAT(Sampled(map, 3, 2), ElementsAre(0, 1, 1, 0, 0, 1)) << Quote(file);
  }
}

TEST(ReadSaliencyTest, RefusesWhatIsNoMap) {
  const std::vector<float> six(6);
  for (const auto& [file, cause] : std::vector<std::pair<std::string, std::string>>{
           {NpyFile("|O", "(2, 3)", six), "pickled"},
           {"\x80\x04\x95", "pickle"},
           {"PK\3\4", ".npz"},
           {"", "not a .npy"},
           {NpyFile("<c8", "(1, 3)", six), "\"<c8\" is not a float"},
           {NpyFile("<f4", "(6,)", six), "\"(6,)\" is not (height, width)"},
           {NpyFile("<f4", "(2, 2, 3)", six), "is not (height, width)"},
           {NpyFile("<f4", "(0, 3)", six), "is not (height, width)"},
           {NpyFile("<f4", "(-2, 3)", six), "not valid"},
           {NpyFile("<f4", "(100000, 100000)", six), "too_large"},
           {NpyFile("<f4", "(4294967296, 4294967296)", six), "too_large"},
           {NpyFile("<f4", "(3, 3)", six), "cut short"},
       }) {
    EXPECT_THAT(Outcome(ReadSaliency(file)), HasSubstr(cause));
  }
  const std::string whole = NpyFile("<f4", "(2, 3)", six);
  for (std::size_t size = 0; size < whole.size(); ++size) {
    EXPECT_FALSE(ReadSaliency(whole.substr(0, size))) << size;
  }
}

TEST(EstimateSaliencyTest, FindsASubjectAwayFromTheCentreButNotASecondBackground) {
  Bitmap picture = Bitmap::Filled({300, 200}, 0xFF88AADD);
  for (int y = 130; y < 200; ++y) std::ranges::fill(picture.Row(y), 0xFF336622);
  for (int y = 40; y < 100; ++y) std::ranges::fill(picture.Row(y).subspan(30, 60), 0xFFDD3311);
  const SaliencyMap map = Must(ReadSaliency(Must(EstimateSaliency(picture))));
  const Box subject = Box::FromCorners(0.1, 0.2, 0.3, 0.5);
  EXPECT_GT(map.CoveredShare({&subject, 1}), 0.85);
}

TEST(EstimateSaliencyTest, APlainPictureHasNone) {
  for (const Bitmap& plain : {Bitmap::Filled({1, 1}), Bitmap::Filled({640, 3}, 0xFF808080)}) {
    EXPECT_EQ(Must(ReadSaliency(Must(EstimateSaliency(plain)))).total(), 0);
  }
}

// Prints the figures of docs/datasets.md.
TEST(EstimateSaliencyTest, FollowsRealMapsBetterThanACentreBlob) {
  const char* real_data = std::getenv("LAYOUTENV_REAL_DATA");  // NOLINT(concurrency-mt-unsafe)
  if (real_data == nullptr) GTEST_SKIP() << "LAYOUTENV_REAL_DATA is not set";
  std::vector<double> ours;
  std::vector<double> blobs;
  for (const Record& record :
       Must(ReadLayouts(std::filesystem::path(real_data) / "posters")).records) {
    const auto real = Must(LoadSaliency(record, nullptr));
    const int width = real->width();
    const int height = real->height();
    std::vector<double> blob;
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        const double dx = (x + 0.5) / width - 0.5;
        const double dy = (y + 0.5) / height - 0.5;
        blob.push_back(Exp(-(dx * dx + dy * dy) / (2 * 0.25 * 0.25)));
      }
    }
    const SaliencyMap estimate =
        Must(ReadSaliency(Must(EstimateSaliency(*Must(LoadBackground(record))))));
    ours.push_back(Correlation(Sampled(estimate, width, height), Sampled(*real, width, height)));
    blobs.push_back(Correlation(blob, Sampled(*real, width, height)));
    fmt::print("poster {}: estimate {:.2f}, blob {:.2f}\n", record.layout.id, ours.back(),
               blobs.back());
  }
  fmt::print("mean: estimate {:.2f}, blob {:.2f}\n", Mean(ours), Mean(blobs));
  ASSERT_EQ(ours.size(), 3);
  EXPECT_GT(Mean(ours), Mean(blobs) + 0.4);
}

}  // namespace
}  // namespace layoutenv
