#include "common/core/random.h"

#include <sodium.h>

#include <array>
#include <cmath>

#include "common/core/hash.h"
#include "common/core/numeric.h"

namespace layoutenv {

double Random::Normal() {
  // Marsaglia's polar method, which needs no trigonometry.
  while (true) {
    const double x = Uniform(-1, 1);
    const double y = Uniform(-1, 1);
    const double radius2 = x * x + y * y;
    if (radius2 > 0 && radius2 < 1) return x * std::sqrt(-2 * Log(radius2) / radius2);
  }
}

std::uint64_t DrawSeed() {
  std::uint64_t bits = 0;
  randombytes_buf(&bits, sizeof bits);
  return bits % kSeedLimit;
}

std::string DrawId() {
  std::array<char, 12> bits{};
  randombytes_buf(bits.data(), bits.size());
  return Hex({bits.data(), bits.size()});
}

}  // namespace layoutenv
