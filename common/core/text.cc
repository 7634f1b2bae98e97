#include "common/core/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace layoutenv {
namespace {

struct Character {
  char32_t code = 0;
  std::size_t bytes = 0;  // 0 where the text does not start with a valid sequence.
};

Character FirstCharacter(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return {lead, 1};
  if (lead < 0xC2 || lead > 0xF4) return {};
  const std::size_t bytes = 2 + (lead >= 0xE0) + (lead >= 0xF0);
  if (text.size() < bytes) return {};
  char32_t code = lead & (0x7FU >> bytes);
  for (std::size_t i = 1; i < bytes; ++i) {
    const auto next = static_cast<unsigned char>(text[i]);
    if ((next & 0xC0U) != 0x80) return {};
    code = code << 6U | (next & 0x3FU);
  }
  constexpr std::array<char32_t, 3> kSmallest = {0x80, 0x800, 0x10000};
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  if (code < kSmallest[bytes - 2] || code > 0x10FFFF || surrogate) return {};
  return {code, bytes};
}

// Separators of lines, and the controls that reorder whatever follows them.
bool MovesOtherText(char32_t code) {
  return (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

}  // namespace

bool IsUtf8(std::string_view text) {
  while (!text.empty()) {
    const std::size_t bytes = FirstCharacter(text).bytes;
    if (bytes == 0) return false;
    text.remove_prefix(bytes);
  }
  return true;
}

std::string Printable(std::string_view text, std::size_t limit) {
  const auto is_plain = [](char byte) { return byte >= ' ' && byte <= '~'; };
  if (text.size() <= limit && std::ranges::all_of(text, is_plain)) return std::string(text);
  std::string printable;
  for (std::size_t count = 0; !text.empty(); ++count) {
    if (count == limit) return printable + "...";
    const auto [code, bytes] = FirstCharacter(text);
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

}  // namespace layoutenv
