#include "dataset/saliency/tiles.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>
#include <string_view>

#include "common/core/error.h"
#include "dataset/saliency/level_tiles.h"

namespace layoutenv::saliency {
namespace {

// Sums of arbitrary floats are rounded, so their order matters. A tile of floats holds the table's
// entries along its top edge, and then for each row the sum of all that is left of the tile, and
// the values. From those, FloatCorner repeats the very additions that SaliencyMap makes.
constexpr int kFloatSide = 32;
constexpr std::size_t kMostFloatTileBytes =
    (2 * sizeof(double) + kFloatSide * sizeof(float)) * kFloatSide;

using TileRoom = std::array<char, std::max(kMostFloatTileBytes, kMostLevelTileBytes)>;

template <class Number>
void AppendNumbers(std::string& data, const Number* numbers, std::size_t count) {
  data.append(reinterpret_cast<const char*>(numbers), count * sizeof(Number));
}

template <class Number>
Number NumberAt(const char* bytes, std::size_t index = 0) {
  Number number = 0;
  std::memcpy(&number, bytes + index * sizeof number, sizeof number);
  return number;
}

std::uint32_t Checksum(const char* bytes, std::size_t size) {
  return static_cast<std::uint32_t>(std::hash<std::string_view>()({bytes, size}));
}

float Counted(float value) {
  return value > 0 && value <= std::numeric_limits<float>::max() ? value : 0;
}

void WriteFloatTiles(const Plane& plane, std::string& data, std::vector<std::uint32_t>& starts) {
  std::vector<double> corners(plane.width + 1);
  for (int top = 0; top <= plane.height; top += kFloatSide) {
    std::array<double, kFloatSide> row_sums{};
    for (int left = 0; left <= plane.width; left += kFloatSide) {
      const int columns = std::min(kFloatSide, plane.width - left);
      starts.push_back(data.size());
      AppendNumbers(data, &corners[left], std::min(kFloatSide, columns + 1));
      for (int row = 0; row < std::min(kFloatSide, plane.height - top); ++row) {
        const float* values =
            plane.values.data() + static_cast<std::size_t>(top + row) * plane.width + left;
        AppendNumbers(data, &row_sums[row], 1);
        double sum = row_sums[row];
        std::array<float, kFloatSide> counted{};
        for (int column = 0; column < columns; ++column) {
          corners[left + column] += sum;
          sum += counted[column] = Counted(values[column]);
        }
        if (columns < kFloatSide) corners[plane.width] += sum;
        row_sums[row] = sum;
        AppendNumbers(data, counted.data(), columns);
      }
    }
  }
}

const char* FloatRow(const char* tile, int columns, int row) {
  return tile + std::min(kFloatSide, columns + 1) * sizeof(double) +
         row * (sizeof(double) + columns * sizeof(float));
}

double FloatCorner(const char* tile, int columns, int x, int y) {
  auto corner = NumberAt<double>(tile, x);
  for (int row = 0; row < y; ++row) {
    const char* bytes = FloatRow(tile, columns, row);
    auto sum = NumberAt<double>(bytes);
    for (int column = 0; column < x; ++column) sum += NumberAt<float>(bytes + sizeof sum, column);
    corner += sum;
  }
  return corner;
}

}  // namespace

Tiles::Tiles(const Plane& plane) : width_(plane.width), height_(plane.height) {
  const std::vector<std::uint8_t> levels = ToLevels(plane.values);
  has_levels_ = !levels.empty();
  data_.reserve(has_levels_ ? levels.size() : 5 * plane.values.size());
  has_levels_ ? WriteLevelTiles(width_, height_, levels, data_, starts_)
              : WriteFloatTiles(plane, data_, starts_);
  starts_.push_back(data_.size());
  data_.shrink_to_fit();
  starts_.shrink_to_fit();
}

const char* Tiles::TileAt(int x, int y, std::span<char> room) const {
  const int side = has_levels_ ? kLevelSide : kFloatSide;
  const std::size_t index = static_cast<std::size_t>(y / side) * (width_ / side + 1) + x / side;
  if (!read_) return &data_[starts_[index]];
  const std::size_t size = starts_[index + 1] - starts_[index];
  read_(starts_[index], room.first(size));
  // A write that fails only on its way to the disk reads back as zeros, without an error.
  LE_CHECK(Checksum(room.data(), size) == checksums_[index]);
  return room.data();
}

double Tiles::Corner(int x, int y) const {
  if (x == 0 || y == 0) return 0;
  TileRoom room;
  const char* tile = TileAt(x, y, room);
  if (has_levels_) return LevelCorner(tile, x % kLevelSide, y % kLevelSide);
  const int columns = std::min(kFloatSide, width_ - x / kFloatSide * kFloatSide);
  return FloatCorner(tile, columns, x % kFloatSide, y % kFloatSide);
}

Plane Tiles::Unpack() const {
  Plane plane{width_, height_, std::vector<float>(static_cast<std::size_t>(width_) * height_)};
  const int side = has_levels_ ? kLevelSide : kFloatSide;
  TileRoom room;
  for (int top = 0; top < height_; top += side) {
    for (int left = 0; left < width_; left += side) {
      const char* tile = TileAt(left, top, room);
      const int columns = std::min(side, width_ - left);
      const int rows = std::min(side, height_ - top);
      float* values = &plane.values[static_cast<std::size_t>(top) * width_ + left];
      if (has_levels_) {
        UnpackLevels(tile, columns, rows, values, width_);
        continue;
      }
      for (int row = 0; row < rows; ++row, values += width_) {
        std::memcpy(values, FloatRow(tile, columns, row) + sizeof(double), columns * sizeof(float));
      }
    }
  }
  return plane;
}

void Tiles::ReadFrom(Read read) {
  checksums_.resize(starts_.size() - 1);
  for (std::size_t i = 0; i < checksums_.size(); ++i) {
    checksums_[i] = Checksum(&data_[starts_[i]], starts_[i + 1] - starts_[i]);
  }
  read_ = std::move(read);
  std::string().swap(data_);
}

}  // namespace layoutenv::saliency
