#include "common/core/hash.h"

#include <sodium.h>

#include <array>

namespace layoutenv {
namespace {

const unsigned char* Unsigned(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

// Picks the fastest implementations; they all give the same hashes.
// NOLINTNEXTLINE(bugprone-throwing-static-initialization): a C function.
[[maybe_unused]] const int kSodiumStatus = sodium_init();

}  // namespace

std::uint64_t StableHash(std::string_view bytes) {
  constexpr std::array<unsigned char, crypto_shorthash_siphash24_KEYBYTES> kKey{};
  std::array<unsigned char, crypto_shorthash_siphash24_BYTES> digest{};
  crypto_shorthash_siphash24(digest.data(), Unsigned(bytes), bytes.size(), kKey.data());
  std::uint64_t hash = 0;
  for (std::size_t i = 0; i < digest.size(); ++i) hash |= std::uint64_t{digest[i]} << (8 * i);
  return hash;
}

std::string ContentHash(std::string_view bytes) {
  std::string digest(16, '\0');
  crypto_generichash_blake2b(reinterpret_cast<unsigned char*>(digest.data()), digest.size(),
                             Unsigned(bytes), bytes.size(), nullptr, 0);
  return digest;
}

std::string Hex(std::string_view bytes) {
  std::string hex(2 * bytes.size(), '\0');
  sodium_bin2hex(hex.data(), hex.size() + 1, Unsigned(bytes), bytes.size());
  return hex;
}

}  // namespace layoutenv
