#include "tools/bench/bare_store.h"

#include "common/core/files.h"
#include "common/core/interruption.h"
#include "common/store/sqlite/database.h"

namespace layoutenv::bench {

Result<Figures> MeasureAppends(const std::filesystem::path& parent, store::Durability durability,
                               int rows_per_commit, Seconds duration, std::int64_t most_bytes) {
  using store::sqlite::Database;
  const TemporaryFolder folder = LE_TRY(TemporaryFolder::Create(parent));
  Database database = LE_TRY(Database::Open(folder.path() / "bare", Database::Access::kCreate));
  // The ballast grows the log to its full size, as syncing a growing file is slower.
  LE_TRY(database.Script(fmt::format(R"(
      PRAGMA journal_mode = WAL;
      PRAGMA synchronous = {};
      CREATE TABLE steps (key INTEGER PRIMARY KEY, episode, step, action, reward, raw_reward,
                          quality, m0, m1, m2, m3, m4, m5);
      CREATE TABLE ballast AS SELECT zeroblob(4500000))",
                                     Name(durability))));
  Stopwatch stopwatch(duration);
  Clock::time_point began;
  std::int64_t row = 0;
  const std::int64_t most_rows = most_bytes / 100;
  do {
    LE_TRY(CheckNotInterrupted());
    began = Clock::now();
    LE_TRY(database.Execute("BEGIN IMMEDIATE"));
    for (int i = 0; i < rows_per_commit; ++i, ++row) {
      const double x = 0.1 + static_cast<double>(row);
      const auto key = row < most_rows ? std::nullopt : std::optional(1 + row % most_rows);
      LE_TRY(database.Execute("REPLACE INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                              key, row / 100, row % 100, i, x, x, x, x, x, 0, x, x, x));
    }
    LE_TRY(database.Execute("COMMIT"));
  } while (stopwatch.Count(began, rows_per_commit));
  return stopwatch.Read();
}

}  // namespace layoutenv::bench
