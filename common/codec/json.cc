#include "common/codec/json.h"

#include <fmt/compile.h>
#include <rapidjson/error/en.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/prettywriter.h>
#include <rapidjson/reader.h>
#include <sodium.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <vector>

#include "common/core/numeric.h"

namespace layoutenv::codec {
namespace {

using rapidjson::SizeType;

// Receives the parser's events, and writes MessagePack. A container's size is known only at its
// end, so each gets a 32-bit header that is filled in afterwards.
class JsonTranscoder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, JsonTranscoder> {
 public:
  explicit JsonTranscoder(const JsonOptions& options) : options_(options) {}

  bool Null() { return Put(&Writer::Nil); }
  bool Bool(bool value) { return Put(&Writer::Bool, value); }
  bool String(const char* text, SizeType size, bool is_copy) {
    return Key(text, size, is_copy) && ++values_ <= options_.max_values;
  }
  bool Key(const char* text, SizeType size, bool) {
    writer_.Text({text, size});
    // The parser lets the second half of a surrogate pair pass by itself.
    return IsUtf8({text, size}) || Refuse(rapidjson::kParseErrorStringUnicodeSurrogateInvalid);
  }
  // The standard library converts numbers, since RapidJSON's own conversion is not always exact.
  bool RawNumber(const char* digits, SizeType size, bool) {
    const std::string_view text(digits, size);
    if (std::int64_t value = 0; Converts(text, value)) return Put(&Writer::Integer, value);
    if (std::uint64_t value = 0; Converts(text, value)) return Put(&Writer::Unsigned, value);
    double value = 0;
    const bool is_number = Converts(text, value) || text.find('-', 1) != std::string_view::npos;
    if (is_number && std::isfinite(value)) return Put(&Writer::Number, value);  // Or 0, if tiny.
    if (text == "NaN" && options_.nan_is_nil) return Null();
    const bool is_pythons = text == "NaN" || text == "Infinity" || text == "-Infinity";
    return is_pythons ? Put(&Writer::Text, text) : Refuse(rapidjson::kParseErrorValueInvalid);
  }
  bool StartObject() { return Open("\xDF...."); }
  bool StartArray() { return Open("\xDD...."); }
  bool EndObject(SizeType size) { return EndArray(size); }
  bool EndArray(SizeType size) {
    headers_.emplace_back(open_.back(), size);
    open_.pop_back();
    return true;
  }

  // Says why the transcoder has stopped the parser, unless it was for a syntax error.
  Failure Refusal() const {
    if (values_ <= options_.max_values)
      return BadRequest("nested deeper than {} levels", kMaxDepth);
    return Fail(ErrorCode::kTooLarge, "more than {} values", options_.max_values);
  }

  std::string Take() && {
    std::string bytes = std::move(writer_).Take();
    for (const auto& [offset, size] : headers_) {
      for (unsigned i = 0; i < 4; ++i) bytes[offset + 4 - i] = static_cast<char>(size >> (8 * i));
    }
    return bytes;
  }

  std::optional<rapidjson::ParseErrorCode> syntax_error;

 private:
  bool Refuse(rapidjson::ParseErrorCode code) {
    syntax_error = code;
    return false;
  }
  static bool Converts(std::string_view text, auto& number) {
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    return error == std::errc() && end == text.end();
  }
  bool Put(auto write, const auto&... value) {
    (writer_.*write)(value...);
    return ++values_ <= options_.max_values;
  }
  bool Open(std::string_view header) {
    open_.push_back(writer_.size());
    return open_.size() <= kMaxDepth && Put(&Writer::Raw, header);
  }

