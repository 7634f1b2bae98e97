#include "common/codec/json.h"

#include <fmt/format.h>
#include <sodium.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <nlohmann/json.hpp>
#include <vector>

#include "common/core/numeric.h"

namespace layoutenv::codec {
namespace {

// Receives nlohmann's parse events. A container's size is known only at its end, so each gets a
// 32-bit header that is filled in afterwards.
class JsonTranscoder {
 public:
  using Json = nlohmann::json;

  explicit JsonTranscoder(std::size_t max_values) : max_values_(max_values) {}

  bool null() { return Scalar(&Writer::Nil); }
  bool boolean(bool value) { return Scalar(&Writer::Bool, value); }
  bool number_integer(std::int64_t value) { return Scalar(&Writer::Integer, value); }
  bool number_unsigned(std::uint64_t value) { return Scalar(&Writer::Unsigned, value); }
  bool number_float(double value, const std::string&) { return Scalar(&Writer::Number, value); }
  bool string(const std::string& text) { return Scalar(&Writer::Text, text); }
  static bool binary(const Json::binary_t&) { return false; }
  bool key(const std::string& text) {
    writer_.Text(text);
    return true;
  }
  bool start_object(std::size_t) { return Open("\xDF...."); }
  bool start_array(std::size_t) { return Open("\xDD...."); }
  bool end_object() { return end_array(); }
  bool end_array() {
    open_.pop_back();
    return true;
  }
  bool parse_error(std::size_t, const std::string&, const Json::exception& error) {
    const std::string_view what = error.what();
    error_ = "not JSON: " + Printable(what.substr(what.find(']') + 2), 200);
    return false;
  }

  Result<std::string> Finish() && {
    if (values_ > max_values_) {
      return Fail(ErrorCode::kTooLarge, "more than {} values", max_values_);
    }
    if (!error_.empty()) return BadRequest("{}", error_);
    std::string bytes = std::move(writer_).Take();
    for (const auto [offset, size] : headers_) {
      for (unsigned i = 0; i < 4; ++i) bytes[offset + 4 - i] = static_cast<char>(size >> (8 * i));
    }
    return bytes;
  }

 private:
  struct Header {
    std::size_t offset;
    std::uint32_t size;
  };

  bool Scalar(auto write, const auto&... value) {
    if (!open_.empty()) ++headers_[open_.back()].size;
    (writer_.*write)(value...);
    return ++values_ <= max_values_;
  }
  bool Open(std::string_view header) {
    if (open_.size() == kMaxDepth) {
      error_ = fmt::format("nested deeper than {} levels", kMaxDepth);
      return false;
    }
    headers_.push_back({writer_.size(), 0});
    if (!Scalar(&Writer::Raw, header)) return false;
    open_.push_back(headers_.size() - 1);
    return true;
  }

  std::size_t max_values_;
  std::size_t values_ = 0;
  Writer writer_;
  std::vector<Header> headers_;
  std::vector<std::size_t> open_;
  std::string error_;
};

// The bytes that stand for themselves in a JSON string.
constexpr auto kIsPlain = [] {
  std::array<bool, 256> plain{};
  for (int c = 0x20; c < 0x80; ++c) plain[c] = c != '"' && c != '\\';
  return plain;
}();

// A gateway spends more time here than anywhere else outside the kernel, so each value is written
// in place, after one check for room.
class JsonPrinter {
 public:
  explicit JsonPrinter(JsonStyle style) : indented_(style == JsonStyle::kIndented) {}

  void Print(const Value& value, std::size_t depth) {
    switch (value.type) {
      case msgpack::type::FLOAT64:
        PrintNumber(value);
        break;
      case msgpack::type::POSITIVE_INTEGER:
        PrintDigits(value.via.u64);
        break;
      case msgpack::type::NEGATIVE_INTEGER:
        PrintDigits(value.via.i64);
        break;
      case msgpack::type::BOOLEAN:
        value.via.boolean ? Put("true") : Put("false");
        break;
      case msgpack::type::STR:
        PrintText(value);
        break;
      case msgpack::type::BIN:
        PrintBase64(value.via.bin);
        break;
      case msgpack::type::ARRAY:
        PrintArray(Items(value), depth);
        break;
      case msgpack::type::MAP:
        PrintMap(Entries(value), depth);
        break;
      default:
        Put("null");
    }
  }

  std::string Take() && {
    json_.resize(size_);
    return std::move(json_);
  }

  Result<> faithful;

 private:
  static constexpr std::size_t kLongestNumber = 32;
  static constexpr std::size_t kSpare = 1000;

  // Where the next bytes go, until EndAt says how many there were.
  [[gnu::always_inline]] char* Room(std::size_t count) {
    if (size_ + count > json_.size()) [[unlikely]] {
      json_.resize(std::max(size_ + count, 2 * json_.size()) + kSpare);
    }
    return json_.data() + size_;
  }
  void EndAt(const char* end) { size_ = end - json_.data(); }

