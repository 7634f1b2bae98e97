// Makes users' text safe to show in error messages, logs and terminals. These functions keep no
// state.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace layoutenv {

bool IsUtf8(std::string_view text);

// The text as valid UTF-8 that cannot steer a terminal: control characters and stray bytes become
// \xNN, those that reorder text \uNNNN, and anything past `limit` characters becomes "...".
std::string Printable(std::string_view text, std::size_t limit = std::string::npos);

// Printable, short and in double quotes, for error messages.
std::string Quote(std::string_view text);

std::string AsciiLower(std::string_view text);

// Returns the longest start of UTF-8 text that has whole characters and at most that many bytes.
std::string_view Shortened(std::string_view text, std::size_t bytes);

// These use integer arithmetic, which is several times faster than formatting a double. The first
// needs room for kMostDecimalBytes, and returns the end of what it wrote.
inline constexpr std::size_t kMostDecimalBytes = 24;
char* WriteThreeDecimals(char* out, double value);
void AppendThreeDecimals(std::string& text, double value);

template <class Range>
std::string Join(const Range& parts, std::string_view separator = ", ") {
  std::string joined;
  std::string_view before;
  for (const auto& part : parts) {
    joined.append(before).append(part);
    before = separator;
  }
  return joined;
}

}  // namespace layoutenv
