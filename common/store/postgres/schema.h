// The tables' versions. schema/postgres holds the migrations.
#pragma once

#include <optional>
#include <string>

#include "common/store/migrations.h"
#include "common/store/postgres/connection.h"

namespace layoutenv::store::postgres {

Migrations CurrentMigrations();

// The first half of the keys of the advisory locks, and the second halves.
inline constexpr int kLockSpace = 0x4C456E76;
inline constexpr int kMigrationLock = 1;
inline constexpr int kWritersLock = 2;  // Shared by the writers, to show that there are some.
inline constexpr int kCommitsLock = 3;  // The migrations' functions take this, and lock 4.

struct Identity {
  std::string id;  // That of a restored dump differs, and that of a physical standby does not.
  int shards = 0;
  int version = 0;
  std::int64_t oid = 0;  // Of the table `store`. A dump that is restored in place changes it.
};

// Absent if the database holds no store. Fails for one that is newer than the migrations.
Result<std::optional<Identity>> ReadIdentity(Connection& connection, Migrations migrations);

// Applies what is missing, in one transaction. `shards` counts only if there is no store yet.
// Processes may race.
Result<> Migrate(Connection& connection, Migrations migrations, int shards);

}  // namespace layoutenv::store::postgres
