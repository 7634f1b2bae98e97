#include "analysis/times.h"

#include <array>
#include <charconv>
#include <chrono>
#include <cmath>
#include <ctime>
#include <optional>

#include "common/core/text.h"

namespace layoutenv::analysis {
namespace {

constexpr std::int64_t kSecond = 1000;
constexpr std::int64_t kMinute = 60 * kSecond;
constexpr std::int64_t kHour = 60 * kMinute;
constexpr std::int64_t kDay = 24 * kHour;

bool Skip(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

// Exactly `count` digits, of a value up to `most`.
bool SkipDigits(std::string_view& text, std::size_t count, unsigned most, unsigned& value) {
  if (text.size() < count) return false;
  const char* const begin = text.data();
  const char* const end = begin + count;
  if (std::from_chars(begin, end, value).ptr != end || value > most) return false;
  text.remove_prefix(count);
  return true;
}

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
  Skip(text, " ");
  if (text.ends_with(" ago")) text.remove_suffix(4);
  for (const auto& [name, length] : kUnits) {
    if (!text.empty() && name.starts_with(text)) {
      return std::llround(count * static_cast<double>(length));
    }
  }
  return std::nullopt;
}

std::optional<std::int64_t> ParseZone(std::string_view text) {
  Skip(text, " ");
  if (text.empty() || text == "z" || text == "utc") return 0;
  const bool ahead = Skip(text, "+");
  unsigned hours = 0;
  unsigned minutes = 0;
  if ((!ahead && !Skip(text, "-")) || !SkipDigits(text, 2, 23, hours)) return std::nullopt;
  if (Skip(text, ":") || !text.empty()) {
    if (!SkipDigits(text, 2, 59, minutes) || !text.empty()) return std::nullopt;
  }
  return (ahead ? 1 : -1) * (hours * kHour + minutes * kMinute);
}

std::optional<std::int64_t> ParseDate(std::string_view text) {
  unsigned year = 0;
  unsigned month = 0;
  unsigned day = 0;
  if (!SkipDigits(text, 4, 9999, year) || !Skip(text, "-") || !SkipDigits(text, 2, 12, month) ||
      !Skip(text, "-") || !SkipDigits(text, 2, 31, day)) {
    return std::nullopt;
  }
  const auto date =
      std::chrono::year(static_cast<int>(year)) / std::chrono::month(month) / std::chrono::day(day);
  if (!date.ok()) return std::nullopt;
  std::int64_t time = std::chrono::sys_days(date).time_since_epoch().count() * kDay;
  if (text.empty()) return time;

  unsigned hour = 0;
  unsigned minute = 0;
  unsigned second = 0;
  if ((!Skip(text, "t") && !Skip(text, " ")) || !SkipDigits(text, 2, 23, hour) ||
      !Skip(text, ":") || !SkipDigits(text, 2, 59, minute) ||
      (Skip(text, ":") && !SkipDigits(text, 2, 59, second))) {
    return std::nullopt;
  }
  time += hour * kHour + minute * kMinute + second * kSecond;
  if (Skip(text, ".")) {
    unsigned digit = 0;
    for (std::int64_t worth = 100; SkipDigits(text, 1, 9, digit); worth /= 10)
      time += digit * worth;
  }
  const std::optional<std::int64_t> zone = ParseZone(text);
  return zone ? std::optional(time - *zone) : std::nullopt;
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
  const std::time_t seconds = milliseconds / kSecond;
  std::tm parts{};
  std::array<char, 32> text{};
  if (gmtime_r(&seconds, &parts) == nullptr) return "?";
  return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M:%S", &parts)};
}

}  // namespace layoutenv::analysis
