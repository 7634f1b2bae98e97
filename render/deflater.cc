#include "render/deflater.h"

#include <algorithm>

#include "common/core/error.h"

namespace layoutenv::image {

std::string_view Deflater::Compress(std::span<std::uint8_t> data, std::span<std::uint8_t> room) {
  // When it starts without history, ISA-L's x86 code hashes the stream's address in place of the
  // third byte, which changes the output at one address in some thousands. So the first byte goes
  // into a stored block after zlib's header, and is the history of the rest.
  const auto start = std::to_array<std::uint8_t>({0x78, 0x01, 0, 1, 0, 0xFE, 0xFF, data[0]});
  stream_ = {};
  isal_deflate_init(&stream_);
  stream_.level = 1;
  stream_.level_buf = workspace_.data();
  stream_.level_buf_size = workspace_.size();
  LE_CHECK(isal_deflate_set_dict(&stream_, data.data(), 1) == COMP_OK);
  stream_.next_in = data.data() + 1;
  stream_.avail_in = static_cast<std::uint32_t>(data.size() - 1);
  stream_.next_out = std::ranges::copy(start, room.data()).out;
  stream_.avail_out =
      static_cast<std::uint32_t>(room.size() - start.size() - sizeof(std::uint32_t));
  stream_.end_of_stream = 1;
  LE_CHECK(isal_deflate(&stream_) == COMP_OK && stream_.internal_state.state == ZSTATE_END);

  std::size_t size = start.size() + stream_.total_out;
  const std::uint32_t checksum = isal_adler32(1, data.data(), data.size());
  for (const unsigned shift : {24U, 16U, 8U, 0U})
    room[size++] = static_cast<std::uint8_t>(checksum >> shift);
  return {reinterpret_cast<const char*>(room.data()), size};
}

}  // namespace layoutenv::image
