#include "common/store/postgres/schema.h"

#include "common/core/random.h"
#include "common/core/shard.h"

namespace layoutenv::store::postgres {
namespace {

constexpr std::chrono::seconds kCatalogPatience{10};

Result<bool> Ask(Connection& connection, const std::string& query) {
  bool answer = false;
  LE_TRY(LE_TRY(connection.Run({fmt::format("SELECT EXISTS ({})", query), {}, kCatalogPatience}))
             .Read(answer));
  return answer;
}

Result<> MigrateAlone(Connection& connection, Migrations migrations, int shards) {
  LE_TRY(connection.Script(
      fmt::format("BEGIN; SET LOCAL lock_timeout = 0; SET LOCAL enable_seqscan = on; "
                  "SELECT pg_advisory_xact_lock({}, {})",
                  kLockSpace, kMigrationLock)));
  const std::optional<Identity> before = LE_TRY(ReadIdentity(connection, migrations));
  // An administrator may have made the schema, for a role that is not allowed to.
  if (!LE_TRY(Ask(connection, "SELECT FROM pg_namespace WHERE nspname = 'layoutenv'"))) {
    LE_TRY(connection.Script("CREATE SCHEMA layoutenv"));
  }
  // Every commit reads that table first, so none overlaps a migration.
  std::string script = before ? "LOCK TABLE store;" : "";
  script += Join(migrations.subspan(before ? before->version : 0), ";\n");
  if (!before) {
    script += fmt::format(
        "; INSERT INTO store VALUES ('{0}', {1}, 0);"
        "INSERT INTO shards SELECT generate_series(0, {1} - 1)",
        DrawId(), shards);
  }
  return connection.Script(
      fmt::format("{}; UPDATE store SET version = {}; COMMIT", script, migrations.size()));
}

}  // namespace

Migrations CurrentMigrations() {
  static constexpr auto kMigrations = std::to_array<std::string_view>({
#include "postgres_migrations.inc"
  });
  return kMigrations;
}

Result<std::optional<Identity>> ReadIdentity(Connection& connection, Migrations migrations) {
  if (!LE_TRY(
          Ask(connection,
              "SELECT FROM pg_tables WHERE (schemaname, tablename) = ('layoutenv', 'store')"))) {
    return std::nullopt;
  }
  const Rows rows = LE_TRY(connection.Run({R"(
      SELECT concat(id, '@', system_identifier, ':', tableoid), shards, version, tableoid::bigint
      FROM layoutenv.store, pg_control_system())",
                                           {},
                                           kCatalogPatience}));
  Identity identity;
  LE_TRY(rows.Read(identity.id, identity.shards, identity.version, identity.oid));
  const auto known = static_cast<int>(migrations.size());
  if (identity.version > known) return TooNew(connection.name(), identity.version, known);
  if (identity.version < 1 || identity.shards < 1 || identity.shards > kMaxShards) {
    return rows.Damaged("a bad value in the table store");
  }
  return identity;
}

Result<> Migrate(Connection& connection, Migrations migrations, int shards) {
  Result<> migrated = MigrateAlone(connection, migrations, shards);
  if (!migrated && !connection.is_lost()) LE_TRY(connection.Script("ROLLBACK"));
  return migrated;
}

}  // namespace layoutenv::store::postgres
