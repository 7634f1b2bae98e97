// Opens, identifies and migrates a shard's file, whose user_version counts the applied migrations.
#pragma once

#include <string>

#include "common/store/migrations.h"
#include "common/store/sqlite/database.h"

namespace layoutenv::store::sqlite {

// Returns the scripts in schema/sqlite.
Migrations CurrentMigrations();

// Says which shard of which store a file is.
struct Identity {
  std::string store;
  int number = 0;
  int shards = 0;
};

// A backup of only some episodes is a store of its own, whose id begins with this.
inline constexpr std::string_view kSelectionPrefix = "selection-";
inline bool IsSelection(std::string_view store) { return store.starts_with(kSelectionPrefix); }

// Fails for a version beyond the migrations, and for another program's database.
Result<int> ReadVersion(Database& database, Migrations migrations);

// Applies the missing migrations, all or none.
Result<> Migrate(Database& database, Migrations migrations);

Result<Identity> ReadIdentity(Database& database);
// Needs a migrated shard. Replaces any other identity.
Result<> WriteIdentity(Database& database, const Identity& identity);

// Opens a file that exists, and fails, changing nothing, unless it is that shard.
Result<Database> OpenShard(const fs::path& path, Database::Access access, const Identity& identity,
                           Migrations migrations);

}  // namespace layoutenv::store::sqlite
