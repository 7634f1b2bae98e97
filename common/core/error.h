// Functions report failure by returning a Result, which holds a value or an Error, and LE_TRY
// passes an error on to the caller. Bad input returns an Error; only a broken invariant aborts.
#pragma once

#include <fmt/core.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <type_traits>
#include <utility>

namespace layoutenv {

enum class ErrorCode : std::uint8_t {
  kBadRequest,
  kTooLarge,
  kNotFound,
  kConflict,
  kEpisodeDone,
  kForbidden,
  kInternal,
  kOutOfOrder,
  kOverloaded,
  kUnavailable,
};

constexpr auto Names(ErrorCode) {
  return std::to_array<std::string_view>({"bad_request", "too_large", "not_found", "conflict",
                                          "episode_done", "forbidden", "internal", "out_of_order",
                                          "overloaded", "unavailable"});
}

// Whether the same request may succeed later.
constexpr bool IsRetryable(ErrorCode code) { return code >= ErrorCode::kOutOfOrder; }

struct Error {
  ErrorCode code = ErrorCode::kInternal;
  std::string message;
  std::string field = {};        // Where in the input, such as "elements[2].bbox".
  std::optional<int> step = {};  // The episode's current step, for errors about step numbers.

  // Returns the error with `outer` put before its field, so "bbox" becomes "[2].bbox".
  Error Within(std::string_view outer) &&;
  // The same error as a sentence about a file or record: "a.json: elements[2].bbox: ...".
  Error About(std::string_view subject) &&;
  // The field, if any, and the message.
  std::string Text() const;
};

template <class T = void>
using Result = tl::expected<T, Error>;
using Failure = tl::unexpected<Error>;

// Every failure is created or passed on by one of these two. Marking them cold makes the compiler
// spend little on error paths, which saves much of the build's time.
[[gnu::cold]] Failure FormatFailure(ErrorCode code, std::string_view field, fmt::string_view format,
                                    fmt::format_args args);
[[gnu::cold]] Failure PassOn(Error&& error) noexcept;

template <class... Args>
[[gnu::cold]] Failure Fail(ErrorCode code, fmt::format_string<Args...> format, Args&&... args) {
  return FormatFailure(code, {}, format, fmt::make_format_args(args...));
}

template <class... Args>
[[gnu::cold]] Failure BadRequest(fmt::format_string<Args...> format, Args&&... args) {
  return FormatFailure(ErrorCode::kBadRequest, {}, format, fmt::make_format_args(args...));
}

template <class... Args>
[[gnu::cold]] Failure BadField(std::string_view field, fmt::format_string<Args...> format,
                               Args&&... args) {
  return FormatFailure(ErrorCode::kBadRequest, field, format, fmt::make_format_args(args...));
}

// Fails unless least <= value <= most.
template <class T>
Result<> CheckRange(std::string_view field, T value, std::type_identity_t<T> least,
                    std::type_identity_t<T> most) {
  if (value >= least && value <= most) return {};
  return BadField(field, "{} must be from {} to {}", value, least, most);
}

// The system's words for an errno value.
std::string SystemMessage(int error_number);

[[noreturn]] void InvariantBroken(const char* condition, const char* file, int line);

template <class T>
T Unwrap(Result<T>&& result) {
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

}  // namespace layoutenv

#define LE_JOIN_TOKENS(a, b) a##b
#define LE_JOIN(a, b) LE_JOIN_TOKENS(a, b)
// NOLINTBEGIN(bugprone-macro-parentheses): `name` is declared and `adapt` is a member call.
#define LE_TRY_AS(name, expression, adapt)                                \
  __extension__({                                                         \
    auto name = (expression);                                             \
    if (!name) return ::layoutenv::PassOn(std::move(name.error()) adapt); \
    ::layoutenv::Unwrap(std::move(name));                                 \
  })
// NOLINTEND(bugprone-macro-parentheses)

// The value of a Result, or an early return of its error.
#define LE_TRY(...) LE_TRY_AS(LE_JOIN(tried, __COUNTER__), (__VA_ARGS__), )
// As LE_TRY, with the error placed within a field.
#define LE_TRY_IN(field, ...) LE_TRY_AS(LE_JOIN(tried, __COUNTER__), (__VA_ARGS__), .Within(field))
// As LE_TRY, with the error said of a file or record.
#define LE_TRY_ABOUT(subject, ...) \
  LE_TRY_AS(LE_JOIN(tried, __COUNTER__), (__VA_ARGS__), .About(subject))

// Aborts, in every build, unless the invariant holds.
#define LE_CHECK(condition) \
  ((condition) ? void() : ::layoutenv::InvariantBroken(#condition, __FILE__, __LINE__))
