// Arithmetic that gives the same bits on every CPU. The C library picks its exp and log by
// instruction set, so anything that feeds a score or a start uses these instead.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

namespace layoutenv {

// The nearest integer, ties to even.
inline double RoundHalfEven(double x) {
  constexpr double kNoFraction = 0x1p52;
  const double size = std::abs(x);
  return size < kNoFraction ? std::copysign(size + kNoFraction - kNoFraction, x) : x;
}

// Rounds the exact value of x to kDecimals decimals, as Python's round does. Never returns -0.
template <int kDecimals>
double Round(double x) {
  constexpr double kScale = std::array{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6}[kDecimals];
  const double scaled = x * kScale;
  double whole = RoundHalfEven(scaled);
  if (std::abs(scaled - whole) == 0.5) [[unlikely]] {
    // The product may have been rounded onto the tie; its error says from which side.
    const double error = std::fma(x, kScale, -scaled);
    if (error != 0) whole = scaled + std::copysign(0.5, error);
  }
  return whole / kScale + 0.0;
}

inline double Clamp01(double x) { return std::clamp(x, 0.0, 1.0); }

// e^x to a relative error of 1e-14; 0 below -700, and e^700 above 700.
inline double Exp(double x) {
  if (x < -700) return 0;
  x = std::min(x, 700.0);
  const double halvings = RoundHalfEven(x * 0x1.71547652b82fep0);  // NOLINT(*-std-numbers)
  // ln 2 in two parts, so that the first product is exact.
  const double r = x - halvings * 0x1.62e42feep-1 - halvings * 0x1.a39ef35793c76p-33;  // NOLINT
  const double r2 = r * r;
  // The (5, 5) Padé approximant.
  const double even = 30240 + r2 * (3360 + r2 * 30);
  const double odd = r * (15120 + r2 * (420 + r2));
  const auto exponent = static_cast<std::uint64_t>(static_cast<std::int64_t>(halvings) + 1023);
  return (even + odd) / (even - odd) * std::bit_cast<double>(exponent << 52U);
}

// The natural logarithm of a positive, finite x, to a relative error of 1e-14.
double Log(double x);

double Tanh(double x);

}  // namespace layoutenv
