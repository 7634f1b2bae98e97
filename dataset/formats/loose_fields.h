// Reads the fields of users' files more leniently than those of requests. It accepts keys in
// another letter case, numbers written as text, and empty text for an absent value.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/codec/value.h"

namespace layoutenv::formats {

// Returns null if the field is absent. Fails if `map` is not a map, or has the key twice.
Result<const codec::Value*> FindLoosely(const codec::Value& map, std::string_view name);

Result<double> AsNumber(const codec::Value& value);
// Accepts 0 and 1 too, and all of these as text.
Result<bool> AsFlag(const codec::Value& value);
// Accepts a number as text too.
Result<std::string> AsText(const codec::Value& value);
// Returns the text without the white space around it.
Result<std::string> AsName(const codec::Value& value);
// Works like AsName, and turns backslashes into slashes.
Result<std::string> AsPath(const codec::Value& value);
// Accepts a list, or text that ParseNumbers can read.
Result<std::vector<double>> AsNumberList(const codec::Value& value, std::size_t count);

template <std::size_t kCount>
Result<std::array<double, kCount>> AsNumbers(const codec::Value& value) {
  std::array<double, kCount> numbers{};
  std::ranges::copy(LE_TRY(AsNumberList(value, kCount)), numbers.begin());
  return numbers;
}

template <class T>
using ValueReader = Result<T> (*)(const codec::Value&);

template <class T>
Result<std::optional<T>> Optional(const codec::Value& map, std::string_view name,
                                  ValueReader<T> read) {
  const codec::Value* value = LE_TRY(FindLoosely(map, name));
  if (value == nullptr) return std::nullopt;
  return LE_TRY_IN(name, read(*value));
}

template <class T>
Result<T> Required(const codec::Value& map, std::string_view name, ValueReader<T> read) {
  const codec::Value* value = LE_TRY(FindLoosely(map, name));
  if (value == nullptr) return BadField(name, "missing, but required");
  return LE_TRY_IN(name, read(*value));
}

}  // namespace layoutenv::formats
