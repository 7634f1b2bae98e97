// Deletes a selection of episodes from a store of any kind, which may be in use.
#pragma once

#include <cstdint>
#include <functional>

#include "common/store/store.h"

namespace layoutenv::store {

struct Pruning {
  std::int64_t bytes_freed = 0;
  std::int64_t changed = 0;  // Counts episodes that stay because they took a step after listing.
  Result<> whole;            // This is an error if some shards could not be pruned.
};

struct PruneCallbacks {
  std::function<bool(const Summary&)> is_chosen;
  std::function<void(const Summary&)> on_deleted;
};

// Lists episodes under `filter`, and deletes those that `is_chosen` accepts. `listing` may read the
// store or a copy of it. Even if this is interrupted, no episode is left partly deleted.
Pruning Prune(const Store& store, StoreReader& listing, const Filter& filter,
              const PruneCallbacks& callbacks);

}  // namespace layoutenv::store
