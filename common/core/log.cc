#include "common/core/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>

#include <array>
#include <cstdlib>
#include <exception>
#include <memory>

#include "common/core/text.h"

namespace layoutenv::log {
namespace {

// A pipe takes up to 4,096 bytes at once, so the lines of processes that share one never mix.
constexpr std::size_t kMaxJsonMessageBytes = 3800;

Format configured_format = Format::kText;

spdlog::logger& Logger() {
  static spdlog::logger logger("", std::make_shared<spdlog::sinks::stderr_color_sink_mt>());
  return logger;
}

spdlog::level::level_enum ToSpdlog(Level level) {
  constexpr std::array kLevels = {spdlog::level::info, spdlog::level::warn, spdlog::level::err};
  return kLevels[static_cast<std::size_t>(level)];
}

// The inside of a JSON string, from valid UTF-8 without control characters.
std::string JsonEscaped(std::string_view printable) {
  std::string escaped;
  for (const char c : printable) {
    const bool begins_character = (static_cast<unsigned char>(c) & 0xC0U) != 0x80;
    if (begins_character && escaped.size() >= kMaxJsonMessageBytes) return escaped + "...";
    if (c == '"' || c == '\\') escaped += '\\';
    escaped += c;
    // Some readers end a line at these two.
    if (escaped.ends_with("\u2028")) escaped.replace(escaped.size() - 3, 3, "\\u2028");
    if (escaped.ends_with("\u2029")) escaped.replace(escaped.size() - 3, 3, "\\u2029");
  }
  return escaped;
}

[[noreturn]] void LogAndAbort() {
  try {
    if (const std::exception_ptr thrown = std::current_exception()) std::rethrow_exception(thrown);
    Fatal("terminated");
  } catch (const std::exception& error) {
    Fatal(fmt::format("uncaught exception: {}", error.what()));
  } catch (...) {
    Fatal("uncaught exception");
  }
  std::abort();
}

}  // namespace

void Configure(std::string_view process, Level least, Format format) {
  configured_format = format;
  if (format == Format::kJson) {
    Logger().set_pattern(
        fmt::format(
            R"({{"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l","part":"{}","pid":%P,"message":"%v"}})",
            process),
        spdlog::pattern_time_type::utc);
    std::set_terminate(LogAndAbort);
  } else {
    Logger().set_pattern(fmt::format("%Y-%m-%d %H:%M:%S.%e {}[%P] %^%l%$: %v", process));
  }
  Logger().set_level(ToSpdlog(least));
}

Format ConfiguredFormat() { return configured_format; }

void Fatal(std::string_view line) {
  if (configured_format == Format::kJson) {
    Write(Level::kError, line);
  } else {
    fmt::print(stderr, "layoutenv: {}\n", Printable(line));
  }
}

void Write(Level level, std::string_view line) {
  std::string printable = Printable(line);
  if (configured_format == Format::kJson) printable = JsonEscaped(printable);
  Logger().log(ToSpdlog(level), spdlog::string_view_t(printable));
}

}  // namespace layoutenv::log
