#include "render/look.h"

#include <fmt/core.h>

#include <charconv>

namespace layoutenv {

std::string WriteLook(const Look& look) {
  const auto nibble = [](auto choice) { return static_cast<std::uint64_t>(choice); };
  return fmt::format("{:015x}", nibble(look.face) << 56U | nibble(look.flush) << 52U |
                                    nibble(look.shape) << 48U | nibble(look.ink.rgb) << 24U |
                                    look.fill.rgb);
}

std::optional<Look> ReadLook(std::string_view text) {
  std::uint64_t bits = 0;
  const char* begin = text.data();
  const char* end = begin + text.size();
  if (text.size() != 15 || std::from_chars(begin, end, bits, 16).ptr != end) return {};
  const Look look = {static_cast<Face>(bits >> 56U), static_cast<Flush>(bits >> 52U & 0xFU),
                     static_cast<Shape>(bits >> 48U & 0xFU),
                     Colour{static_cast<std::uint32_t>(bits >> 24U & 0xFFFFFFU)},
                     Colour{static_cast<std::uint32_t>(bits & 0xFFFFFFU)}};
  if (look.face > Face::kSpaced || look.flush > Flush::kRight || look.shape > Shape::kSeal) {
    return {};
  }
  return look;
}

}  // namespace layoutenv
