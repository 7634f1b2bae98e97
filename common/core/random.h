// Random gives seeded numbers that are the same on every platform, and is for one thread at a time.
// DrawSeed and DrawId give unpredictable ones.
#pragma once

#include <cstdint>
#include <string>

namespace layoutenv {

// Seeds stay below 2^53, so that they survive JSON and JavaScript.
inline constexpr std::uint64_t kSeedLimit = std::uint64_t{1} << 53U;

// SplitMix64. Its sequences are part of every released task: they must never change.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(Mix(seed)) {}
  // One of a seed's many independent sequences.
  Random(std::uint64_t seed, std::uint64_t stream) : Random(Mix(seed) ^ Mix(~stream)) {}

  std::uint64_t Next() { return Mix(state_ += 0x9E3779B97F4A7C15); }
  // In [0, 1).
  double Uniform() { return static_cast<double>(Next() >> 11U) * 0x1p-53; }
  double Uniform(double low, double high) { return low + (high - low) * Uniform(); }
  // In [0, count).
  std::uint64_t Below(std::uint64_t count) {
    return static_cast<std::uint64_t>(static_cast<__uint128_t>(Next()) * count >> 64U);
  }
  // In [low, high].
  int Between(int low, int high) { return low + static_cast<int>(Below(high - low + 1)); }
  bool Chance(double probability) { return Uniform() < probability; }
  // With mean 0 and deviation 1.
  double Normal();

  template <class Range>
  const auto& Pick(const Range& choices) {
    return std::data(choices)[Below(std::size(choices))];
  }

 private:
  static std::uint64_t Mix(std::uint64_t z) {
    z = (z ^ z >> 30U) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27U) * 0x94D049BB133111EB;
    return z ^ z >> 31U;
  }

  std::uint64_t state_;
};

// A seed from the system's entropy. Thread-safe.
std::uint64_t DrawSeed();

// 96 bits of the system's entropy as 24 hexadecimal digits. Thread-safe.
std::string DrawId();

}  // namespace layoutenv
