#include "common/core/numeric.h"

#include <cfloat>
#include <numbers>

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || \
    FLT_EVAL_METHOD != 0
#error "Scores need IEEE arithmetic: build without -ffast-math, -Ofast and -mfpmath=387."
#endif

namespace layoutenv {

double Log(double x) {
  int exponent = 0;
  double mantissa = std::frexp(x, &exponent);
  if (mantissa < std::numbers::sqrt2 / 2) {
    mantissa *= 2;
    --exponent;
  }
  // ln m = 2 atanh(s), and |s| < 0.172.
  const double s = (mantissa - 1) / (mantissa + 1);
  double series = 0;
  for (const double term :
       {1. / 19, 1. / 17, 1. / 15, 1. / 13, 1. / 11, 1. / 9, 1. / 7, 1. / 5, 1. / 3, 1.}) {
    series = series * (s * s) + term;
  }
  return exponent * std::numbers::ln2 + 2 * s * series;
}

double Tanh(double x) {
  const double decay = Exp(-2 * std::abs(x));
  return std::copysign((1 - decay) / (1 + decay), x);
}

}  // namespace layoutenv
