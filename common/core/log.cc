#include "common/core/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <utf8.h>

#include <algorithm>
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

// A store's URL that is given in the wrong place gets quoted like any other wrong value.
std::string WithoutPasswords(std::string line) {
  const auto word_end = [&](std::size_t from) {
    const std::size_t end = std::min(line.find(' ', from), line.size());
    return std::max(from, line.find_last_not_of("\":;,", end - 1) + 1);
  };
  const auto hide = [&](std::size_t begin, std::size_t end) {
    line.replace(begin, end - begin, "***");
  };
  // As a path, the URL may have lost a slash.
  for (std::size_t at = 0; (at = line.find(":/", at)) != std::string::npos;) {
    at += 2;
    std::string_view rest = std::string_view(line).substr(at, word_end(at) - at);
    // The next of a list of endpoints may be ipc://@name.
    rest = rest.substr(0, rest.find("://"));
    // This is a description of the URL's syntax, since no user name starts with '['.
    if (rest.starts_with("/[")) continue;
    const std::size_t colon = rest.find(':');
    // A long value is cut short, perhaps before its '@'.
    const bool is_cut = rest.ends_with("...") && rest.find('@') == std::string_view::npos;
    const std::size_t end = is_cut ? rest.size() : rest.rfind('@');
    if (end != std::string_view::npos && colon < end) hide(at + colon + 1, at + end);
  }
  constexpr std::string_view kParameter = "password=";
  for (std::size_t at = 0; (at = line.find(kParameter, at)) != std::string::npos;) {
    at += kParameter.size();
    hide(at, word_end(at));
  }
  return line;
}

// The inside of a JSON string, from valid UTF-8 without control characters.
std::string JsonEscaped(std::string_view printable) {
  std::string escaped;
  for (const auto* next = printable.begin(); next != printable.end();) {
    if (escaped.size() >= kMaxJsonMessageBytes) return escaped + "...";
    if (*next == '"' || *next == '\\') escaped += '\\';
    utf8::unchecked::append(utf8::unchecked::next(next), std::back_inserter(escaped));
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
    fmt::print(stderr, "layoutenv: {}\n", WithoutPasswords(Printable(line)));
  }
}

void Write(Level level, std::string_view line) {
  std::string printable = WithoutPasswords(Printable(line));
  if (configured_format == Format::kJson) printable = JsonEscaped(printable);
  Logger().log(ToSpdlog(level), spdlog::string_view_t(printable));
}

}  // namespace layoutenv::log
