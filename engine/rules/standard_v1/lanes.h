// Provides vectors of four numbers. Only IEEE operations that round alike on every CPU are used,
// and lanes never mix, so a result depends on neither the lane nor the instruction set.
#pragma once

#include <bit>
#include <cstdint>

namespace layoutenv::standard {

inline constexpr int kLanes = 4;
using Floats [[gnu::vector_size(kLanes * sizeof(float))]] = float;
// Comparisons also give Ints, with all bits set in the lanes where they hold.
using Ints [[gnu::vector_size(kLanes * sizeof(float))]] = std::int32_t;

inline constexpr Ints kLaneIndex = {0, 1, 2, 3};

inline Floats All(float x) { return Floats{x, x, x, x}; }
inline Ints All(std::int32_t x) { return Ints{x, x, x, x}; }

inline Floats Min(Floats a, Floats b) { return a < b ? a : b; }
inline Floats Max(Floats a, Floats b) { return a > b ? a : b; }
inline Floats Abs(Floats x) { return std::bit_cast<Floats>(std::bit_cast<Ints>(x) & 0x7FFFFFFF); }
inline Floats Square(Floats x) { return x * x; }

// Returns x where the mask holds, and 0 elsewhere.
inline Floats Where(Ints mask, Floats x) {
  return std::bit_cast<Floats>(mask & std::bit_cast<Ints>(x));
}
inline Floats Positive(Floats x) { return Where(x > 0, x); }

// Sums are taken in fixed point, so that the order of the terms does not matter. A sum can hold 256
// terms of up to kLargestTerm.
inline constexpr float kFixedOne = 1 << 15;
inline constexpr float kLargestTerm = 250;
inline Ints ToFixed(Floats x) { return __builtin_convertvector(x * kFixedOne + 0.5F, Ints); }
inline Floats FromFixed(Ints x) { return __builtin_convertvector(x, Floats) * (1 / kFixedOne); }

// These two fold the lanes together, and leave the result in each.
template <class Lanes, class Combine>
Lanes Fold(Lanes x, Combine combine) {
  x = combine(x, __builtin_shufflevector(x, x, 2, 3, 0, 1));
  return combine(x, __builtin_shufflevector(x, x, 1, 0, 3, 2));
}
inline Ints Total(Ints x) {
  return Fold(x, [](Ints a, Ints b) { return a + b; });
}

}  // namespace layoutenv::standard
