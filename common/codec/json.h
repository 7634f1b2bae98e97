// Converts between JSON and MessagePack, so that a struct's one declaration of Fields (see codec.h)
// serves both formats. RapidJSON reads and writes the text.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/codec/codec.h"

namespace layoutenv::codec {

enum class JsonStyle : std::uint8_t { kOneLine, kIndented };

struct JsonOptions {
  std::size_t max_values = SIZE_MAX;  // Reading stops once there are more.
  // Python writes NaN and Infinity as bare words, which JSON lacks. They are read as text, which no
  // field takes for a number. With this, NaN is nil instead, as pandas means it.
  bool nan_is_nil = false;
  // Where the JSON begins, if it is a part of a file.
  std::size_t first_line = 1;
  std::size_t first_column = 1;
};

// A syntax error names its line and column.
Result<std::string> JsonToMessagePack(std::string_view json, const JsonOptions& options = {});

// Parses JSON, and owns the memory that the resulting value points into. Only one thread at a time
// may use it.
class JsonParser {
 public:
  // The value is valid until the next call.
  Result<Value> Parse(std::string_view json, const JsonOptions& options) {
    packed_ = LE_TRY(JsonToMessagePack(json, options));
    return parser_.Parse(packed_);
  }

 private:
  std::string packed_;
  Parser parser_;
};

// Binary data becomes base64. Fails for what JSON cannot hold: NaN, infinity, keys that are not
// text, and text that is not UTF-8.
Result<std::string> ValueToJson(const Value& value, JsonStyle style = JsonStyle::kOneLine);

// Prints MessagePack that this program wrote. What JSON cannot hold becomes null or an escape.
std::string MessagePackToJson(std::string_view bytes, JsonStyle style);

// Appends the text as a JSON string.
void AppendJsonText(std::string& json, std::string_view text);

template <class T>
std::string ToJson(const T& value, JsonStyle style = JsonStyle::kOneLine) {
  return MessagePackToJson(Pack(value), style);
}

template <class T>
Result<T> FromJson(std::string_view json) {
  return Unpack<T>(LE_TRY(JsonToMessagePack(json)));
}

}  // namespace layoutenv::codec
