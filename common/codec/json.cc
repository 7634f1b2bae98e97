#include "common/codec/json.h"

#include <fmt/format.h>
#include <sodium.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>
#include <vector>

namespace layoutenv::codec {
namespace {

// Receives nlohmann's parse events. A container's size is known only at its end, so each gets a
// 32-bit header that is filled in afterwards.
class JsonTranscoder {
 public:
  using Json = nlohmann::json;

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
    return true;
  }
  bool Open(std::string_view header) {
    if (open_.size() == kMaxDepth) {
      error_ = fmt::format("nested deeper than {} levels", kMaxDepth);
      return false;
    }
    headers_.push_back({writer_.size(), 0});
    Scalar(&Writer::Raw, header);
    open_.push_back(headers_.size() - 1);
    return true;
  }

  Writer writer_;
  std::vector<Header> headers_;
  std::vector<std::size_t> open_;
  std::string error_;
};

class JsonPrinter {
 public:
  explicit JsonPrinter(JsonStyle style) : indented_(style == JsonStyle::kIndented) {}

  void Print(const Value& value, std::size_t depth) {
    switch (value.type) {
      case msgpack::type::FLOAT64:
        PrintNumber(value);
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
        json.Raw(value.is_nil() ? "null" : Describe(value));
    }
  }

  Writer json;  // For its buffer, whose appends are inlined.
  Result<> faithful;

 private:
  void PrintNumber(const Value& value) {
    if (!std::isfinite(value.via.f64)) {
      faithful = Expected("a finite number", value);
      json.Raw("null");
      return;
    }
    if (PrintShortNumber(value.via.f64)) return;
    std::array<char, 32> digits{};
    const std::string_view text(digits.data(), fmt::format_to(digits.data(), "{}", value.via.f64));
    json.Raw(text);
    if (text.find_first_of(".e") == std::string_view::npos) json.Raw(".0");
  }

  // The same digits as fmt's, several times faster, for the many that have 4 decimals at most.
  bool PrintShortNumber(double number) {
    if (std::signbit(number) || number >= 1e6) return false;
    const auto scaled = static_cast<std::int64_t>(std::rint(number * 1e4));
    if (static_cast<double>(scaled) / 1e4 != number) return false;
    std::array<char, 16> digits{};
    json.write(digits.data(),
               std::to_chars(digits.begin(), digits.end(), scaled / 10000).ptr - digits.data());
    const auto digit = [&](int unit) { return static_cast<char>('0' + scaled / unit % 10); };
    const std::array<char, 5> decimals = {'.', digit(1000), digit(100), digit(10), digit(1)};
    std::size_t size = decimals.size();
    while (size > 2 && decimals[size - 1] == '0') --size;
    json.write(decimals.data(), size);
    return true;
  }

  void PrintText(const Value& value) {
    const auto is_plain = [](unsigned char c) {
      return c >= 0x20 && c < 0x80 && c != '"' && c != '\\';
    };
    if (IsText(value) && std::ranges::all_of(Text(value), is_plain)) {
      json.Raw("\"");
      json.Raw(Text(value));
      json.Raw("\"");
      return;
    }
    const Result<std::string_view> valid = ReadText(value);
    if (!valid) faithful = Failure(valid.error());
    const std::string escaped = valid ? "" : Printable(Text(value));
    json.Raw("\"");
    for (const char c : valid.value_or(escaped)) {
      if (c == '"' || c == '\\') {
        json.Raw("\\");
        json.write(&c, 1);
      } else if (c == '\n') {
        json.Raw("\\n");
      } else if (static_cast<unsigned char>(c) < 0x20) {
        json.Raw(fmt::format("\\u{:04x}", static_cast<int>(c)));
      } else {
        json.write(&c, 1);
      }
    }
    json.Raw("\"");
  }

  void PrintBase64(const msgpack::object_bin& bytes) {
    std::string base64(sodium_base64_encoded_len(bytes.size, sodium_base64_VARIANT_ORIGINAL), 0);
    sodium_bin2base64(base64.data(), base64.size(),
                      reinterpret_cast<const unsigned char*>(bytes.ptr), bytes.size,
                      sodium_base64_VARIANT_ORIGINAL);
    base64.back() = '"';
    json.Raw("\"");
    json.Raw(base64);
  }

  void PrintArray(std::span<const Value> items, std::size_t depth) {
    const bool nested = std::ranges::any_of(items, IsMap) || std::ranges::any_of(items, IsArray);
    json.Raw("[");
    for (const Value& item : items) {
      if (&item != items.data()) json.Raw(",");
      if (&item != items.data() && indented_ && !nested) json.Raw(" ");
      if (nested) BreakLine(depth + 1);
      Print(item, depth + 1);
    }
    if (nested) BreakLine(depth);
    json.Raw("]");
  }

  void PrintMap(std::span<const msgpack::object_kv> entries, std::size_t depth) {
    json.Raw("{");
    for (const auto& entry : entries) {
      if (&entry != entries.data()) json.Raw(",");
      BreakLine(depth + 1);
      PrintText(entry.key);
      json.Raw(":");
      if (indented_) json.Raw(" ");
      Print(entry.val, depth + 1);
    }
    if (!entries.empty()) BreakLine(depth);
    json.Raw("}");
  }

  void BreakLine(std::size_t depth) {
    if (indented_) json.Raw("\n" + std::string(2 * depth, ' '));
  }

  bool indented_;
};

}  // namespace

Result<std::string> JsonToMessagePack(std::string_view json) {
  JsonTranscoder transcoder;
  nlohmann::json::sax_parse(json, &transcoder);
  return std::move(transcoder).Finish();
}

Result<std::string> ValueToJson(const Value& value, JsonStyle style) {
  JsonPrinter printer(style);
  printer.Print(value, 0);
  LE_TRY(printer.faithful);
  return std::move(printer.json).Take();
}

std::string MessagePackToJson(std::string_view bytes, JsonStyle style) {
  Parser parser(bytes.size());
  const Result<Value> value = parser.Parse(bytes);
  LE_CHECK(value.has_value());
  JsonPrinter printer(style);
  printer.Print(*value, 0);
  return std::move(printer.json).Take();
}

}  // namespace layoutenv::codec
