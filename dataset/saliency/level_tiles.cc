// A tile holds, in this order:
//
// - the sum of all that is above and left of it;
// - for each column, the sum of what is above the tile;
// - for each row, a header, the sum of what is left of the tile, and the row's differences from the
//   row above: the least of them, and the rest in as many planes of bits as they need.
//
// A column's or row's sum is written as its change from the one before.
#include "dataset/saliency/level_tiles.h"

#include <algorithm>
#include <array>
#include <bit>

namespace layoutenv::saliency {
namespace {

using LevelRow = std::array<std::uint8_t, kLevelSide>;
using RowWords = std::array<std::uint64_t, kLevelSide / 8>;

// The parts of a row's header. What it does not announce is 0.
constexpr unsigned kPlaneCountMask = 0x0F;
constexpr unsigned kHasLeftChange = 0x10;
constexpr unsigned kHasLeastChange = 0x20;

constexpr std::uint64_t kLowestBits = 0x0101010101010101;

// Byte i of entry n is bit i of n.
constexpr auto kSpreadBits = [] {
  std::array<std::uint64_t, 256> table{};
  for (std::uint64_t n = 0; n < table.size(); ++n) {
    for (unsigned bit = 0; bit < 8; ++bit) table[n] |= (n >> bit & 1U) << 8 * bit;
  }
  return table;
}();

// As std::bit_floor, in a form that compilers vectorise.
std::uint8_t LeadingBit(std::uint8_t level) {
  level |= level >> 1U;
  level |= level >> 2U;
  level |= level >> 4U;
  return level ^ (level >> 1U);
}

// As a binary fraction, level / 255 repeats the level's byte without end. A float keeps three of
// the repeats and rounds up, so it is (level × 0x01010100 + 2 × LeadingBit(level)) / 2^32. Two
// small whole numbers therefore give any sum of such floats exactly.
struct LevelSum {
  std::int32_t levels = 0;
  std::int32_t leading_bits = 0;

  double value() const {
    return static_cast<double>(levels * std::int64_t{0x01010100} + 2 * std::int64_t{leading_bits}) *
           0x1p-32;
  }
  void operator+=(const LevelSum& other) {
    levels += other.levels;
    leading_bits += other.leading_bits;
  }
  LevelSum operator-(const LevelSum& other) const {
    return {levels - other.levels, leading_bits - other.leading_bits};
  }
  bool operator==(const LevelSum&) const = default;
};

// The sums of up to kLevelSide rows, column by column.
class ColumnSums {
 public:
  void Add(const LevelRow& row) {
    for (int column = 0; column < kLevelSide; ++column) {
      levels_[column] += row[column];
      leading_bits_[column] += LeadingBit(row[column]);
    }
  }
  LevelSum operator[](int column) const { return {levels_[column], leading_bits_[column]}; }

 private:
  std::array<std::uint16_t, kLevelSide> levels_{};
  std::array<std::uint16_t, kLevelSide> leading_bits_{};
};

// Each number takes seven bits a byte, with its sign in the lowest.
void AppendSum(std::string& data, const LevelSum& sum) {
  for (const std::int32_t number : {sum.levels, sum.leading_bits}) {
    auto bits = static_cast<std::uint32_t>(number < 0 ? -2 * number - 1 : 2 * number);
    for (; bits >= 0x80; bits >>= 7U) data += static_cast<char>(bits | 0x80U);
    data += static_cast<char>(bits);
  }
}

void AppendRow(std::string& data, const LevelSum& left_change, const LevelRow& above,
               const LevelRow& row) {
  std::array<std::int8_t, kLevelSide> changes{};
  std::int8_t least = INT8_MAX;
  std::int8_t most = INT8_MIN;
  for (int column = 0; column < kLevelSide; ++column) {
    const auto change = static_cast<std::int8_t>(row[column] - above[column]);
    changes[column] = change;
    least = change < least ? change : least;
    most = change > most ? change : most;
  }
  for (std::int8_t& change : changes) change = static_cast<std::int8_t>(change - least);
  const unsigned planes = std::bit_width(static_cast<unsigned>(most - least));
  const bool has_left = left_change != LevelSum();
  data += static_cast<char>(planes | (has_left ? kHasLeftChange : 0) |
                            (least != 0 ? kHasLeastChange : 0));
  if (has_left) AppendSum(data, left_change);
  if (least != 0) data += static_cast<char>(least);
  const auto words = std::bit_cast<RowWords>(changes);
  std::array<char, kLevelSide> bits{};
  std::size_t size = 0;
  for (unsigned plane = 0; plane < planes; ++plane) {
    // The product gathers the lowest bits of the eight bytes in its top byte.
    for (const std::uint64_t word : words) {
      bits[size++] = static_cast<char>((word >> plane & kLowestBits) * 0x0102040810204080 >> 56U);
    }
  }
  data.append(bits.data(), size);
}

// Reads a tile from its start. It trusts the bytes, which only this process has ever held.
class LevelTileReader {
 public:
  explicit LevelTileReader(const char* tile) : next_(tile) {}

