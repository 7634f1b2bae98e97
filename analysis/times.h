// Parses and prints times and durations as users write them. Times are kept as milliseconds since
// 1970, and durations as milliseconds.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/core/error.h"

namespace layoutenv::analysis {

// Reads a length of time, such as "90min", "1.5h" or "7d".
Result<std::int64_t> ParseDuration(std::string_view text);

// Reads an age, such as "90m", "1.5h", "7d" or "2 weeks ago"; "now", "today" or "yesterday"; or a
// date with an optional time and zone, such as "2026-03-01" or "2026-03-01T14:30+01:00". Days and
// times without a zone are UTC.
Result<std::int64_t> ParseTime(std::string_view text, std::int64_t now);

// Such as "2026-03-01 13:30:00".
std::string ToUtc(std::int64_t milliseconds);

}  // namespace layoutenv::analysis
