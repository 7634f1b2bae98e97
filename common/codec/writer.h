// A Writer builds MessagePack in a buffer that it owns. Clear keeps the buffer's memory for the
// next message. Only one thread at a time may use it.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <msgpack/pack.hpp>
#include <string>
#include <string_view>

#include "common/codec/value.h"

namespace layoutenv::codec {

class Writer {
 public:
  void Nil() { Packer(*this).pack_nil(); }
  void Bool(bool value) { Raw(value ? "\xC3" : "\xC2"); }
  void Integer(std::int64_t value) { Packer(*this).pack_int64(value); }
  void Unsigned(std::uint64_t value) { Packer(*this).pack_uint64(value); }
  // Always writes a float, and never -0. msgpack-cxx would pack 1.0 as an integer.
  void Number(double value) {
    auto bits = std::bit_cast<std::uint64_t>(value + 0.0);
    if constexpr (std::endian::native == std::endian::little) bits = __builtin_bswap64(bits);
    char* place = Extend(1 + sizeof bits);
    *place = '\xCB';
    std::memcpy(place + 1, &bits, sizeof bits);
  }
  [[gnu::always_inline]] void Text(std::string_view text) {
    if (text.size() < 32) {
      *Extend(1) = static_cast<char>(0xA0U | text.size());
    } else {
      Packer(*this).pack_str(text.size());
    }
    Raw(text);
  }
  void Binary(std::string_view bytes) {
    Packer(*this).pack_bin(bytes.size());
    Raw(bytes);
  }
  // These write a header, which that many values, or keys and values, must follow.
  void Array(std::size_t size) { Packer(*this).pack_array(size); }
  void Map(std::size_t size) { Packer(*this).pack_map(size); }

  void Copy(const Value& value);
  // Appends bytes that are MessagePack already.
  [[gnu::always_inline]] void Raw(std::string_view bytes) {
    if (!bytes.empty()) std::memcpy(Extend(bytes.size()), bytes.data(), bytes.size());
  }

  // The view is valid until the next write.
  std::string_view bytes() const { return {buffer_.data(), size_}; }
  std::size_t size() const { return size_; }
  void Clear() { size_ = 0; }
  std::string Take() && {
    buffer_.resize(size_);
    return std::move(buffer_);
  }

  // msgpack::packer writes through this.
  [[gnu::always_inline]] void write(const char* data, std::size_t size) { Raw({data, size}); }

 private:
  using Packer = msgpack::packer<Writer>;

  [[gnu::always_inline]] char* Extend(std::size_t count) {
    if (size_ + count > buffer_.size()) [[unlikely]] {
      Grow(count);
    }
    size_ += count;
    return buffer_.data() + (size_ - count);
  }
  [[gnu::noinline]] void Grow(std::size_t count) {
    buffer_.resize(std::max(size_ + count, 2 * buffer_.size() + 128));
  }

  std::string buffer_;
  std::size_t size_ = 0;
};

}  // namespace layoutenv::codec
