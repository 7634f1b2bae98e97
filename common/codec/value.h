// Parses MessagePack into a tree of Values. Messages, stored records and JSON are all read through
// this tree. A Value owns nothing: it points into the parsed bytes and into its Parser.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <msgpack/object.hpp>
#include <span>
#include <string>
#include <string_view>

#include "common/core/error.h"

namespace layoutenv::codec {

using Value = msgpack::object;

inline constexpr std::size_t kMaxDepth = 32;

// Parses messages one after another, reusing its memory. For one thread at a time.
class Parser {
 public:
  // `max_values` bounds the tree's memory, at 24 bytes a value.
  explicit Parser(std::size_t max_values = std::size_t{1} << 21U);
  Parser(Parser&& other) noexcept;
  Parser& operator=(Parser&& other) noexcept;
  ~Parser();

  // The value points into `bytes` and into the parser, and is valid until the next call.
  Result<Value> Parse(std::string_view bytes);

 private:
  struct Arena;

  std::unique_ptr<Arena> arena_;
  std::size_t max_values_;
};

inline bool IsText(const Value& value) { return value.type == msgpack::type::STR; }
inline bool IsMap(const Value& value) { return value.type == msgpack::type::MAP; }
inline bool IsArray(const Value& value) { return value.type == msgpack::type::ARRAY; }

// Each is empty for a value of another type.
inline std::string_view Text(const Value& value) {
  return IsText(value) ? std::string_view(value.via.str.ptr, value.via.str.size) : "";
}
inline std::span<const Value> Items(const Value& value) {
  if (!IsArray(value)) return {};
  return {value.via.array.ptr, value.via.array.size};
}
inline std::span<const msgpack::object_kv> Entries(const Value& value) {
  if (!IsMap(value)) return {};
  return {value.via.map.ptr, value.via.map.size};
}

inline Value TextValue(std::string_view text) {
  Value value;
  value.type = msgpack::type::STR;
  value.via.str = {static_cast<std::uint32_t>(text.size()), text.empty() ? "" : text.data()};
  return value;
}

// A map's value for a key, or null where it is absent or nil.
const Value* Find(const Value& map, std::string_view key);

// Describes a value for an error message, such as `the text "x"` or `a list`.
std::string Describe(const Value& value);

// "expected <what>, got <value>".
Failure Expected(std::string_view what, const Value& value);

// An integer passes for a number, and a whole float for an integer. NaN and infinity never pass.
Result<double> ReadNumber(const Value& value);
Result<std::int64_t> ReadInteger(const Value& value, std::int64_t least, std::int64_t most);
// Valid UTF-8 only.
Result<std::string_view> ReadText(const Value& value);

}  // namespace layoutenv::codec
