#include "common/core/text.h"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>

#include "common/core/numeric.h"

namespace layoutenv {
namespace {

// Separators of lines, and the controls that reorder whatever follows them.
bool MovesOtherText(char32_t code) {
  return (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

}  // namespace

bool IsUtf8(std::string_view text) {
  // Most text is ASCII, which this passes over several times faster than the library does.
  const auto* rest = std::ranges::find_if(text, [](unsigned char byte) { return byte >= 0x80; });
  return rest == text.end() || utf8::is_valid(rest, text.end());
}

std::string Printable(std::string_view text, std::size_t limit) {
  const auto is_plain = [](char byte) { return byte >= ' ' && byte <= '~'; };
  if (text.size() <= limit && std::ranges::all_of(text, is_plain)) return std::string(text);
  std::string printable;
  for (std::size_t count = 0; !text.empty(); ++count) {
    if (count == limit) return printable + "...";
    // A stray byte counts as a control character. No character has more than four bytes.
    const std::string_view head = text.substr(0, 4);
    const auto* next = head.begin();
    const char32_t code =
        utf8::find_invalid(next, head.end()) == next ? 0 : utf8::unchecked::next(next);
    const std::size_t bytes = next - head.begin();
    if (code < 0x20 || (code >= 0x7F && code < 0xA0)) {
      printable += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
      text.remove_prefix(1);
    } else if (MovesOtherText(code)) {
      printable += fmt::format("\\u{:04x}", static_cast<unsigned>(code));
      text.remove_prefix(bytes);
    } else {
      printable += text.substr(0, bytes);
      text.remove_prefix(bytes);
    }
  }
  return printable;
}

std::string Quote(std::string_view text) { return '"' + Printable(text, 120) + '"'; }

std::string AsciiLower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string_view Shortened(std::string_view text, std::size_t bytes) {
  text = text.substr(0, bytes);
  return {text.begin(), utf8::find_invalid(text.begin(), text.end())};
}

char* WriteThreeDecimals(char* out, double value) {
  const auto thousandths = static_cast<std::int64_t>(RoundHalfEven(value * 1000));
  if (thousandths < 0) *out++ = '-';
  const std::int64_t size = std::abs(thousandths);
  out = std::to_chars(out, out + kMostDecimalBytes - 5, size / 1000).ptr;
  const auto decimals = static_cast<unsigned>(size % 1000);
  *out++ = '.';
  *out++ = static_cast<char>('0' + decimals / 100);
  *out++ = static_cast<char>('0' + decimals / 10 % 10);
  *out++ = static_cast<char>('0' + decimals % 10);
  return out;
}

void AppendThreeDecimals(std::string& text, double value) {
  std::array<char, kMostDecimalBytes> digits;
  text.append(digits.data(), WriteThreeDecimals(digits.data(), value));
}

}  // namespace layoutenv
