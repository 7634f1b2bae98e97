// Decodes text and parses numbers in the forms that people, editors and spreadsheets save.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "common/core/error.h"

namespace layoutenv::formats {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
// This ends an error message about a file in none of the known formats.
inline constexpr std::string_view kSampleAdvice =
    R"(describe a layout in JSON, such as {"canvas_size": [600, 800], "image_path": "back.png", )"
    R"("elements": [{"type": "Title", "bbox": [0.1, 0.1, 0.9, 0.2]}]})";

// Returns UTF-8 without a byte-order mark, with lines that end in \n or \r\n. UTF-16 and UTF-32
// need their mark. Invalid UTF-8 is kept, so that only the record that has it is lost.
Result<std::string> DecodeText(std::string bytes);
Failure NotUtf8(std::size_t line);

// Removes white space from both ends, including no-break spaces and byte-order marks.
std::string_view Trim(std::string_view text);

// Whether `written` spells `name`, which is in lower_case: "Canvas Size" spells canvas_size.
bool Spells(std::string_view written, std::string_view name);

// Parses a finite number with a decimal point or comma. "1,080" is ambiguous, and is refused.
Result<double> ParseNumber(std::string_view text);

// Parses exactly `count` numbers, such as "[1.5, 2]", "(1,5; 2)" or "1.5 2".
Result<std::vector<double>> ParseNumbers(std::string_view text, std::size_t count);

}  // namespace layoutenv::formats
