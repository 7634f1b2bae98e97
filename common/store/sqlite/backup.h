// Copies a store of any kind, which may be in use, into a new folder.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>

#include "common/store/store.h"

namespace layoutenv::store::sqlite {

struct Backup {
  std::int64_t episodes = 0;
  std::int64_t steps = 0;
  std::int64_t bytes = 0;
  bool whole = true;  // If it is false, a file in the folder says what could not be read.

  LE_FIELDS(episodes, steps, bytes, whole);
};

// Copies each matching episode that had begun by the call, as it stood at some moment since. The
// folder must be new or empty, and appears only when all is on disk. A filter that matches nothing
// is an error. `progress` gets the number of episodes copied.
Result<Backup> WriteBackup(const Store& store, const Filter& filter,
                           const std::filesystem::path& folder,
                           const StoreReader::OnDamage& on_damage,
                           const std::function<void(std::int64_t)>& progress);

}  // namespace layoutenv::store::sqlite
