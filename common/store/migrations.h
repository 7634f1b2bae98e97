// A store's format is the number of migrations applied to it. See docs/compatibility.md.
#pragma once

#include <span>
#include <string_view>

#include "common/core/error.h"

namespace layoutenv::store {

// Scripts of SQL, oldest first.
using Migrations = std::span<const std::string_view>;

// The error for a store that a later version wrote.
inline Failure TooNew(std::string_view what, int format, int known) {
  return Fail(ErrorCode::kForbidden,
              "{} was written by a newer LayoutEnv (format {}; this one knows up to {}). It is "
              "unchanged; upgrade LayoutEnv to open it",
              what, format, known);
}

}  // namespace layoutenv::store
