#include "common/store/postgres/values.h"

#include <endian.h>

#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>

#include "common/core/hash.h"

namespace layoutenv::store::postgres {
namespace {

constexpr char kHexMark = '\1';
constexpr std::size_t kLengthBytes = 4;

}  // namespace

Parameter::Parameter(Type element, std::size_t count) : type_(element.array), is_array_(true) {
  bytes_.reserve(20 + 12 * count);
  // One dimension, may hold NULL, the elements' type, their count, and the first one's index.
  for (const auto word : {1U, 1U, element.scalar, static_cast<unsigned>(count), 1U}) {
    AppendWord(static_cast<std::int32_t>(word));
  }
}

const char* Parameter::data() const {
  if (is_array_) return bytes_.data();
  return bytes_ == "\xff\xff\xff\xff" ? nullptr : bytes_.data() + kLengthBytes;
}

int Parameter::size() const {
  return static_cast<int>(bytes_.size() - (is_array_ ? 0 : kLengthBytes));
}

void Parameter::AppendWord(std::int32_t word) {
  const auto bytes = std::bit_cast<std::array<char, 4>>(htobe32(word));
  bytes_.append(bytes.data(), bytes.size());
}

void Parameter::Append(Bytea value) {
  AppendWord(static_cast<std::int32_t>(value.bytes.size()));
  bytes_ += value.bytes;
}

void Parameter::Append(std::int64_t value) {
  std::array<char, 12> bytes = {0, 0, 0, sizeof value};
  const std::uint64_t big_endian = htobe64(value);
  std::memcpy(&bytes[kLengthBytes], &big_endian, sizeof value);
  bytes_.append(bytes.data(), bytes.size());
}

void Parameter::Append(std::int32_t value) {
  AppendWord(sizeof value);
  AppendWord(value);
}

void Parameter::Append(double value) { Append(std::bit_cast<std::int64_t>(value)); }

void Parameter::Append(std::string_view value) {
  if (IsUtf8(value) && value.find('\0') == std::string_view::npos && !value.starts_with(kHexMark)) {
    Append(Bytea{value});
  } else {
    Append(Bytea{kHexMark + Hex(value)});
  }
}

std::string_view Row::Next() {
  const bool is_null = NextIsNull();
  const std::string_view bytes(PQgetvalue(result_, row_, column_),
                               PQgetlength(result_, row_, column_));
  ++column_;
  Require(!is_null);
  return bytes;
}

std::int64_t Row::NextInteger() {
  const std::string_view bytes = Next();
  std::uint64_t value = !bytes.empty() && static_cast<signed char>(bytes[0]) < 0 ? UINT64_MAX : 0;
  for (const char byte : bytes) value = value << 8U | static_cast<unsigned char>(byte);
  return static_cast<std::int64_t>(value);
}

void Row::Require(bool good) {
  if (!good && damaged_ == nullptr) damaged_ = PQfname(result_, column_ - 1);
}

void Row::ReadOne(double& value) {
  value = std::bit_cast<double>(NextInteger());
  Require(std::isfinite(value));
}

void Row::ReadOne(std::string& value) {
  const std::string_view text = Next();
  if (!text.starts_with(kHexMark)) {
    value = text;
    return;
  }
  value.clear();
  Require(text.size() % 2 == 1);
  for (std::size_t i = 1; i + 1 < text.size(); i += 2) {
    unsigned char byte = 0;
    const char* const end = text.data() + i + 2;
    Require(std::from_chars(&text[i], end, byte, 16).ptr == end);
    value += static_cast<char>(byte);
  }
}

}  // namespace layoutenv::store::postgres
