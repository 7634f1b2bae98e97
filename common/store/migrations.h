// A store's format is the number of migrations applied to it. See docs/contributing.md.
#pragma once

#include <algorithm>
#include <span>
#include <string_view>

#include "common/core/error.h"

namespace layoutenv::store {

// Migrations are SQL scripts, oldest first.
using Migrations = std::span<const std::string_view>;

// Whether a store of this format can be read without being migrated. A migration that adds only
// what writers use says so in its first line.
inline bool IsReadable(int format, Migrations migrations) {
  return std::ranges::all_of(migrations.subspan(format), [](std::string_view script) {
    return script.starts_with("-- Readers need not apply this migration.");
  });
}

// Returns the error for a store that a later version wrote.
inline Failure TooNew(std::string_view what, int format, int known) {
  return Fail(ErrorCode::kForbidden,
              "{} was written by a newer LayoutEnv (format {}; this one knows up to {}). It is "
              "unchanged; upgrade LayoutEnv to open it",
              what, format, known);
}

}  // namespace layoutenv::store
