#pragma once

#include <cstdint>

#include "common/core/hash.h"
#include "common/core/text.h"
#include "common/layout/layout.h"

namespace layoutenv {

// An element's type as arrays show it: from 1 to 127, plus 128 if it has text.
inline std::uint8_t TypeCode(const Element& element) {
  return 1 + StableHash(AsciiLower(element.type)) % 127 + (element.has_text() ? 128 : 0);
}

}  // namespace layoutenv
