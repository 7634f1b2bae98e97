// Reads and writes binary fields that hold arrays of little-endian numbers. The accessors do not
// check their index, so call CheckItems on any array that comes from outside.
#pragma once

#include <bit>
#include <cstddef>
#include <cstring>
#include <span>

#include "common/codec/codec.h"

namespace layoutenv::wire {

static_assert(std::endian::native == std::endian::little);

template <class T>
T ItemOf(const codec::Bytes& array, std::size_t index) {
  T item;
  std::memcpy(&item, array.data.data() + index * sizeof item, sizeof item);
  return item;
}

template <class T>
void SetItem(codec::Bytes& array, std::size_t index, const T& item) {
  std::memcpy(array.data.data() + index * sizeof item, &item, sizeof item);
}

template <class T>
void SetItems(codec::Bytes& array, std::size_t first, std::span<T> items) {
  std::memcpy(array.data.data() + first * sizeof(T), items.data(), items.size_bytes());
}

template <class T>
codec::Bytes Zeros(std::size_t count) {
  return {std::string(count * sizeof(T), '\0')};
}

template <class T>
Result<> CheckItems(const codec::Bytes& array, std::size_t count) {
  if (array.data.size() == count * sizeof(T)) return {};
  return BadRequest("expected {} numbers of {} bytes each, got {} bytes", count, sizeof(T),
                    array.data.size());
}

}  // namespace layoutenv::wire
