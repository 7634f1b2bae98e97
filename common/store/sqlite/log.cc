#include "common/store/sqlite/log.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "common/store/sqlite/files.h"
#include "common/store/sqlite/reserve.h"

namespace layoutenv::store::sqlite {
namespace {

constexpr int kPageBytes = 4096;
constexpr int kFramesToCheckpoint = 1000;  // As in SQLite.
constexpr char kFirstByteOfLog = 0x37;

constexpr int kFramesBetweenAttempts = 100;  // While readers keep the log from starting over.
constexpr int kClosingMilliseconds = 100;    // How long closing waits for readers.

struct Marks {
  std::int64_t previous = 0;
  std::int64_t current = 0;
  bool awaited = false;
};

// A shard of format 1 reads as one that has just been migrated.
Result<Marks> ReadMarks(Database& database) {
  Marks marks;
  if (LE_TRY(database.Select<int>("PRAGMA user_version")) < 2) return marks;
  LE_TRY(database.Query("SELECT previous, current, awaited FROM log", [&](Row& row) {
    row.Read(marks.previous, marks.current, marks.awaited);
    return Result<>();
  }));
  return marks;
}

bool HasLog(const Database& database) {
  const Descriptor log(open((database.path().string() + "-wal").c_str(), O_RDONLY | O_CLOEXEC));
  char first = 0;
  return log && read(log.get(), &first, 1) == 1 && first == kFirstByteOfLog;
}

// 0 if there is no such file. It asks for no time, since that makes the file's next sync slower.
std::uint64_t InodeOf(const std::string& path) {
  struct statx status{};
  return statx(AT_FDCWD, path.c_str(), 0, STATX_INO, &status) == 0 ? status.stx_ino : 0;
}

// SQLite's own descriptor, since closing another would drop this process's locks on the file.
sqlite3_file* OpenedFile(const Database& database, int which) {
  sqlite3_file* file = nullptr;
  sqlite3_file_control(database.handle(), "main", which, static_cast<void*>(&file));
  return file != nullptr && file->pMethods != nullptr ? file : nullptr;
}

// Zeros for what cannot be read.
std::string ReadOpened(const Database& database, int which, std::int64_t offset, int size) {
  std::string bytes(size, '\0');
  if (sqlite3_file* file = OpenedFile(database, which)) {
    file->pMethods->xRead(file, bytes.data(), size, offset);
  }
  return bytes;
}

Result<bool> FitsItsLog(Database& database) {
  // The header of a backup's shard says that it has no log. A writer changes that before it begins
  // one.
  constexpr int kWriteVersionOffset = 18;
  if (ReadOpened(database, SQLITE_FCNTL_FILE_POINTER, kWriteVersionOffset, 1) == "\1") return false;

  // No checkpoint takes the file beyond what this transaction reads.
  const Database::ReadTransaction reading = LE_TRY(database.BeginReading());
  const Result<Marks> with_log = ReadMarks(database);
  if (!with_log && with_log.error().code != ErrorCode::kInternal) return Failure(with_log.error());
  Database file = LE_TRY(Database::Open(database.path(), Database::Access::kImmutable));
  const Result<Marks> alone = ReadMarks(file);
  // In the middle of a checkpoint, the file need not make sense by itself.
  if (!alone) return true;
  return with_log && (alone->current == with_log->previous || alone->current == with_log->current);
}

}  // namespace

Result<> CheckLogBelongs(Database& database) {
  if (!HasLog(database) || LE_TRY(FitsItsLog(database))) return {};
  return Fail(ErrorCode::kInternal,
              "{}-wal is left from a file that {} has replaced, and holds that file's latest "
              "commits; move it and the -shm file away",
              database.name(), Printable(database.path().filename().string()));
}

Result<> CheckLogIsPresent(Database& database) {
  // The transaction keeps a writer that is closing from emptying the log in between.
  const Database::ReadTransaction reading = LE_TRY(database.BeginReading());
  if (!LE_TRY(ReadMarks(database)).awaited || HasLog(database)) return {};
  return Fail(ErrorCode::kInternal,
              "{}-wal is missing or empty, and held the shard's latest commits; put it back, or "
              "`layoutenv backup` what is left and go on with that copy",
              database.name());
}

WriteAheadLog::WriteAheadLog(Database& database, Durability durability)
    : database_(database),
      durability_(durability),
      log_path_(database.path().string() + "-wal"),
      index_path_(database.path().string() + "-shm") {
  // The hook takes the place of SQLite's own, which checkpoints.
  const auto note_frames = [](void* frames, sqlite3*, const char*, int count) {
    *static_cast<int*>(frames) = count;
    return SQLITE_OK;
  };
  sqlite3_wal_hook(database.handle(), note_frames, &frames_);
}

Result<std::unique_ptr<WriteAheadLog>> WriteAheadLog::Start(Database& database,
                                                            Durability durability) {
  const auto number = [&](const char* sql) { return database.Select<std::int64_t>(sql); };
  const auto version = LE_TRY(number("PRAGMA user_version"));
  const auto page_size = LE_TRY(number("PRAGMA page_size"));
  const auto page = LE_TRY(number("SELECT rootpage FROM sqlite_schema WHERE name = 'log'"));
  const bool awaited = LE_TRY(ReadMarks(database)).awaited;

  std::unique_ptr<WriteAheadLog> log(new WriteAheadLog(database, durability));
  log->touch_header_ = fmt::format("PRAGMA user_version = {}", version.value_or(0));
  log->marks_offset_ = (page.value_or(1) - 1) * page_size.value_or(0);
  log->marks_page_ = log->ReadMarksPage();
  log->log_inode_ = InodeOf(log->log_path_);
  log->index_inode_ = InodeOf(log->index_path_);
  log->is_awaited_ = awaited;
  LE_TRY(log->LimitFile(kLogBytes));
  // The last writer may have died between writing a commit and syncing it. This one will answer
  // retries from that commit, so it must reach the disk first, which a checkpoint sees to.
  log->begins_anew_ = !HasLog(database);
  if (!log->begins_anew_) LE_TRY(log->Checkpoint());
  // The file gets a mark that none of its copies has.
  LE_TRY(log->Checkpoint());
  return log;
}

WriteAheadLog::~WriteAheadLog() {  // NOLINT(bugprone-exception-escape)
  sqlite3* const connection = database_.handle();
  sqlite3_wal_hook(connection, nullptr, nullptr);
  database_.RollBack();
  if (database_.HasMoved() || !HasIntactFiles()) return;
  if (database_.ran_out_of_space())
    ReleaseReserve(database_.path().parent_path(), Purpose::kWriting);
  // A reader has made this one since ours was removed, and it knows nothing of our commits.
  if (InodeOf(index_path_) != index_inode_) unlink(index_path_.c_str());
  // A checkpoint that readers cut short passes over pages that have a later frame. So with the
  // marks in the last frame, the file stops awaiting its log only once it has all commits.
  if (CommitMarksAlone(true) && CommitMarksAlone(false)) {
    sqlite3_busy_timeout(connection, kClosingMilliseconds);
    const int status =
        sqlite3_wal_checkpoint_v2(connection, "main", SQLITE_CHECKPOINT_TRUNCATE, nullptr, nullptr);
    if (status == SQLITE_OK) {
      database_.RemoveLogOnClosing();
      return;
    }
  }
  if (InodeOf(log_path_) != log_inode_) static_cast<void>(PutBack());
}

Result<> WriteAheadLog::PutBack() const {
  constexpr int kBlockBytes = 1 << 20;
  AtomicFile copy = LE_TRY(AtomicFile::Create(log_path_));
  for (std::int64_t offset = 0, size = FileSize(); offset < size; offset += kBlockBytes) {
    LE_TRY(copy.Write(ReadOpened(database_, SQLITE_FCNTL_JOURNAL_POINTER, offset, kBlockBytes)));
  }
  LE_TRY(copy.Commit());
  SyncFolder(fs::path(log_path_).parent_path());
  ShareLike(database_.path(), log_path_);
  return {};
}

Result<> WriteAheadLog::Commit() {
  LE_TRY(CommitWithMarks(false));
  LE_TRY(CheckFiles());
  if (frames_ >= checkpoint_at_) {
    // The commit stands. If the log cannot start over, it grows until a commit fails.
    static_cast<void>(Checkpoint());
  } else if (durability_ == Durability::kFull) {
    Pad();
  }
  return {};
}

Result<> WriteAheadLog::Checkpoint() {
  LE_TRY(CommitMarksAlone(true));
  LE_TRY(CheckFiles());
  const Result<bool> complete = database_.Checkpoint();
  marks_page_ = ReadMarksPage();
  begins_anew_ = complete.value_or(false);
  checkpoint_at_ = frames_ + kFramesBetweenAttempts;
  LE_TRY(CommitMarksAlone(false));
  if (LE_TRY(Result<bool>(complete))) {
    checkpoint_at_ = std::max(kFramesToCheckpoint, frames_ + kFramesBetweenAttempts);
  }
  return {};
}

Result<> WriteAheadLog::Shrink() {
  constexpr std::int64_t kSmallEnough = 64 << 10;
  if (FileSize() <= kSmallEnough) return {};
  LE_TRY(LimitFile(0));
  Result<> moved = Checkpoint();
  padded_to_ = 0;
  LE_TRY(LimitFile(kLogBytes));
  return moved;
}

// SQLite cuts the file down to this size whenever the log starts over.
Result<> WriteAheadLog::LimitFile(std::int64_t bytes) {
  return database_.Script(fmt::format("PRAGMA journal_size_limit = {}", bytes));
}

std::int64_t WriteAheadLog::FileSize() const {
  sqlite3_int64 size = 0;
  sqlite3_file* log = OpenedFile(database_, SQLITE_FCNTL_JOURNAL_POINTER);
  if (log != nullptr) log->pMethods->xFileSize(log, &size);
  return size;
}

Result<> WriteAheadLog::Watch() {
  if (InodeOf(index_path_) != index_inode_) {
    return Fail(ErrorCode::kUnavailable, "{}-shm has been removed", database_.name());
  }
  LE_TRY(CheckFiles());
  return is_awaited_ ? CommitMarksAlone(false) : Result<>();
}

Result<> WriteAheadLog::CommitWithMarks(bool awaited) {
  if (begins_anew_) {
    LE_TRY(database_.Execute("UPDATE log SET previous = current, current = random()"));
    // With the first page in the log, even a file of format 1 is read as one that has marks.
    LE_TRY(database_.Script(touch_header_));
  }
  if (awaited != is_awaited_) LE_TRY(database_.Execute("UPDATE log SET awaited = ?", awaited));
  LE_TRY(database_.Execute("COMMIT"));
  is_awaited_ = awaited;
  begins_anew_ = false;
  return {};
}

Result<> WriteAheadLog::CommitMarksAlone(bool awaited) {
  LE_TRY(database_.Execute("BEGIN IMMEDIATE"));
  Result<> committed = CommitWithMarks(awaited);
  if (!committed) database_.RollBack();
  return committed;
}

// Syncing a file that has grown takes over twice as long, so the log grows in large steps. Zeros
// after the last frame mean nothing to SQLite, and failing to write them costs only speed.
void WriteAheadLog::Pad() {
  constexpr sqlite3_int64 kFrameBytes = 24 + kPageBytes;
  static constexpr std::array<char, kPageBytes> kZeros{};
  if (padded_to_ >= (frames_ + 8) * kFrameBytes) return;
  sqlite3_file* log = OpenedFile(database_, SQLITE_FCNTL_JOURNAL_POINTER);
  if (log == nullptr || log->pMethods->xFileSize(log, &padded_to_) != SQLITE_OK) return;
  for (; padded_to_ < (frames_ + 128) * kFrameBytes; padded_to_ += kPageBytes) {
    if (log->pMethods->xWrite(log, kZeros.data(), kPageBytes, padded_to_) != SQLITE_OK) return;
  }
}

std::string WriteAheadLog::ReadMarksPage() const {
  return ReadOpened(database_, SQLITE_FCNTL_FILE_POINTER, marks_offset_, kPageBytes);
}

bool WriteAheadLog::HasIntactFiles() const {
  return ReadMarksPage() == marks_page_ &&
         ReadOpened(database_, SQLITE_FCNTL_JOURNAL_POINTER, 0, 1)[0] == kFirstByteOfLog;
}

Result<> WriteAheadLog::CheckFiles() const {
  const std::string& name = database_.name();
  if (database_.HasMoved()) {
    return Fail(ErrorCode::kUnavailable, "{} has been removed or renamed", name);
  }
  if (InodeOf(log_path_) != log_inode_) {
    return Fail(ErrorCode::kUnavailable, "{}-wal has been removed or renamed", name);
  }
  if (HasIntactFiles()) return {};
  return Fail(ErrorCode::kUnavailable, "another program has written to {} or its -wal", name);
}

}  // namespace layoutenv::store::sqlite
