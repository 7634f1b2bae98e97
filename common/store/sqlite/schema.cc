#include "common/store/sqlite/schema.h"

#include <array>

#include "common/store/sqlite/log.h"

namespace layoutenv::store::sqlite {
namespace {

constexpr int kApplicationId = 0x4C456E76;

Result<bool> IsOurs(Database& database, int version) {
  const int application = LE_TRY(database.Select<int>("PRAGMA application_id")).value_or(0);
  if (application != 0) return application == kApplicationId;
  return version == 0 && LE_TRY(database.Select<int>("SELECT count(*) FROM sqlite_schema")) == 0;
}

}  // namespace

Migrations CurrentMigrations() {
  static constexpr auto kMigrations = std::to_array<std::string_view>({
#include "sqlite_migrations.inc"
  });
  return kMigrations;
}

Result<int> ReadVersion(Database& database, Migrations migrations) {
  const int version = LE_TRY(database.Select<int>("PRAGMA user_version")).value_or(0);
  if (!LE_TRY(IsOurs(database, version))) {
    return Fail(ErrorCode::kInternal, "{} is another program's database", database.name());
  }
  if (version < 0) return database.Damaged("a negative format version");
  if (version > std::ssize(migrations)) {
    return TooNew(database.name(), version, static_cast<int>(migrations.size()));
  }
  return version;
}

Result<> Migrate(Database& database, Migrations migrations) {
  const Migrations missing = migrations.subspan(LE_TRY(ReadVersion(database, migrations)));
  if (missing.empty()) return {};
  Result<> migrated = database.Script(fmt::format("BEGIN; {}; PRAGMA user_version = {}; COMMIT",
                                                  Join(missing, ";\n"), migrations.size()));
  database.RollBack();
  return migrated;
}

Result<Identity> ReadIdentity(Database& database) {
  Identity identity;
  int rows = 0;
  LE_TRY(database.Query("SELECT store, number, shards FROM shard", [&](Row& row) {
    row.Read(identity.store, identity.number, identity.shards);
    ++rows;
    return Result<>();
  }));
  if (rows != 1) return database.Damaged("it does not say which shard it is");
  return identity;
}

Result<> WriteIdentity(Database& database, const Identity& identity) {
  return database.Execute("REPLACE INTO shard (rowid, store, number, shards) VALUES (1, ?, ?, ?)",
                          identity.store, identity.number, identity.shards);
}

Result<Database> OpenShard(const fs::path& path, Database::Access access, const Identity& identity,
                           Migrations migrations) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (fs::status_known(status) && !fs::is_regular_file(status)) {
    return Fail(ErrorCode::kUnavailable, "{} is {}", Printable(path.string()),
                fs::exists(status) ? "not a file" : "missing");
  }
  Database database = LE_TRY(Database::Open(path, access));
  if (access != Database::Access::kImmutable) LE_TRY(CheckLogBelongs(database));
  if (LE_TRY(ReadVersion(database, migrations)) == 0) return database.Damaged("it is empty");
  const Identity found = LE_TRY(ReadIdentity(database));
  if (found.store != identity.store && IsSelection(found.store)) {
    return Fail(ErrorCode::kInternal,
                "{} is from a backup of only some episodes, and cannot replace a whole shard",
                database.name());
  }
  if (found.store != identity.store) {
    return Fail(ErrorCode::kInternal, "{} is a shard of another store, {}", database.name(),
                Quote(found.store));
  }
  if (found.number != identity.number || found.shards != identity.shards) {
    return Fail(ErrorCode::kInternal, "{} is shard {} of {}, in the place of shard {} of {}",
                database.name(), found.number, found.shards, identity.number, identity.shards);
  }
  return database;
}

}  // namespace layoutenv::store::sqlite
