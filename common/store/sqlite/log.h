// Manages a shard's write-ahead log, which holds its latest commits.
//
// SQLite applies whatever log lies beside a file, and does not notice a missing one. So the table
// `log` ties the two together. The first commit of each log draws a random mark and notes the
// previous one, and a log belongs to a file only if the file by itself has one of those two. The
// last commit before a checkpoint sets `awaited` and the next one clears it, so a file that has it
// set but has no log has lost commits.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "common/store/sqlite/database.h"
#include "common/store/store.h"

namespace layoutenv::store::sqlite {

// A busy shard's log takes about this much at most: 4 MB, and the commit that went past that.
inline constexpr std::int64_t kLogBytes = std::int64_t{7} << 20U;

// Fails if the log beside the file is another file's, which would ruin it. Changes nothing.
Result<> CheckLogBelongs(Database& database);
// Fails if the file's latest commits went to a log that is not there.
Result<> CheckLogIsPresent(Database& database);

// Commits and checkpoints for the shard's writer, which owns it and calls it from one thread at a
// time. The database must outlive it.
class WriteAheadLog {
 public:
  // Needs a migrated shard in WAL mode. All that the last writer committed is then on the disk.
  static Result<std::unique_ptr<WriteAheadLog>> Start(Database& database, Durability durability);
  WriteAheadLog(const WriteAheadLog&) = delete;
  WriteAheadLog& operator=(const WriteAheadLog&) = delete;
  // Moves the commits into the file, even from a log that has been removed, so that the file is
  // complete by itself. If a reader blocks that for long, they stay in the log, which is written
  // again if it was removed.
  ~WriteAheadLog();  // NOLINT(bugprone-exception-escape)

  // Commits the open transaction, and succeeds only if the next process to open the shard would
  // find it. After a failure it may be there all the same.
  Result<> Commit();
  // Moves the commits into the file, as far as readers allow. The log's space is then used again.
  Result<> Checkpoint();
  // Checkpoints, and returns the log's space to the file system.
  Result<> Shrink();
  // Call it often, between transactions. It fails once one of the shard's files has been removed
  // or overwritten, while closing can still save what the log holds.
  Result<> Watch();

 private:
  WriteAheadLog(Database& database, Durability durability);

  Result<> CommitWithMarks(bool awaited);
  Result<> CommitMarksAlone(bool awaited);
  Result<> PutBack() const;
  Result<> LimitFile(std::int64_t bytes);
  std::int64_t FileSize() const;
  void Pad();
  // Reads the page of the table `log` from the main file, where only a checkpoint changes it.
  std::string ReadMarksPage() const;
  // Whether SQLite's open files still hold what was written to them.
  bool HasIntactFiles() const;
  Result<> CheckFiles() const;

  Database& database_;
  const Durability durability_;
  const std::string log_path_;
  const std::string index_path_;  // The -shm file.
  std::uint64_t log_inode_ = 0;
  std::uint64_t index_inode_ = 0;
  std::string touch_header_;  // This SQL rewrites the file's first page.
  std::int64_t marks_offset_ = 0;
  std::string marks_page_;
  int frames_ = 0;
  int checkpoint_at_ = 0;  // A number of frames.
  sqlite3_int64 padded_to_ = 0;
  bool is_awaited_ = false;   // This is `awaited` as of the latest commit.
  bool begins_anew_ = false;  // The file has all commits, so the next one draws a new mark.
};

}  // namespace layoutenv::store::sqlite