  const JsonOptions& options_;
  std::size_t values_ = 0;
  Writer writer_;
  std::vector<std::pair<std::size_t, SizeType>> headers_;  // The offset and size of each.
  std::vector<std::size_t> open_;
};

Failure SyntaxError(std::string_view json, rapidjson::ParseResult parsed,
                    const JsonOptions& options) {
  std::string_view before = json.substr(0, parsed.Offset());
  // The parser stops within a word such as None, and the error is about all of it.
  while (parsed.Code() == rapidjson::kParseErrorValueInvalid && !before.empty() &&
         std::isalpha(static_cast<unsigned char>(before.back())) != 0) {
    before.remove_suffix(1);
  }
  const std::size_t breaks = std::ranges::count(before, '\n');
  const std::size_t line = options.first_line + breaks;
  const std::size_t column =
      before.size() + (breaks == 0 ? options.first_column : -before.rfind('\n'));
  const std::string_view rest = json.substr(before.size());
  if (!IsUtf8(rest.substr(0, rest.find('\n')))) {
    return BadRequest("not JSON: line {} is not UTF-8; save the file as UTF-8", line);
  }
  std::string_view advice;
  if (parsed.Code() == rapidjson::kParseErrorStringEscapeInvalid && rest.starts_with('\\')) {
    advice = R"( In a path, write / or \\ for each \)";
  } else if (rest.starts_with('\xE2')) {
    advice = " JSON needs straight quotes, not curly ones";
  }
  return BadRequest("not JSON at line {}, column {}: {}{}", line, column,
                    rapidjson::GetParseError_En(parsed.Code()), advice);
}

// RapidJSON's digits are not always the shortest, and fmt's are. Most numbers of an observation
// have three decimals, and writing those as integers saves a fifth of the time that printing it
// takes.
char* WriteShortest(double number, char* out) {
  const double scaled = RoundHalfEven(number * 1000);
  if (std::signbit(number) || number >= 1e6 || scaled / 1000 != number) {
    return fmt::format_to(out, FMT_COMPILE("{}"), number);
  }
  const auto thousandths = static_cast<std::uint32_t>(scaled);
  out = std::to_chars(out, out + 8, thousandths / 1000).ptr;
  *out++ = '.';
  for (const unsigned unit : {100, 10, 1}) {
    *out++ = static_cast<char>('0' + thousandths / unit % 10);
    if (thousandths % unit == 0) break;
  }
  return out;
}

// Walks a value, and passes its parts to a RapidJSON writer of either style.
template <class JsonWriter>
class JsonPrinter {
 public:
  explicit JsonPrinter(const Value& value) : writer_(buffer_) {
    if constexpr (kIndents) writer_.SetIndent(' ', 2);
    Print(value);
  }

  std::string_view text() const { return {buffer_.stack_.Bottom<char>(), buffer_.GetSize()}; }

  Result<> faithful;  // Fails if the value had something that JSON cannot hold.

 private:
  static constexpr bool kIndents = requires(JsonWriter writer) { writer.SetIndent(' ', 2); };

  // These return what the writer does, which is always true.
  bool Print(const Value& value) {
    switch (value.type) {
      case msgpack::type::FLOAT64:
        return PrintNumber(value);
      case msgpack::type::POSITIVE_INTEGER:
        return writer_.Uint64(value.via.u64);
      case msgpack::type::NEGATIVE_INTEGER:
        return writer_.Int64(value.via.i64);
      case msgpack::type::BOOLEAN:
        return writer_.Bool(value.via.boolean);
      case msgpack::type::STR:
        return PrintText(value);
      case msgpack::type::BIN:
        return PrintBase64(value.via.bin);
      case msgpack::type::ARRAY:
        return PrintArray(Items(value));
      case msgpack::type::MAP:
        writer_.StartObject();
        for (const auto& entry : Entries(value)) {
          PrintText(entry.key);
          Print(entry.val);
        }
        return writer_.EndObject();
      default:
        return writer_.Null();
    }
  }

  bool PrintNumber(const Value& value) {
    if (!std::isfinite(value.via.f64)) {
      faithful = Expected("a finite number", value);
      return writer_.Null();
    }
    std::array<char, 32> digits;
    char* end = WriteShortest(value.via.f64, digits.data());
    const auto shows_float = [](char c) { return c == '.' || c == 'e'; };
    if (std::none_of(digits.data(), end, shows_float)) end = std::copy_n(".0", 2, end);
    return writer_.RawValue(digits.data(), end - digits.data(), rapidjson::kNumberType);
  }

