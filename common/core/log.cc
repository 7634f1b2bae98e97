#include "common/core/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>

#include <array>
#include <memory>

#include "common/core/text.h"

namespace layoutenv::log {
namespace {

spdlog::logger& Logger() {
  static spdlog::logger logger("", std::make_shared<spdlog::sinks::stderr_color_sink_mt>());
  return logger;
}

spdlog::level::level_enum ToSpdlog(Level level) {
  constexpr std::array kLevels = {spdlog::level::info, spdlog::level::warn, spdlog::level::err};
  return kLevels[static_cast<std::size_t>(level)];
}

}  // namespace

void Configure(std::string_view process, Level least) {
  Logger().set_pattern(fmt::format("%Y-%m-%d %H:%M:%S.%e {}[%P] %^%l%$: %v", process));
  Logger().set_level(ToSpdlog(least));
}

void Write(Level level, std::string_view line) {
  const std::string printable = Printable(line);
  Logger().log(ToSpdlog(level), spdlog::string_view_t(printable));
}

}  // namespace layoutenv::log
