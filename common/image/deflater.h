#pragma once

#include <isa-l/igzip_lib.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace layoutenv::image {

// Writes zlib streams with ISA-L. On one machine, the same data always gives the same bytes. It is
// too large for a stack, and needs no clearing.
class Deflater {
 public:
  static constexpr std::size_t RoomFor(std::size_t bytes) { return bytes + bytes / 8 + 1024; }

  // Returns the part of `room` that it wrote. Needs some data, and RoomFor that.
  std::string_view Compress(std::span<std::uint8_t> data, std::span<std::uint8_t> room);

 private:
  isal_zstream stream_;
  std::array<std::uint8_t, ISAL_DEF_LVL1_DEFAULT> workspace_;
};

}  // namespace layoutenv::image
