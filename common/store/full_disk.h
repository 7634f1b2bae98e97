// Both kinds of store report a full disk in the same words, by which callers recognise it.
#pragma once

#include <string_view>

#include "common/core/error.h"

namespace layoutenv::store {

inline constexpr std::string_view kDiskIsFull =
    "the disk is full; make room, or delete episodes with `layoutenv prune`";

inline Failure DiskIsFull(std::string_view subject) {
  return Fail(ErrorCode::kUnavailable, "{}: {}", subject, kDiskIsFull);
}

inline bool IsDiskFull(const Error& error) { return error.message.ends_with(kDiskIsFull); }

}  // namespace layoutenv::store
