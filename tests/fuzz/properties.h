// What several targets demand. Each aborts if it does not hold.
#pragma once

#include <source_location>
#include <string_view>

#include "common/core/error.h"
#include "common/core/text.h"

namespace layoutenv::fuzz {

inline void Demand(bool holds, std::string_view evidence,
                   std::source_location place = std::source_location::current()) {
  if (holds) return;
  InvariantBroken(Printable(evidence, 2000).c_str(), place.file_name(),
                  static_cast<int>(place.line()));
}

template <class T>
T Demand(Result<T> result, std::source_location place = std::source_location::current()) {
  if (!result) Demand(false, result.error().Text(), place);
  return Unwrap(std::move(result));
}

// It is one line of valid UTF-8, which cannot steer a terminal.
inline void CheckMessage(std::string_view message,
                         std::source_location place = std::source_location::current()) {
  Demand(!message.empty() && Printable(message) == message, message, place);
}

}  // namespace layoutenv::fuzz
