#include "analysis/times.h"

#include <date/date.h>

#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <sstream>

#include "common/core/text.h"

namespace layoutenv::analysis {
namespace {

constexpr std::int64_t kSecond = 1000;
constexpr std::int64_t kMinute = 60 * kSecond;
constexpr std::int64_t kHour = 60 * kMinute;
constexpr std::int64_t kDay = 24 * kHour;

std::optional<std::int64_t> ParseAge(std::string_view text) {
  constexpr auto kUnits =
      std::to_array<std::pair<std::string_view, std::int64_t>>({{"seconds", kSecond},
                                                                {"secs", kSecond},
                                                                {"minutes", kMinute},
                                                                {"mins", kMinute},
                                                                {"hours", kHour},
                                                                {"hrs", kHour},
                                                                {"days", kDay},
                                                                {"weeks", 7 * kDay}});
  double count = -1;
  const char* const begin = text.data();
  const char* const end = begin + text.size();
  text = {std::from_chars(begin, end, count, std::chars_format::fixed).ptr, end};
  if (!std::isfinite(count) || count < 0 || count > 1e9) return std::nullopt;
  if (text.starts_with(' ')) text.remove_prefix(1);
  if (text.ends_with(" ago")) text.remove_suffix(4);
  for (const auto& [name, length] : kUnits) {
    if (!text.empty() && name.starts_with(text)) {
      return std::llround(count * static_cast<double>(length));
    }
  }
  return std::nullopt;
}

// Whether the whole text has the format.
bool Parses(const std::string& text, const std::string& format, auto&... values) {
  std::istringstream stream(text);
  return stream >> date::parse(format, values...) && stream.peek() == EOF;
}

std::optional<std::int64_t> ParseDate(const std::string& text) {
  constexpr std::size_t kDateLength = 10;
  date::sys_days day;
  if (text.size() < kDateLength || !Parses(text.substr(0, kDateLength), "%F", day))
    return std::nullopt;
  const std::int64_t midnight = day.time_since_epoch().count() * kDay;
  if (text.size() == kDateLength) return midnight;
  // The library applies a zone only to a point in time, so the time of day is put on day 0. It
  // would take stray digits for a zone, and "1:5" for a time.
  const std::string rest = text.substr(kDateLength, text.find_last_not_of(' ') + 1 - kDateLength);
  const bool has_sign = rest.find_first_of("+-") != std::string::npos;
  if (rest.find_first_not_of("0123456789:", 1) < 6 || rest.find(':') != 3 || rest.size() < 6)
    return std::nullopt;
  for (const std::string clock : {"%Ft%R", "%Ft%T", "%F%n%R", "%F%n%T"}) {
    for (const std::string_view zone : {"", " z", " utc", " %z", " %Ez"}) {
      date::sys_time<std::chrono::nanoseconds> time;
      std::chrono::minutes offset{0};
      if (zone.starts_with(" %") == has_sign &&
          Parses("1970-01-01" + rest, clock + std::string(zone), time, offset) &&
          abs(offset) < date::days(1)) {
        return midnight + floor<std::chrono::milliseconds>(time).time_since_epoch().count();
      }
    }
  }
  return std::nullopt;
}

}  // namespace

Result<std::int64_t> ParseDuration(std::string_view text) {
  // Some mean months by "6M", and to prune by minutes instead would take nearly everything.
  const bool may_mean_months = text.ends_with('M') || text.ends_with("M ago");
  if (const auto age = ParseAge(AsciiLower(text)); age && !may_mean_months) return *age;
  return BadRequest("{} is not an age in s, min, h, d or w, such as 7d", Quote(text));
}

Result<std::int64_t> ParseTime(std::string_view text, std::int64_t now) {
  const std::string lower = AsciiLower(text);
  if (lower == "now") return now;
  if (lower == "today") return now - now % kDay;
  if (lower == "yesterday") return now - now % kDay - kDay;
  if (const std::optional<std::int64_t> date = ParseDate(lower)) return *date;
  if (const Result<std::int64_t> age = ParseDuration(text)) return now - *age;
  return BadRequest(
      "{} is neither a date, such as 2026-03-01 or 2026-03-01T14:30+01:00, nor an age in s, min, "
      "h, d or w, such as 7d",
      Quote(text));
}

std::string ToUtc(std::int64_t milliseconds) {
  return date::format("%F %T", date::sys_seconds(std::chrono::seconds(milliseconds / kSecond)));
}

}  // namespace layoutenv::analysis
