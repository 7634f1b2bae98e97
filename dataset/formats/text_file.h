// Text as people, editors and spreadsheets save it.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "common/core/error.h"

namespace layoutenv::formats {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// The file as UTF-8 without a byte-order mark, each line ending in \n or \r\n. UTF-16 and UTF-32
// need their mark. Bytes that are not UTF-8 stay, so that they cost only the record that has them.
Result<std::string> DecodeText(std::string bytes);
Failure NotUtf8(std::size_t line);

// Without white space at either end, no-break spaces and byte-order marks included.
std::string_view Trim(std::string_view text);

// Whether `written` spells `name`, which is in lower_case: "Canvas Size" spells canvas_size.
bool Spells(std::string_view written, std::string_view name);

// A finite number with a decimal point or comma. "1,080" could be either of two, and is refused.
Result<double> ParseNumber(std::string_view text);

// Exactly `count` numbers, such as "[1.5, 2]", "(1,5; 2)" or "1.5 2".
Result<std::vector<double>> ParseNumbers(std::string_view text, std::size_t count);

}  // namespace layoutenv::formats