  bool PrintText(const Value& value) {
    const std::string_view text = Text(value);
    if (IsText(value) && IsUtf8(text)) return writer_.String(text.data(), text.size());
    faithful = Failure(ReadText(value).error());
    return writer_.String(Printable(text).c_str());
  }

  bool PrintBase64(const msgpack::object_bin& bytes) {
    std::string text(1 + sodium_base64_encoded_len(bytes.size, sodium_base64_VARIANT_ORIGINAL),
                     '"');
    sodium_bin2base64(&text[1], text.size() - 1, reinterpret_cast<const unsigned char*>(bytes.ptr),
                      bytes.size, sodium_base64_VARIANT_ORIGINAL);
    text.back() = '"';  // In place of its terminator.
    return writer_.RawValue(text.data(), text.size(), rapidjson::kStringType);
  }

  // In indented text, a list of plain values stays on one line.
  bool PrintArray(std::span<const Value> items) {
    writer_.StartArray();
    if constexpr (kIndents) {
      const bool is_plain =
          std::ranges::none_of(items, IsMap) && std::ranges::none_of(items, IsArray);
      if (is_plain) writer_.SetFormatOptions(rapidjson::kFormatSingleLineArray);
    }
    for (const Value& item : items) Print(item);
    writer_.EndArray();
    if constexpr (kIndents) writer_.SetFormatOptions(rapidjson::kFormatDefault);
    return true;
  }

  rapidjson::StringBuffer buffer_{nullptr, 2048};  // An observation mostly fits this.
  JsonWriter writer_;
};

// Returns the text, and whether it says all that the value does.
std::pair<std::string, Result<>> Printed(const Value& value, JsonStyle style) {
  using Buffer = rapidjson::StringBuffer;
  const auto take = [](const auto& printer) {
    return std::pair(std::string(printer.text()), printer.faithful);
  };
  return style == JsonStyle::kIndented ? take(JsonPrinter<rapidjson::PrettyWriter<Buffer>>(value))
                                       : take(JsonPrinter<rapidjson::Writer<Buffer>>(value));
}

}  // namespace

Result<std::string> JsonToMessagePack(std::string_view json, const JsonOptions& options) {
  constexpr unsigned kFlags = rapidjson::kParseValidateEncodingFlag |
                              rapidjson::kParseNanAndInfFlag |
                              rapidjson::kParseNumbersAsStringsFlag;
  JsonTranscoder transcoder(options);
  rapidjson::MemoryStream bytes(json.data(), json.size());
  rapidjson::EncodedInputStream<rapidjson::UTF8<>, rapidjson::MemoryStream> text(bytes);
  rapidjson::ParseResult parsed = rapidjson::Reader().Parse<kFlags>(text, transcoder);
  if (transcoder.syntax_error) parsed.Set(*transcoder.syntax_error, parsed.Offset());
  if (parsed.Code() == rapidjson::kParseErrorTermination) return transcoder.Refusal();
  // The parser takes a zero byte for the end.
  if (parsed && bytes.Tell() < json.size()) {
    parsed.Set(rapidjson::kParseErrorDocumentRootNotSingular, bytes.Tell());
  }
  if (!parsed) return SyntaxError(json, parsed, options);
  return std::move(transcoder).Take();
}

Result<std::string> ValueToJson(const Value& value, JsonStyle style) {
  auto [json, faithful] = Printed(value, style);
  LE_TRY(std::move(faithful));
  return std::move(json);
}

std::string MessagePackToJson(std::string_view bytes, JsonStyle style) {
  Parser parser(bytes.size());
  const Result<Value> value = parser.Parse(bytes);
  LE_CHECK(value.has_value());
  return Printed(*value, style).first;
}

void AppendJsonText(std::string& json, std::string_view text) {
  json += Printed(TextValue(text), JsonStyle::kOneLine).first;
}

}  // namespace layoutenv::codec
