#include "cli/progress.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "common/core/text.h"

namespace layoutenv::cli {

ProgressBar::ProgressBar(std::string label)
    : label_(std::move(label)), visible_(isatty(STDERR_FILENO) != 0) {}

ProgressBar::~ProgressBar() {
  if (visible_) std::fputs("\r\x1B[K", stderr);
}

void ProgressBar::Update(std::size_t done, std::size_t total) {
  if (!visible_ || total == 0 || std::chrono::steady_clock::now() < next_draw_) return;
  next_draw_ = std::chrono::steady_clock::now() + std::chrono::milliseconds(100);
  constexpr std::size_t kWidth = 30;
  const std::size_t percent = 100 * std::min(done, total) / total;
  fmt::print(stderr, "\r{} [{:<{}}] {:3}%\x1B[K", Printable(label_, 36),
             std::string(percent * kWidth / 100, '#'), kWidth, percent);
}

}  // namespace layoutenv::cli
