#include "common/store/sqlite/database.h"

#include <cmath>

#include "common/store/full_disk.h"
#include "common/store/sqlite/files.h"

namespace layoutenv::store::sqlite {
namespace {

constexpr int kBusyMilliseconds = 2000;

std::string ToUri(const std::filesystem::path& path) {
  std::string uri = "file://";
  for (const char c : std::filesystem::absolute(path).string()) {
    uri += c == '%' || c == '?' || c == '#' ? fmt::format("%{:02X}", c) : std::string(1, c);
  }
  return uri;
}

}  // namespace

void Row::ReadOne(double& value) {
  const bool typed = NextIs(SQLITE_FLOAT) || NextIs(SQLITE_INTEGER);
  value = sqlite3_column_double(statement_, column_);
  Advance(typed && std::isfinite(value));
}

void Row::ReadOne(std::string_view& value) {
  const bool typed = NextIs(SQLITE_TEXT) || NextIs(SQLITE_BLOB);
  value = Bytes();
  Advance(typed);
}

void Row::ReadOne(std::string& value) {
  std::string_view view;
  ReadOne(view);
  value = view;
}

std::string_view Row::Bytes() const {
  const auto* data = static_cast<const char*>(sqlite3_column_blob(statement_, column_));
  return {data, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column_))};
}

Result<Database> Database::Open(const std::filesystem::path& path, Access access) {
  // Without its statistics, SQLite takes no global lock for each allocation.
  [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
  int flags = SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX;
  flags |= access <= Access::kWrite ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY;
  flags |= access == Access::kCreate ? SQLITE_OPEN_CREATE : 0;
  const std::string uri = ToUri(path) + (access == Access::kImmutable ? "?immutable=1" : "");
  sqlite3* connection = nullptr;
  const int status = sqlite3_open_v2(uri.c_str(), &connection, flags, nullptr);
  Database database;
  database.name_ = Printable(path.string());
  database.connection_.reset(connection);
  if (status != SQLITE_OK) return database.LastFailure();
  sqlite3_busy_timeout(connection, kBusyMilliseconds);
  if (access == Access::kWrite) {
    sqlite3_db_config(connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  }
  return database;
}

Result<> Database::Script(const std::string& sql) {
  if (sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr) == SQLITE_OK)
    return {};
  return LastFailure();
}

Result<Database::ReadTransaction> Database::BeginReading() {
  if (in_transaction()) return ReadTransaction();
  LE_TRY(Execute("BEGIN"));
  return ReadTransaction(this);
}

Result<sqlite3_stmt*> Database::Prepare(const char* sql) {
  Statement& statement = statements_[sql];
  if (!statement) {
    sqlite3_stmt* prepared = nullptr;
    if (sqlite3_prepare_v3(connection_.get(), sql, -1, SQLITE_PREPARE_PERSISTENT, &prepared,
                           nullptr) != SQLITE_OK) {
      return LastFailure();
    }
    statement.reset(prepared);
  }
  return statement.get();
}

void Database::RollBack() {
  if (in_transaction()) static_cast<void>(Execute("ROLLBACK"));
}

Result<bool> Database::Checkpoint() {
  int frames = 0;
  int moved = 0;
  const int status =
      sqlite3_wal_checkpoint_v2(handle(), "main", SQLITE_CHECKPOINT_PASSIVE, &frames, &moved);
  if (status != SQLITE_OK && status != SQLITE_BUSY) return LastFailure();
  return status == SQLITE_OK && moved == frames;
}

void Database::RemoveLogOnClosing() {  // NOLINT(readability-make-member-function-const)
  sqlite3_db_config(handle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, nullptr);
}

unsigned Database::data_version() const {
  unsigned version = 0;
  sqlite3_file_control(handle(), "main", SQLITE_FCNTL_DATA_VERSION, &version);
  return version;
}

Result<> Database::CheckInTransaction() const {
  if (in_transaction()) return {};
  return Fail(ErrorCode::kUnavailable, "{}: the transaction was rolled back", name_);
}

bool Database::HasMoved() const {
  int moved = 0;
  sqlite3_file_control(connection_.get(), "main", SQLITE_FCNTL_HAS_MOVED, &moved);
  return moved != 0;
}

Failure Database::LastFailure() {
  const int code = sqlite3_errcode(connection_.get());
  const char* message = sqlite3_errmsg(connection_.get());
  if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR) {
    return Damaged(message);
  }
  const int system_error = sqlite3_system_errno(connection_.get());
  const bool from_system = (code == SQLITE_CANTOPEN || code == SQLITE_IOERR) && system_error != 0;
  if (code == SQLITE_FULL || (from_system && IsLackOfSpace(system_error))) {
    ran_out_of_space_ = true;
    return DiskIsFull(name_);
  }
  return Fail(ErrorCode::kUnavailable, "{}: {}{}", name_, message,
              from_system ? fmt::format(" ({})", SystemMessage(system_error)) : "");
}

Failure Database::Damaged(std::string_view what) const {
  // SQLite's messages quote the file.
  return Fail(ErrorCode::kInternal, "{} is damaged: {}", name_, Printable(what));
}

}  // namespace layoutenv::store::sqlite
