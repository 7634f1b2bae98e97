// Appends to the table of steps, many rows to a statement, which takes a quarter less time a row.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

#include "common/store/episode.h"
#include "common/store/sqlite/database.h"

namespace layoutenv::store::sqlite {

// Rows may wait here until Flush. Call Push and Flush within a transaction. After a failure, every
// later Flush fails too, so a transaction that lacks rows is never committed.
class StepQueue {
 public:
  // The database must outlive the queue.
  explicit StepQueue(Database& database) : database_(database) {}

  // The next row gets the key after this one, which may be beyond the table's largest.
  void ContinueAfter(std::int64_t last_key) {
    last_key_ = last_key;
    table_ends_at_last_key_ = false;
  }

  // Advances the head.
  Result<> Push(Head& head, const Step& step);
  Result<> Flush();

  // Counting the rows that wait.
  std::int64_t last_key() const { return last_key_; }

 private:
  using Columns =
      std::tuple<std::int64_t, int, std::int64_t, std::variant<std::int64_t, std::string>, int,
                 double, double, double, double, double, double, double, double, double,
                 std::optional<std::string>>;

  Result<> Insert();

  Database& database_;
  std::int64_t last_key_ = 0;
  bool table_ends_at_last_key_ = false;
  std::vector<Columns> rows_;
  Result<> health_;
};

}  // namespace layoutenv::store::sqlite
