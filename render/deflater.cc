#include "render/deflater.h"

#include "common/core/error.h"

namespace layoutenv::image {

std::string_view Deflater::Compress(std::span<std::uint8_t> data, std::span<std::uint8_t> room) {
  stream_ = {};
  isal_deflate_init(&stream_);
  stream_.level = 1;
  stream_.level_buf = workspace_.data();
  stream_.level_buf_size = workspace_.size();
  stream_.gzip_flag = IGZIP_ZLIB;
  stream_.next_in = data.data();
  stream_.next_out = room.data();
  stream_.avail_out = static_cast<std::uint32_t>(room.size());

  // When it starts without history, ISA-L's x86 code hashes the stream's address in place of the
  // third byte, which changes the output at one address in some thousands. So the first byte goes
  // alone, and is the history of the rest.
  stream_.avail_in = 1;
  stream_.flush = SYNC_FLUSH;
  LE_CHECK(isal_deflate(&stream_) == COMP_OK);
  LE_CHECK(isal_deflate_set_dict(&stream_, data.data(), 1) == COMP_OK);
  // Unused entries of its hash table then point at the place -1. That must be the history, or a
  // match could begin before the data, and no reader would take the stream.
  stream_.total_in = 0;

  stream_.avail_in = static_cast<std::uint32_t>(data.size() - 1);
  stream_.flush = NO_FLUSH;
  stream_.end_of_stream = 1;
  LE_CHECK(isal_deflate(&stream_) == COMP_OK && stream_.internal_state.state == ZSTATE_END);
  return {reinterpret_cast<const char*>(room.data()), stream_.total_out};
}

}  // namespace layoutenv::image
