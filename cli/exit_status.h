// The ways in which a command ends, besides its result: 0 if that is fine, or else kExitFailed.
#pragma once

#include <stdexcept>
#include <utility>

#include "common/core/error.h"

namespace layoutenv::cli {

inline constexpr int kExitFailed = 1;
inline constexpr int kExitUsage = 2;
inline constexpr int kExitPartial = 3;

// These carry the other statuses out through CLI11's parse.
struct WrongUsage : std::runtime_error {
  using runtime_error::runtime_error;
};
struct PartialResults : std::runtime_error {
  using runtime_error::runtime_error;
};

// For what follows from the flags alone. An error is printed, and the status is kExitUsage.
template <class T>
T FromFlags(Result<T> settled) {
  if (!settled) throw WrongUsage(settled.error().Text());
  return std::move(*settled);
}

// Call it last, when the results are out. If `whole` is an error, since not all could be read that
// they should cover, that is printed, and the status is kExitPartial.
inline Result<> Conclude(const Result<>& whole) {
  if (!whole) throw PartialResults(whole.error().Text());
  return {};
}

}  // namespace layoutenv::cli
