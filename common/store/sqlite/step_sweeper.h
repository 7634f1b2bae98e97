// Deletes "loose" steps, which are those of episodes that retention has already deleted.
//
// The steps of episodes that were played at the same time share pages. Deleting them with their
// episodes, a few episodes at a time, would write each page again and again. So a sweep goes
// through the table some way behind the deleted episodes, where whole pages can be freed at once.
#pragma once

#include <cstdint>
#include <unordered_map>

#include "common/store/sqlite/database.h"

namespace layoutenv::store::sqlite {

// It keeps its position only in memory, and leaves transactions to its caller. The database must
// outlive it, and only one thread at a time may use the two.
class StepSweeper {
 public:
  explicit StepSweeper(Database& database);
  StepSweeper(const StepSweeper&) = delete;
  StepSweeper& operator=(const StepSweeper&) = delete;

  // Call it ten times a second with the key of the shard's last step. The faster that rises, the
  // further behind the sweep stays.
  void NotePace(std::int64_t last_step);
  // Lets the sweep catch up with the deleted episodes. Call it when nothing else can free space.
  void CloseUp() { recent_steps_ = 0; }
  // Call it if a sweep's transaction has failed.
  void StartOver() { position_ = rows_left_ = 0; }

  // Whether enough steps are loose, and far enough behind, to be worth a transaction.
  Result<bool> IsDue();
  // Sweeps a bounded number of further rows, if a sweep is due.
  Result<> Sweep();

 private:
  bool IsGone(std::int64_t episode);

  Database& database_;
  std::int64_t last_step_ = INT64_MAX;
  double recent_steps_ = 0;  // Estimates the steps of the last ten seconds.
  std::int64_t position_ = 0;
  std::int64_t goal_ = 0;
  // These count the rows that the sweep has kept since it last began at the first row, and the
  // steps that had been deleted at that time.
  std::int64_t rows_left_ = 0;
  std::int64_t deleted_at_start_ = 0;
  std::unordered_map<std::int64_t, bool> is_gone_;  // By episode, within one Sweep.
};

}  // namespace layoutenv::store::sqlite
