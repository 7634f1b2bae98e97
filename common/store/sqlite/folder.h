// A store as a folder: store.json, and for each shard a SQLite file and a lock file.
#pragma once

#include <filesystem>
#include <memory>

#include "common/store/sqlite/schema.h"
#include "common/store/store.h"

namespace layoutenv::store::sqlite {

// Does nothing if the folder holds a store already.
Result<> CreateFolder(const std::filesystem::path& folder, int shards);

Result<std::unique_ptr<Store>> OpenFolder(const std::filesystem::path& folder,
                                          Migrations migrations = CurrentMigrations());

}  // namespace layoutenv::store::sqlite
