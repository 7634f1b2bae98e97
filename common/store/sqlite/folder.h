// Creates and opens a Store in a folder: store.json, and a SQLite file and a lock file per shard.
#pragma once

#include <filesystem>
#include <memory>

#include "common/store/sqlite/schema.h"
#include "common/store/store.h"

namespace layoutenv::store::sqlite {

// If the folder holds a store already, only checks that a fleet would find each of its files.
Result<> CreateFolder(const std::filesystem::path& folder, int shards);

// Succeeds despite damaged or missing files, so that the others can be read.
Result<std::unique_ptr<Store>> OpenFolder(const std::filesystem::path& folder,
                                          Migrations migrations = CurrentMigrations());

}  // namespace layoutenv::store::sqlite
