// Writes the process's log to standard error. Any thread may log.
#pragma once

#include <fmt/core.h>

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

namespace layoutenv::log {

enum class Level : std::uint8_t { kInfo, kWarning, kError };

// In JSON, each line is an object with `time`, `level`, `part`, `pid` and `message`.
enum class Format : std::uint8_t { kText, kJson };

constexpr auto Names(Format) { return std::to_array<std::string_view>({"text", "json"}); }

// Names this process in its lines, and hides those below `least`. Call it before starting threads.
void Configure(std::string_view process, Level least, Format format = Format::kText);
Format ConfiguredFormat();

void Write(Level level, std::string_view line);
// Logs why the process is about to end. In the text format, the line has no time and no level.
void Fatal(std::string_view line);

template <class... Args>
void Info(fmt::format_string<Args...> format, Args&&... args) {
  Write(Level::kInfo, fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
void Warning(fmt::format_string<Args...> format, Args&&... args) {
  Write(Level::kWarning, fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
void Error(fmt::format_string<Args...> format, Args&&... args) {
  Write(Level::kError, fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace layoutenv::log
