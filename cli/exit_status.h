// Defines the exit statuses. By default a command exits with 0, or with kExitFailed on an error.
#pragma once

#include <stdexcept>
#include <utility>

#include "common/core/error.h"

namespace layoutenv::cli {

inline constexpr int kExitFailed = 1;
inline constexpr int kExitUsage = 2;
inline constexpr int kExitPartial = 3;

// A command throws these to exit with kExitUsage and kExitPartial.
struct WrongUsage : std::runtime_error {
  using runtime_error::runtime_error;
};
struct PartialResults : std::runtime_error {
  using runtime_error::runtime_error;
};

// Unwraps a result that depends only on flags. An error is printed, and the status is kExitUsage.
template <class T>
T FromFlags(Result<T> settled) {
  if (!settled) throw WrongUsage(settled.error().Text());
  return std::move(*settled);
}

// Call it last, after printing the results. An error in `whole` means that some of their input
// could not be read. It is printed, and the status is kExitPartial.
inline Result<> ExitIfPartial(const Result<>& whole) {
  if (!whole) throw PartialResults(whole.error().Text());
  return {};
}

}  // namespace layoutenv::cli
