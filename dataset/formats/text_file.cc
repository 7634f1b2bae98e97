#include "dataset/formats/text_file.h"

#include <rapidjson/encodedstream.h>
#include <rapidjson/stringbuffer.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>

#include "common/core/text.h"

namespace layoutenv::formats {
namespace {

using namespace std::string_view_literals;

// What a file that is not text seems to be.
std::string NameBinary(std::string_view bytes) {
  if (bytes.starts_with("\x1F\x8B")) return "compressed with gzip; unpack it first";
  for (const char* start : {"\x89PNG", "\xFF\xD8", "GIF8", "RIFF", "8BPS", "%PDF"}) {
    if (bytes.starts_with(start)) return fmt::format("a picture; {}", kSampleAdvice);
  }
  return "binary data, or UTF-16 without a byte-order mark; save it as UTF-8";
}

std::vector<std::string_view> SplitAt(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(separators), text.size());
    parts.push_back(Trim(text.substr(0, end)));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return parts;
}

// Takes any comma for the decimal one.
Result<double> ParseDecimal(std::string_view text) {
  constexpr std::string_view kMinusSign = "\u2212";
  std::string plain(text.starts_with('+') ? text.substr(1) : text);
  if (plain.starts_with(kMinusSign)) plain.replace(0, kMinusSign.size(), "-");
  std::ranges::replace(plain, ',', '.');
  double number = 0;
  const char* end = plain.data() + plain.size();
  const auto [stop, error] = std::from_chars(plain.data(), end, number);
  if (error != std::errc() || stop != end || !std::isfinite(number)) {
    return BadRequest("{} is not a finite number", Quote(text));
  }
  return number + 0.0;
}

}  // namespace

Result<std::string> DecodeText(std::string bytes) {
  rapidjson::MemoryStream file(bytes.data(), bytes.size());
  rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream> input(file);
  if (input.HasBOM() && input.GetType() != rapidjson::kUTF8) {
    using Transcoder = rapidjson::Transcoder<rapidjson::AutoUTF<unsigned>, rapidjson::UTF8<>>;
    const std::size_t unit = input.GetType() >= rapidjson::kUTF32LE ? 4 : 2;
    rapidjson::StringBuffer text;
    while (input.Peek() != 0 || file.Tell() < bytes.size()) {
      if (Transcoder::Transcode(input, text) && file.Tell() % unit == 0) continue;
      return BadRequest("broken UTF-16 or UTF-32 near byte {}", file.Tell());
    }
    bytes.assign(text.GetString(), text.GetSize());
  }
  if (bytes.starts_with(kByteOrderMark)) bytes.erase(0, kByteOrderMark.size());
  // Zeros further on are damage to one record, such as a crash leaves.
  constexpr std::size_t kHeaderBytes = 32;
  if (bytes.find('\0') < kHeaderBytes || bytes.starts_with("%PDF")) {
    return BadRequest("not a layout file: it is {}", NameBinary(bytes));
  }
  for (auto at = bytes.find('\r'); at != std::string::npos; at = bytes.find('\r', at + 1)) {
    if (bytes[at + 1] != '\n') bytes[at] = '\n';
  }
  return bytes;
}

Failure NotUtf8(std::size_t line) {
  return BadRequest("line {} is not UTF-8; save the file as UTF-8", line);
}

std::string_view Trim(std::string_view text) {
  static constexpr std::array kBlanks = {" "sv, "\t"sv, "\r"sv, "\n"sv, "\u00A0"sv, kByteOrderMark};
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view blank : kBlanks) {
      if (text.starts_with(blank)) text.remove_prefix(blank.size());
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

bool Spells(std::string_view written, std::string_view name) {
  for (const char c : written) {
    if (c == ' ' || c == '_' || c == '-') continue;
    if (name.starts_with('_')) name.remove_prefix(1);
    if (!name.starts_with(c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c))
      return false;
    name.remove_prefix(1);
  }
  return name.empty();
}

Result<double> ParseNumber(std::string_view text) {
  text = Trim(text);
  const double number = LE_TRY(ParseDecimal(text));
  const std::size_t comma = text.find(',');
  if (comma != std::string_view::npos && text.size() - comma == 4 && std::abs(number) >= 1 &&
      std::abs(number) < 1000) {
    return BadRequest("{} could be {} or {:.0f}; write one of those", Quote(text), number,
                      number * 1000);
  }
  return number;
}

Result<std::vector<double>> ParseNumbers(std::string_view text, std::size_t count) {
  std::string_view list = Trim(text);
  if ((list.starts_with('[') && list.ends_with(']')) ||
      (list.starts_with('(') && list.ends_with(')'))) {
    list = list.substr(1, list.size() - 2);
  }
  // Commas separate the numbers only where nothing else does.
  std::vector<std::string_view> parts = SplitAt(list, "; \t\r\n");
  for (std::string_view& part : parts) part.remove_suffix(part.ends_with(','));
  std::erase(parts, "");
  if (parts.size() != count) parts = SplitAt(list, ",");
  if (parts.size() != count)
    return BadRequest("{} is not a list of {} numbers", Quote(text), count);
  std::vector<double> numbers;
  numbers.reserve(count);
  // Whoever separates numbers by commas may do the same to thousands, unless one of the numbers
  // shows that its comma is the decimal one.
  const auto shows_decimal_comma = [](std::string_view part) {
    return part.find(',') != std::string_view::npos && ParseNumber(part).has_value();
  };
  const bool is_doubtful =
      list.find(", ") != std::string_view::npos && std::ranges::none_of(parts, shows_decimal_comma);
  const auto parse = is_doubtful ? ParseNumber : ParseDecimal;
  for (const std::string_view part : parts) numbers.push_back(LE_TRY(parse(part)));
  return numbers;
}

}  // namespace layoutenv::formats
