// A shard's format version is the number of migrations applied to it, kept in user_version.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "common/store/sqlite/database.h"

namespace layoutenv::store::sqlite {

using Migrations = std::span<const std::string_view>;

// Those in schema/sqlite.
Migrations CurrentMigrations();

// Which shard of which store a file is.
struct Identity {
  std::string store;
  int number = 0;
  int shards = 0;
};

// Fails for a version beyond the migrations, and for another program's database.
Result<int> ReadVersion(Database& database, Migrations migrations);

// Applies the missing migrations, all or none.
Result<> Migrate(Database& database, Migrations migrations);

// Absent until a writer has opened a shard of the first format.
Result<std::optional<Identity>> ReadIdentity(Database& database);
// Needs a migrated shard. Keeps an identity that is there.
Result<> WriteIdentity(Database& database, const Identity& identity);

// Opens a file that exists, and fails, changing nothing, unless it is that shard.
Result<Database> OpenShard(const fs::path& path, Database::Access access, const Identity& identity,
                           Migrations migrations);

// The error for a store that a later version wrote.
Failure TooNew(std::string_view what, int version, int known);

}  // namespace layoutenv::store::sqlite
