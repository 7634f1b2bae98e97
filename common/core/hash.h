// Hash functions, all thread-safe. Stores and dataset splits depend on their values, which must
// therefore never change.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace layoutenv {

// SipHash-2-4 with a key of zeros.
std::uint64_t StableHash(std::string_view bytes);

// BLAKE2b, 16 bytes.
std::string ContentHash(std::string_view bytes);

// Lower-case hexadecimal.
std::string Hex(std::string_view bytes);

}  // namespace layoutenv
