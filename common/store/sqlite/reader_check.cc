// The checks of a whole shard. They go by parts, since a writer's log grows for as long as any one
// transaction reads.
#include <chrono>

#include "common/store/rows.h"
#include "common/store/sqlite/files.h"
#include "common/store/sqlite/reader.h"

namespace layoutenv::store::sqlite {
namespace {

constexpr int kEpisodesAtOnce = 2048;
constexpr std::uintmax_t kQuicklyCheckedBytes = 16U << 20U;

bool IsLarge(const fs::path& shard) {
  std::error_code error;
  return fs::file_size(shard, error) > kQuicklyCheckedBytes && !error;
}

bool WasJustWritten(const fs::path& shard) {
  const fs::path log = shard.string() + "-wal";
  std::error_code error;
  if (fs::is_empty(log, error) || error) return false;
  return fs::last_write_time(log, error) >
         fs::file_time_type::clock::now() - std::chrono::minutes(1);
}

}  // namespace

Result<Omissions> Reader::Check() {
  LE_TRY(Result<>(has_log_));
  // SQLite's own check cannot go by parts, so a large shard has it only while nobody writes.
  const fs::path path = database_.path();
  const bool is_busy = IsLarge(path) && WasJustWritten(path) && HasWriter(path);
  if (!is_busy) LE_TRY(CheckStructure());
  LE_TRY(CheckHeads());
  Omissions omissions;
  if (is_busy) {
    omissions.push_back(fmt::format(
        "{} is being written, so SQLite's check of its structure was left out; that needs a "
        "minute without writes, or a stopped fleet",
        database_.name()));
  }
  if (!LE_TRY(CheckStepCount())) {
    omissions.push_back(
        fmt::format("episodes are being deleted from {}, so the count of its steps was left out",
                    database_.name()));
  }
  return omissions;
}

Result<std::optional<std::int64_t>> Reader::CountDeletedSteps() {
  if (LE_TRY(database_.Select<int>("PRAGMA user_version")) < 2) return std::nullopt;
  return database_.Select<std::int64_t>("SELECT steps FROM deleted WHERE episodes > 0");
}

Result<> Reader::CheckStructure() {
  const auto verdict = LE_TRY(database_.Select<std::string>("PRAGMA integrity_check(1)"));
  if (verdict == "ok") return {};
  // The finding follows a line that names the database.
  return database_.Damaged(verdict ? verdict->substr(verdict->rfind('\n') + 1) : "");
}

Result<> Reader::CheckHeads() {
  {
    // The checkpoint's own step may have been deleted.
    const Database::ReadTransaction reading = LE_TRY(database_.BeginReading());
    const auto ahead = LE_TRY(database_.Select<std::int64_t>(R"(
        SELECT max(last) - (SELECT coalesce(max(last), 0) FROM heads)
        FROM checkpoint WHERE (SELECT count(*) FROM checkpoint) = 1)"));
    if (!ahead || *ahead < 0 || (*ahead > 0 && !LE_TRY(CountDeletedSteps()))) {
      return database_.Damaged("its checkpoint and its heads disagree");
    }
  }

  const std::int64_t end =
      LE_TRY(database_.Select<std::int64_t>("SELECT max(episode) FROM heads")).value_or(0);
  for (std::int64_t after = 0; after < end;) {
    std::optional<std::int64_t> reached;
    std::optional<std::string> id;
    const auto keep = [&](Row& row) {
      row.Read(reached, id);
      return Result<>();
    };
    LE_TRY(database_.Query(R"(
        SELECT max(key), min(id) FILTER (WHERE differs) FROM (
          SELECT e.key, e.id,
                 (h.run, h.agent, h.task, h.rules, h.created_at, h.threshold, h.initial_quality,
                  h.ending, h.quality) IS NOT
                 (e.run, e.agent, e.task, e.rules, e.created_at, e.threshold, e.initial_quality,
                  coalesce(s.ending, 0), coalesce(s.quality, e.initial_quality)) AS differs
          FROM episodes AS e
          LEFT JOIN heads AS h ON h.episode = e.key
          LEFT JOIN steps AS s ON s.key = h.last
          WHERE e.key > ? AND e.key <= ? ORDER BY e.key LIMIT ?))",
                           keep, after, end, kEpisodesAtOnce));
    if (id) return database_.Damaged(fmt::format("episode {} and its head disagree", Quote(*id)));
    if (reached <= after) break;
    after = *reached;
  }
  return {};
}

// Steps get the keys from 1 without a gap, so those up to any key are as many as that key, less
// those that have been deleted.
Result<bool> Reader::CheckStepCount() {
  const std::int64_t deleted = LE_TRY(CountDeletedSteps()).value_or(0);
  const std::int64_t end = LE_TRY(database_.Select<std::int64_t>(R"(
      SELECT max(last, (SELECT coalesce(max(key), 0) FROM steps)) FROM checkpoint)"))
                               .value_or(0);
  const std::int64_t last_episode =
      LE_TRY(database_.Select<std::int64_t>("SELECT max(key) FROM episodes")).value_or(0);
  std::int64_t taken = 0;
  for (std::int64_t after = 0; after < last_episode;) {
    const std::vector<Summary> page = LE_TRY(List({}, after, kEpisodesAtOnce));
    if (page.empty()) break;
    for (const Summary& summary : page) {
      taken += summary.steps;
      if (summary.head.last <= end) continue;
      const auto newer = LE_TRY(database_.Select<std::int64_t>(R"(
          WITH RECURSIVE chain AS (
            SELECT key, back FROM steps WHERE key = ?1
            UNION ALL
            SELECT steps.key, steps.back FROM chain JOIN steps ON steps.key = chain.key - chain.back
            WHERE chain.back > 0 AND steps.key > ?2)
          SELECT count(*) FROM chain)",
                                                               summary.head.last, end));
      taken -= newer.value_or(0);
    }
    after = page.back().head.episode;
  }
  if (LE_TRY(CountDeletedSteps()).value_or(0) != deleted) return false;
  LE_TRY(CheckSurplus(end - deleted - taken, database_));
  return true;
}

}  // namespace layoutenv::store::sqlite
