// The end of a command that has given its results, but could not read all that they should cover.
#pragma once

#include <stdexcept>

#include "common/core/error.h"

namespace layoutenv::cli {

inline constexpr int kExitPartial = 3;

// Carries that out through CLI11's parse.
struct PartialResults : std::runtime_error {
  using runtime_error::runtime_error;
};

// Call it last. If `whole` is an error, that is printed, and the program exits with kExitPartial.
inline Result<> Conclude(const Result<>& whole) {
  if (!whole) throw PartialResults(whole.error().Text());
  return {};
}

}  // namespace layoutenv::cli
