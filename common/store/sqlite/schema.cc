#include "common/store/sqlite/schema.h"

#include <array>

namespace layoutenv::store::sqlite {

Migrations CurrentMigrations() {
  static constexpr auto kMigrations = std::to_array<std::string_view>({
#include "sqlite_migrations.inc"
  });
  return kMigrations;
}

Result<int> ReadVersion(Database& database, Migrations migrations) {
  const int version = LE_TRY(database.Select<int>("PRAGMA user_version")).value_or(0);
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
  if (!migrated && database.in_transaction()) LE_TRY(database.Execute("ROLLBACK"));
  return migrated;
}

Failure TooNew(std::string_view what, int version, int known) {
  return Fail(ErrorCode::kForbidden,
              "{} was written by a newer LayoutEnv (format {}; this one knows up to {}). It is "
              "unchanged; upgrade LayoutEnv to open it",
              what, version, known);
}

}  // namespace layoutenv::store::sqlite
