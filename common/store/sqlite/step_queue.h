// Keeps a group's steps until its commit, which a worker runs beside the thread that plays. It then
// inserts them many rows to a statement, which takes a quarter less time per row.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "common/store/episode.h"
#include "common/store/sqlite/database.h"

namespace layoutenv::store::sqlite {

// Rows may wait here until Flush. Call Push and Flush within a transaction. After a failure, every
// later Flush fails too, so a transaction that lacks rows is never committed.
class StepQueue {
 public:
  // The database must outlive the queue, and only one thread at a time may use the two.
  explicit StepQueue(Database& database) : database_(database) {}

  // The next row gets the key after this one, which may be beyond the table's largest.
  void ContinueAfter(std::int64_t last_key) {
    last_key_ = last_key;
    table_ends_at_last_key_ = false;
  }

  // Advances the head.
  Result<> Push(Head& head, const StepRecord& step);
  Result<> Flush();

  // Returns the key of the last step, even if that is still waiting here.
  std::int64_t last_key() const { return last_key_; }

 private:
  using Columns =
      std::tuple<std::int64_t, int, std::int64_t, StoredAction, int, double, double, double, double,
                 double, double, double, double, double, std::optional<std::string>>;

  Result<> Insert();

  Database& database_;
  std::int64_t last_key_ = 0;
  bool table_ends_at_last_key_ = false;
  std::vector<Columns> rows_;
  std::size_t bytes_ = 0;  // Of the rows.
  Result<> health_;
};

}  // namespace layoutenv::store::sqlite
