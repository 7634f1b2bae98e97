// Identifies and migrates a store in PostgreSQL. The migrations themselves are in schema/postgres.
#pragma once

#include <optional>
#include <string>

#include "common/store/migrations.h"
#include "common/store/postgres/connection.h"

namespace layoutenv::store::postgres {

Migrations CurrentMigrations();

// An advisory lock has a key of two numbers: kLockSpace, and one of those that follow it.
inline constexpr int kLockSpace = 0x4C456E76;
inline constexpr int kMigrationLock = 1;
inline constexpr int kWritersLock = 2;  // Writers share it, to show that the store is in use.
inline constexpr int kCommitsLock = 3;  // The migrations' functions take this, and lock 4.

struct Identity {
  std::string id;  // A restored dump gets another id, but a physical standby does not.
  int shards = 0;
  int version = 0;
  std::int64_t oid = 0;  // This is the OID of the table `store`. Restoring a dump changes it.
};

// Returns nothing if the database holds no store. Fails if the store is newer than the migrations.
Result<std::optional<Identity>> ReadIdentity(Connection& connection, Migrations migrations);

// Applies the missing migrations in one transaction. `shards` counts only if there is no store yet.
// Several processes may call it at once.
Result<> Migrate(Connection& connection, Migrations migrations, int shards);

}  // namespace layoutenv::store::postgres
