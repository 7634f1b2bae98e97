#pragma once

#include <chrono>
#include <cstddef>
#include <string>

namespace layoutenv::cli {

// A progress bar on standard error, drawn only on a terminal and erased on destruction.
class ProgressBar {
 public:
  explicit ProgressBar(std::string label);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  // Cheap enough to call for every item.
  void Update(std::size_t done, std::size_t total);

 private:
  std::string label_;
  bool visible_;
  std::chrono::steady_clock::time_point next_draw_;
};

}  // namespace layoutenv::cli
