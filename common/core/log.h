// The process's log, on standard error. Thread-safe.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string_view>
#include <utility>

namespace layoutenv::log {

enum class Level : std::uint8_t { kInfo, kWarning, kError };

// Names this process in its lines, and hides those below `least`. Call it before starting threads.
void Configure(std::string_view process, Level least);

void Write(Level level, std::string_view line);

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
