// Converts between JSON and MessagePack, so that a struct's one declaration of Fields (see codec.h)
// serves both formats. These functions keep no state.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/codec/codec.h"

namespace layoutenv::codec {

enum class JsonStyle : std::uint8_t { kOneLine, kIndented };

// A syntax error names its line and column. Reading stops once there are too many values.
Result<std::string> JsonToMessagePack(std::string_view json, std::size_t max_values = SIZE_MAX);

// Binary data becomes base64. Fails for what JSON cannot hold: NaN, infinity, keys that are not
// text, and text that is not UTF-8.
Result<std::string> ValueToJson(const Value& value, JsonStyle style = JsonStyle::kOneLine);

// Prints MessagePack that this program wrote. What JSON cannot hold becomes null or an escape.
std::string MessagePackToJson(std::string_view bytes, JsonStyle style);

template <class T>
std::string ToJson(const T& value, JsonStyle style = JsonStyle::kOneLine) {
  return MessagePackToJson(Pack(value), style);
}

template <class T>
Result<T> FromJson(std::string_view json) {
  return Unpack<T>(LE_TRY(JsonToMessagePack(json)));
}

}  // namespace layoutenv::codec
