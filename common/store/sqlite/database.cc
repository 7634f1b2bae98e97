#include "common/store/sqlite/database.h"

#include <array>
#include <cmath>

namespace layoutenv::store::sqlite {
namespace {

constexpr int kBusyMilliseconds = 2000;
constexpr int kClosingMilliseconds = 100;

constexpr int kFramesToCheckpoint = 1000;  // As in SQLite.

// Zeros after the last frame mean nothing to SQLite, and failing to write them costs only speed.
// `size` is what the file is known to have: asking the system makes its next sync slower.
void PadLog(sqlite3* connection, int frames, sqlite3_int64& size) {
  constexpr int kPageBytes = 4096;
  constexpr sqlite3_int64 kFrameBytes = 24 + kPageBytes;
  static constexpr std::array<char, kPageBytes> kZeros{};
  if (size >= (frames + 8) * kFrameBytes) return;
  sqlite3_file* log = nullptr;
  sqlite3_file_control(connection, "main", SQLITE_FCNTL_JOURNAL_POINTER, static_cast<void*>(&log));
  if (log == nullptr || log->pMethods == nullptr) return;
  if (log->pMethods->xFileSize(log, &size) != SQLITE_OK) return;
  for (; size < (frames + 128) * kFrameBytes; size += kPageBytes) {
    if (log->pMethods->xWrite(log, kZeros.data(), kPageBytes, size) != SQLITE_OK) return;
  }
}

// Whether the file's header says that it has a rollback journal, as a backup's shards do. Through
// SQLite's own descriptor, since closing another would drop this process's locks on the file.
bool ExpectsNoLog(sqlite3* connection) {
  constexpr int kWriteVersionOffset = 18;
  sqlite3_file* file = nullptr;
  sqlite3_file_control(connection, "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file));
  char version = 0;
  return file != nullptr && file->pMethods != nullptr &&
         file->pMethods->xRead(file, &version, 1, kWriteVersionOffset) == SQLITE_OK && version == 1;
}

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
  if (access == Access::kImmutable) return database;

  // The log comes first: a writer changes the header before it begins one.
  std::error_code no_log;
  const std::string log = database.path().string() + "-wal";
  const bool has_log = fs::file_size(log, no_log) > 0 && !no_log;
  if (!ExpectsNoLog(connection)) return database;
  // SQLite would apply it, and so ruin the file.
  if (has_log) {
    return Fail(ErrorCode::kInternal,
                "{}-wal is left from a file that {} has replaced, and holds that file's latest "
                "commits; move it and the -shm file away",
                database.name_, Printable(path.filename().string()));
  }
  database.may_be_replaced_ = access == Access::kRead;
  return database;
}

Result<> Database::Script(const std::string& sql) {
  if (sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr) == SQLITE_OK)
    return {};
  return LastFailure();
}

Result<Database::Reading> Database::BeginReading() {
  if (in_transaction()) return Reading();
  LE_TRY(Execute("BEGIN"));
  return Reading(this);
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

Result<int> Database::FirstStep(sqlite3_stmt* statement) {
  const bool may_be_stale =
      may_be_replaced_ && sqlite3_txn_state(connection_.get(), "main") == SQLITE_TXN_NONE;
  const int status = sqlite3_step(statement);
  std::error_code ignored;
  if (!may_be_stale || !HasMoved() || !fs::exists(path(), ignored)) return status;
  // So the next query takes a new lock, and fails likewise.
  sqlite3_reset(statement);
  if (in_transaction()) LE_TRY(Script("ROLLBACK"));
  return Fail(ErrorCode::kUnavailable, "{} was replaced while it was being read; try again", name_);
}

void Database::EmptyLog() {
  if (in_transaction()) static_cast<void>(Execute("ROLLBACK"));
  sqlite3_busy_timeout(connection_.get(), kClosingMilliseconds);
  sqlite3_wal_checkpoint_v2(connection_.get(), "main", SQLITE_CHECKPOINT_TRUNCATE, nullptr,
                            nullptr);
  sqlite3_busy_timeout(connection_.get(), kBusyMilliseconds);
}

void Database::GrowLogAhead() {
  // The hook takes the place of SQLite's own, which checkpoints.
  const auto after_commit = [](void* log_size, sqlite3* connection, const char* name, int frames) {
    if (frames >= kFramesToCheckpoint) {
      sqlite3_wal_checkpoint(connection, name);
    } else {
      PadLog(connection, frames, *static_cast<sqlite3_int64*>(log_size));
    }
    return SQLITE_OK;
  };
  log_size_ = std::make_unique<sqlite3_int64>(0);
  sqlite3_wal_hook(connection_.get(), after_commit, log_size_.get());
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

Failure Database::LastFailure() const {
  const int code = sqlite3_errcode(connection_.get());
  const char* message = sqlite3_errmsg(connection_.get());
  if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR) {
    return Damaged(message);
  }
  const int system_error = sqlite3_system_errno(connection_.get());
  const bool from_system = (code == SQLITE_CANTOPEN || code == SQLITE_IOERR) && system_error != 0;
  return Fail(ErrorCode::kUnavailable, "{}: {}{}", name_, message,
              from_system ? fmt::format(" ({})", SystemMessage(system_error)) : "");
}

Failure Database::Damaged(std::string_view what) const {
  // SQLite's messages quote the file.
  return Fail(ErrorCode::kInternal, "{} is damaged: {}", name_, Printable(what));
}

}  // namespace layoutenv::store::sqlite
