// Deletes the steps that retention has left loose.
//
// The steps of episodes that were played side by side share their pages. Deleting them with their
// episodes, a few episodes at a time, would write each page again and again. So a sweep follows the
// deleted episodes at a distance, where whole pages can go at once.
#pragma once

#include <cstdint>
#include <unordered_map>

#include "common/store/sqlite/database.h"

namespace layoutenv::store::sqlite {

// It keeps its place in memory alone, and leaves transactions to its caller. The database must
// outlive it.
class StepSweeper {
 public:
  explicit StepSweeper(Database& database);
  StepSweeper(const StepSweeper&) = delete;
  StepSweeper& operator=(const StepSweeper&) = delete;

  // Call it ten times a second with the key of the shard's last step. The faster that rises, the
  // further behind the sweep stays.
  void NotePace(std::int64_t last_step);
  // Gives up the distance, for when nothing else can free any space.
  void CloseUp() { recent_steps_ = 0; }
  // Call it if a sweep's transaction has failed.
  void StartOver() { position_ = rows_left_ = 0; }

  // Whether enough steps are loose, and far enough behind, to be worth a transaction.
  Result<bool> IsDue();
  // Goes a bounded number of rows further, if it is due.
  Result<> Sweep();

 private:
  bool IsGone(std::int64_t episode);

  Database& database_;
  std::int64_t last_step_ = INT64_MAX;
  double recent_steps_ = 0;  // About those of the last ten seconds.
  std::int64_t position_ = 0;
  std::int64_t goal_ = 0;
  // Since the sweep last began at the first row: the rows that it has had to leave, and what the
  // count of deleted steps was then.
  std::int64_t rows_left_ = 0;
  std::int64_t deleted_at_start_ = 0;
  std::unordered_map<std::int64_t, bool> is_gone_;  // By episode, within one Sweep.
};

}  // namespace layoutenv::store::sqlite