  // To be called first, and once. It gives the sum of all that is above the tile and left of x.
  LevelSum ReadTop(int x) {
    LevelSum sum = ReadSum();
    LevelSum above;
    for (int column = 0; column < kLevelSide; ++column) {
      above += ReadSum();
      if (column < x) sum += above;
    }
    return sum;
  }

  const LevelRow& ReadRow() {
    const unsigned header = ReadByte();
    if ((header & kHasLeftChange) != 0) left_ += ReadSum();
    const std::uint8_t least = (header & kHasLeastChange) != 0 ? ReadByte() : 0;
    RowWords words{};
    for (unsigned plane = 0; plane < (header & kPlaneCountMask); ++plane) {
#pragma GCC unroll 8
      for (std::uint64_t& word : words) word |= kSpreadBits[ReadByte()] << plane;
    }
    const auto changes = std::bit_cast<LevelRow>(words);
    for (int column = 0; column < kLevelSide; ++column) row_[column] += changes[column] + least;
    return row_;
  }
  // The sum of what is left of the tile, in the row that was read last.
  const LevelSum& left() const { return left_; }

 private:
  std::uint8_t ReadByte() { return static_cast<std::uint8_t>(*next_++); }
  std::int32_t ReadNumber() {
    std::uint32_t bits = 0;
    for (std::uint32_t shift = 0, byte = 0x80; byte >= 0x80; shift += 7) {
      byte = ReadByte();
      bits |= (byte & 0x7FU) << shift;
    }
    return static_cast<std::int32_t>(bits >> 1U ^ -(bits & 1U));
  }
  LevelSum ReadSum() { return {ReadNumber(), ReadNumber()}; }

  const char* next_;
  LevelSum left_;
  LevelRow row_{};
};

}  // namespace

std::vector<std::uint8_t> ToLevels(std::span<const float> values) {
  // Levels are multiples of 2^-31, so sums of up to 2^22 fit the 53 bits of a double.
  if (values.size() > std::size_t{1} << 22U) return {};
  std::vector<std::uint8_t> levels(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    const bool is_in_range = values[i] >= 0 && values[i] <= 1;
    if (!is_in_range) return {};
    levels[i] = static_cast<std::uint8_t>(values[i] * 255.5F);
    if (static_cast<float>(levels[i]) / 255 != values[i]) return {};
  }
  return levels;
}

void WriteLevelTiles(int width, int height, std::span<const std::uint8_t> levels, std::string& data,
                     std::vector<std::uint32_t>& starts) {
  std::vector<LevelSum> above(width + kLevelSide);
  for (int top = 0; top <= height; top += kLevelSide) {
    LevelSum corner;
    std::array<LevelSum, kLevelSide> row_sums{};
    for (int left = 0; left <= width; left += kLevelSide) {
      starts.push_back(data.size());
      AppendSum(data, corner);
      for (int x = left; x < left + kLevelSide; ++x) {
        AppendSum(data, above[x] - (x > left ? above[x - 1] : LevelSum()));
        corner += above[x];
      }
      const int columns = std::min(kLevelSide, width - left);
      ColumnSums column_sums;
      LevelRow row_before{};
      LevelSum left_before;
      for (int y = 0; y < std::min(kLevelSide, height - top); ++y) {
        LevelRow row{};
        const std::size_t first = static_cast<std::size_t>(top + y) * width + left;
        std::ranges::copy(levels.subspan(first, columns), row.begin());
        // Past the map's edge the last pixel is repeated, which takes no more planes.
        if (columns > 0) std::fill(row.begin() + columns, row.end(), row[columns - 1]);
        AppendRow(data, row_sums[y] - left_before, row_before, row);
        row_before = row;
        left_before = row_sums[y];
        column_sums.Add(row);
        LevelSum own;
        for (const std::uint8_t level : row) own += {level, LeadingBit(level)};
        if (columns == kLevelSide) row_sums[y] += own;
      }
      for (int x = 0; x < columns; ++x) above[left + x] += column_sums[x];
    }
  }
}

double LevelCorner(const char* tile, int x, int y) {
  LevelTileReader reader(tile);
  LevelSum sum = reader.ReadTop(x);
  ColumnSums column_sums;
  for (int row = 0; row < y; ++row) {
    column_sums.Add(reader.ReadRow());
    sum += reader.left();
  }
  for (int column = 0; column < x; ++column) sum += column_sums[column];
  return sum.value();
}

void UnpackLevels(const char* tile, int columns, int rows, float* values, int stride) {
  LevelTileReader reader(tile);
  reader.ReadTop(0);
  for (std::ptrdiff_t y = 0; y < rows; ++y) {
    const LevelRow& row = reader.ReadRow();
    for (int x = 0; x < columns; ++x) values[y * stride + x] = static_cast<float>(row[x]) / 255;
  }
}

}  // namespace layoutenv::saliency
