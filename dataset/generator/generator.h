// Generates the built-in dataset: posters and app screens, each composed from a seed. This is the
// folder's entry point.
#pragma once

#include <cstdint>
#include <string_view>

#include "engine/layout.h"
#include "engine/task.h"

namespace layoutenv {

// A released version gives the same layouts and saliency for ever, on every platform.
inline constexpr std::string_view kGeneratorVersion = "builtin-v1";

inline constexpr int kMinGeneratedElements = 3;
inline constexpr int kMaxGeneratedElements = 10;

// A finished design, with the id "<version>/<split>/<family>/<seed>". Each count of elements in the
// range is equally likely; both ends are first clamped to the counts above. No two splits share a
// headline, so they share no layout. Takes microseconds and draws nothing. Thread-safe.
Layout GenerateLayout(Split split, std::uint64_t seed, int min_elements, int max_elements);

// The family in a generated layout's id. Empty for any other layout.
std::string_view FamilyOf(const Layout& layout);

}  // namespace layoutenv
