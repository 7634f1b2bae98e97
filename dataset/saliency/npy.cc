#include "dataset/saliency/npy.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <limits>

#include "common/core/text.h"

namespace layoutenv::saliency {
namespace {

struct NumberType {
  char kind = 'u';  // f, i, u or b.
  std::size_t bytes = 1;
  bool big_endian = false;
};

std::uint64_t ReadUnsigned(std::string_view bytes, bool big_endian) {
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    bits = bits << 8U | static_cast<unsigned char>(bytes[big_endian ? i : bytes.size() - 1 - i]);
  }
  return bits;
}

double HalfToDouble(std::uint64_t bits) {
  const int exponent = static_cast<int>(bits >> 10U & 0x1FU);
  if (exponent == 0x1F) return std::numeric_limits<double>::quiet_NaN();
  const auto fraction = static_cast<double>((bits & 0x3FFU) + (exponent > 0 ? 0x400U : 0U));
  return std::ldexp((bits & 0x8000U) != 0 ? -fraction : fraction, std::max(exponent, 1) - 25);
}

double ReadNumber(std::string_view bytes, NumberType type) {
  const std::uint64_t bits = ReadUnsigned(bytes, type.big_endian);
  if (type.kind == 'f') {
    if (type.bytes == 2) return HalfToDouble(bits);
    if (type.bytes == 4) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    return std::bit_cast<double>(bits);
  }
  if (type.kind == 'i') {
    const std::size_t unused = 64 - 8 * type.bytes;
    return static_cast<double>(static_cast<std::int64_t>(bits << unused) >> unused);
  }
  return static_cast<double>(bits) / (type.kind == 'u' && type.bytes == 1 ? 255 : 1);
}

// The header is a Python dictionary. This is its text from the value of `key` on.
Result<std::string_view> HeaderFrom(std::string_view header, std::string_view key) {
  const std::size_t start = header.find_first_not_of(": ", header.find(':', header.find(key)));
  if (start == std::string_view::npos) return BadRequest("the .npy header has no {}", key);
  return header.substr(start);
}

Result<NumberType> ParseNumberType(std::string_view header) {
  std::string_view name = LE_TRY(HeaderFrom(header, "descr")).substr(1);
  name = name.substr(0, name.find_first_of("'\""));
  if (name.starts_with("|O")) {
    return BadRequest("the array holds pickled Python objects, which are never loaded");
  }
  static constexpr std::array kKnown = {"f2", "f4", "f8", "u1", "u2", "u4",
                                        "u8", "i1", "i2", "i4", "i8", "b1"};
  if (name.size() != 3 || std::ranges::count(kKnown, name.substr(1)) == 0) {
    return BadRequest("the array's type {} is not a float, an integer or a boolean", Quote(name));
  }
  return NumberType{name[1], static_cast<std::size_t>(name[2] - '0'), name[0] == '>'};
}

// Height and width.
Result<std::array<std::size_t, 2>> ParseShape(std::string_view header) {
  std::string_view shape = LE_TRY(HeaderFrom(header, "shape"));
  shape = shape.substr(0, shape.find(')') + 1);
  std::vector<std::size_t> axes;
  for (std::size_t at = 0; (at = shape.find_first_of("-0123456789", at)) != std::string::npos;) {
    const auto [stop, error] =
        std::from_chars(&shape[at], &shape[at] + (shape.size() - at), axes.emplace_back());
    if (error != std::errc()) return BadRequest("the shape {} is not valid", Quote(shape));
    at = stop - shape.data();
  }
  while (axes.size() > 2 && axes.back() == 1) axes.pop_back();
  while (axes.size() > 2 && axes.front() == 1) axes.erase(axes.begin());
  if (axes.size() != 2 || axes[0] == 0 || axes[1] == 0) {
    return BadRequest("the shape {} is not (height, width) or (height, width, 1)", Quote(shape));
  }
  if (axes[0] > kMaxMapPixels / axes[1]) {
    return Fail(ErrorCode::kTooLarge, "the shape {} has more than the limit of {} pixels",
                Quote(shape), kMaxMapPixels);
  }
  return std::array{axes[0], axes[1]};
}

}  // namespace

Result<Plane> DecodeNpy(std::string_view bytes) {
  constexpr std::size_t kLengthAt = 8;
  if (bytes.size() < kLengthAt + 4) return BadRequest("the .npy file ends inside its header");
  const int version = static_cast<unsigned char>(bytes[kNpyMagic.size()]);
  if (version < 1 || version > 3) return BadRequest("{} is no known .npy version", version);
  const std::size_t length_bytes = version == 1 ? 2 : 4;
  const std::size_t length = ReadUnsigned(bytes.substr(kLengthAt, length_bytes), false);
  bytes.remove_prefix(kLengthAt + length_bytes);
  if (length > bytes.size()) return BadRequest("the .npy file ends inside its header");
  const std::string_view header = bytes.substr(0, length);
  const std::string_view data = bytes.substr(length);

  const NumberType type = LE_TRY(ParseNumberType(header));
  const bool by_columns = LE_TRY(HeaderFrom(header, "fortran_order")).starts_with("True");
  const auto [height, width] = LE_TRY(ParseShape(header));
  if (data.size() < height * width * type.bytes) {
    return BadRequest("the .npy file is cut short: its shape needs {} bytes, and it has {}",
                      height * width * type.bytes, data.size());
  }
  Plane plane{static_cast<int>(width), static_cast<int>(height)};
  plane.values.reserve(height * width);
  for (std::size_t y = 0; y < height; ++y) {
    for (std::size_t x = 0; x < width; ++x) {
      const std::size_t index = by_columns ? x * height + y : y * width + x;
      const double value = ReadNumber(data.substr(index * type.bytes, type.bytes), type);
      const bool fits = std::abs(value) <= std::numeric_limits<float>::max();
      plane.values.push_back(fits ? static_cast<float>(value) : 0);
    }
  }
  return plane;
}

std::string EncodeNpy(int width, int height, std::string_view levels) {
  // The data starts at byte 128, aligned as the format asks.
  constexpr char kHeaderBytes = 118;
  const std::string header =
      fmt::format("{{'descr': '|u1', 'fortran_order': False, 'shape': ({}, {}), }}", height, width);
  return fmt::format("{}{}{}{}{}{:<{}}\n{}", kNpyMagic, '\1', '\0', kHeaderBytes, '\0', header,
                     kHeaderBytes - 1, levels);
}

}  // namespace layoutenv::saliency
