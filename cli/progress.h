// Draws a progress bar on standard error, if that is a terminal.
#pragma once

#include <chrono>
#include <cstddef>
#include <string>

namespace layoutenv::cli {

// The destructor erases the bar. Only one thread at a time may use it.
class ProgressBar {
 public:
  explicit ProgressBar(std::string label);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  // This is cheap enough to call for every item.
  void Update(std::size_t done, std::size_t total);

 private:
  std::string label_;
  bool visible_;
  std::chrono::steady_clock::time_point next_draw_;
};

}  // namespace layoutenv::cli
