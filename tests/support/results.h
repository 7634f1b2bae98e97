// Results in tests.
#pragma once

#include <stdexcept>
#include <string>

#include "common/core/error.h"

namespace layoutenv {

// The value; an error fails the test with its text.
template <class T>
T Must(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().Text());
  return Unwrap(std::move(result));
}

// "code: field: message", or "ok".
template <class T>
std::string Outcome(const Result<T>& result) {
  if (result) return "ok";
  const Error& error = result.error();
  return fmt::format("{}: {}", Names(error.code)[static_cast<int>(error.code)], error.Text());
}

}  // namespace layoutenv
