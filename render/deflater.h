// Writes zlib streams with ISA-L. On one machine, the same data always gives the same bytes.
#pragma once

#include <isa-l/igzip_lib.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace layoutenv::image {

// It is too large for the stack, so allocate it on the heap; its memory need not be zeroed. Only
// one thread at a time may use it.
class Deflater {
 public:
  static constexpr std::size_t RoomFor(std::size_t bytes) { return bytes + bytes / 8 + 1024; }

  // Returns the part of `room` that it wrote. `data` must not be empty, and `room` must have at
  // least RoomFor(data.size()) bytes.
  std::string_view Compress(std::span<std::uint8_t> data, std::span<std::uint8_t> room);

 private:
  isal_zstream stream_;
  std::array<std::uint8_t, ISAL_DEF_LVL1_DEFAULT> workspace_;
};

}  // namespace layoutenv::image
