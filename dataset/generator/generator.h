// Generates the built-in dataset: posters and app screens, each composed from a seed. This is the
// folder's entry point.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "engine/layout.h"
#include "engine/task.h"

namespace layoutenv {

// A released version gives the same layouts and saliency for ever, on every platform.
enum class Generator : std::uint8_t { kV1, kV2 };
constexpr auto Names(Generator) {
  return std::to_array<std::string_view>({"builtin-v1", "builtin-v2"});
}

// Both versions make designs of these counts. Version 2 also makes dense ones, which have more.
inline constexpr int kMinGeneratedElements = 3;
inline constexpr int kMaxGeneratedElements = 10;
inline constexpr int kMaxDenseElements = 30;

// A finished design, with the id "<version>/<split>/<family>/<seed>". Each count of elements in the
// range is equally likely; both ends are first clamped to the version's counts. Version 1 lists the
// elements from top to bottom. Version 2 shuffles them, and gives unrelated designs for one seed in
// different ranges. No two splits share a headline, so they share no layout. Takes microseconds and
// draws nothing. Thread-safe.
Layout GenerateLayout(Generator version, Split split, std::uint64_t seed, int min_elements,
                      int max_elements);

// The family in a generated layout's id. Empty for any other layout.
std::string_view FamilyOf(const Layout& layout);

}  // namespace layoutenv
