// A shard's format version is the number of migrations applied to it, kept in user_version.
#pragma once

#include <span>
#include <string_view>

#include "common/store/sqlite/database.h"

namespace layoutenv::store::sqlite {

using Migrations = std::span<const std::string_view>;

// Those in schema/sqlite.
Migrations CurrentMigrations();

// Fails for a version beyond the migrations.
Result<int> ReadVersion(Database& database, Migrations migrations);

// Applies the missing migrations, all or none.
Result<> Migrate(Database& database, Migrations migrations);

// The error for a store that a later version wrote.
Failure TooNew(std::string_view what, int version, int known);

}  // namespace layoutenv::store::sqlite
