// Converts enumerators to and from text. An enum opts in with `constexpr auto Names(E)`, which
// lists the names in the enumerators' order.
#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>

#include "common/core/error.h"
#include "common/core/text.h"

namespace layoutenv {

template <class E>
concept NamedEnum = std::is_enum_v<E> && requires(E value) { Names(value); };

template <NamedEnum E>
inline constexpr auto kNamesOf = Names(E{});

template <NamedEnum E>
constexpr std::string_view Name(E value) {
  return kNamesOf<E>[static_cast<std::size_t>(value)];
}

template <NamedEnum E>
Result<E> ParseName(std::string_view name) {
  for (std::size_t i = 0; i < kNamesOf<E>.size(); ++i) {
    if (kNamesOf<E>[i] == name) return static_cast<E>(i);
  }
  return BadRequest("{} is not one of {}", Quote(name), Join(kNamesOf<E>));
}

}  // namespace layoutenv