  [[gnu::always_inline]] void Put(std::string_view text) {
    std::memcpy(Room(text.size()), text.data(), text.size());
    size_ += text.size();
  }

  void PrintDigits(auto integer) {
    char* const out = Room(kLongestNumber);
    EndAt(std::to_chars(out, out + kLongestNumber, integer).ptr);
  }

  void PrintNumber(const Value& value) {
    if (!std::isfinite(value.via.f64)) {
      faithful = Expected("a finite number", value);
      Put("null");
    } else if (!PrintShortNumber(value.via.f64)) {
      char* const out = Room(kLongestNumber);
      const std::string_view text(out, fmt::format_to(out, "{}", value.via.f64));
      size_ += text.size();
      if (std::ranges::none_of(text, [](char c) { return c == '.' || c == 'e'; })) Put(".0");
    }
  }

  // The same digits as fmt's, several times faster, for the many that have 4 decimals at most.
  bool PrintShortNumber(double number) {
    if (std::signbit(number) || number >= 1e5) return false;
    const auto scaled = static_cast<std::uint32_t>(RoundHalfEven(number * 1e4));
    if (scaled / 1e4 != number) return false;
    char* out = Room(kLongestNumber);
    out = std::to_chars(out, out + kLongestNumber, scaled / 10000).ptr;
    *out++ = '.';
    for (const unsigned unit : {1000, 100, 10, 1}) {
      *out++ = static_cast<char>('0' + scaled / unit % 10);
      if (scaled % unit == 0) break;
    }
    EndAt(out);
    return true;
  }

  void PrintText(const Value& value) {
    const std::string_view text = Text(value);
    char* out = Room(text.size() + 2);
    bool plain = IsText(value);
    *out++ = '"';
    for (const char c : text) {
      *out++ = c;
      plain &= kIsPlain[static_cast<unsigned char>(c)];
    }
    *out++ = '"';
    plain ? EndAt(out) : PrintEscaped(value);
  }

  void PrintEscaped(const Value& value) {
    const Result<std::string_view> valid = ReadText(value);
    if (!valid) faithful = Failure(valid.error());
    const std::string escaped = valid ? "" : Printable(Text(value));
    Put("\"");
    for (const char c : valid.value_or(escaped)) {
      if (c == '\n') {
        Put("\\n");
      } else if (static_cast<unsigned char>(c) < 0x20) {
        Put(fmt::format("\\u{:04x}", static_cast<int>(c)));
      } else {
        if (c == '"' || c == '\\') Put("\\");
        Put({&c, 1});
      }
    }
    Put("\"");
  }

  void PrintBase64(const msgpack::object_bin& bytes) {
    Put("\"");
    const std::size_t size = sodium_base64_encoded_len(bytes.size, sodium_base64_VARIANT_ORIGINAL);
    sodium_bin2base64(Room(size), size, reinterpret_cast<const unsigned char*>(bytes.ptr),
                      bytes.size, sodium_base64_VARIANT_ORIGINAL);
    size_ += size - 1;  // Without its terminator.
    Put("\"");
  }

  void PrintArray(std::span<const Value> items, std::size_t depth) {
    const bool nested =
        indented_ && (std::ranges::any_of(items, IsMap) || std::ranges::any_of(items, IsArray));
    Put("[");
    for (const Value& item : items) {
      if (&item != items.data()) Put(",");
      if (&item != items.data() && indented_ && !nested) Put(" ");
      if (nested) BreakLine(depth + 1);
      Print(item, depth + 1);
    }
    if (nested) BreakLine(depth);
    Put("]");
  }

  void PrintMap(std::span<const msgpack::object_kv> entries, std::size_t depth) {
    Put("{");
    for (const auto& entry : entries) {
      if (&entry != entries.data()) Put(",");
      if (indented_) BreakLine(depth + 1);
      PrintText(entry.key);
      indented_ ? Put(": ") : Put(":");
      Print(entry.val, depth + 1);
    }
    if (indented_ && !entries.empty()) BreakLine(depth);
    Put("}");
  }

  void BreakLine(std::size_t depth) { Put("\n" + std::string(2 * depth, ' ')); }

  bool indented_;
  std::string json_;
  std::size_t size_ = 0;
};

}  // namespace

Result<std::string> JsonToMessagePack(std::string_view json, std::size_t max_values) {
  JsonTranscoder transcoder(max_values);
  nlohmann::json::sax_parse(json, &transcoder);
  return std::move(transcoder).Finish();
}

Result<std::string> ValueToJson(const Value& value, JsonStyle style) {
  JsonPrinter printer(style);
  printer.Print(value, 0);
  LE_TRY(printer.faithful);
  return std::move(printer).Take();
}

std::string MessagePackToJson(std::string_view bytes, JsonStyle style) {
  Parser parser(bytes.size());
  const Result<Value> value = parser.Parse(bytes);
  LE_CHECK(value.has_value());
  JsonPrinter printer(style);
  printer.Print(*value, 0);
  return std::move(printer).Take();
}

}  // namespace layoutenv::codec
