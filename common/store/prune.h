// Deletes a selection of episodes from a store of any kind, which may be in use.
#pragma once

#include <cstdint>
#include <functional>

#include "common/store/store.h"

namespace layoutenv::store {

struct Pruning {
  std::int64_t bytes_freed = 0;
  std::int64_t changed = 0;  // Episodes that stay, since they took a step after they were listed.
  Result<> whole;            // Fails, naming them, if some shards could not be pruned.
};

struct PruneCallbacks {
  std::function<bool(const Summary&)> is_chosen;
  std::function<void(const Summary&)> on_deleted;
};

// Deletes the chosen ones of the episodes that `listing` gives under `filter`. The listing is of
// the store or of a copy of it. Each episode goes whole or stays whole, whatever interrupts this.
Pruning Prune(const Store& store, StoreReader& listing, const Filter& filter,
              const PruneCallbacks& callbacks);

}  // namespace layoutenv::store
