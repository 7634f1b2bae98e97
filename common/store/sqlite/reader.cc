#include "common/store/sqlite/reader.h"

#include <unistd.h>

#include <algorithm>

#include "common/store/full_disk.h"
#include "common/store/rows.h"
#include "common/store/sqlite/files.h"
#include "common/store/sqlite/log.h"
#include "common/store/sqlite/reserve.h"

namespace layoutenv::store::sqlite {
namespace {

// SQLite's pages in memory, shared out among the readers of a store's shards.
constexpr int kCacheKilobytes = 32 << 10;
constexpr int kMostCacheKilobytes = 8 << 10;

}  // namespace

Result<std::unique_ptr<ShardReader>> Reader::Open(const fs::path& path, const Identity& identity,
                                                  Migrations migrations) {
  const fs::path log = path.string() + "-wal";
  Result<Database> database = OpenShard(path, Database::Access::kRead, identity, migrations);
  // Reading a database with a log needs files beside it, which take a little room, and which a
  // read-only folder cannot take.
  if (!database && IsDiskFull(database.error())) {
    ReleaseReserve(path.parent_path(), Purpose::kReading);
    database = OpenShard(path, Database::Access::kRead, identity, migrations);
  }
  const bool read_only_folder = !database && database.error().code == ErrorCode::kUnavailable &&
                                access(path.parent_path().c_str(), W_OK) != 0;
  if (read_only_folder && !Exists(log)) {
    database = LE_TRY(OpenShard(path, Database::Access::kImmutable, identity, migrations));
  }
  if (!database && !read_only_folder) return Failure(database.error());
  const Result<> has_log = database ? CheckLogIsPresent(*database) : Result<>();
  const auto read_from = [&](Database source, std::optional<TemporaryFolder> folder) {
    auto reader = std::make_unique<Reader>(std::move(source), identity.number, std::move(folder));
    reader->has_log_ = has_log;
    return reader;
  };
  if (database && IsReadable(LE_TRY(ReadVersion(*database, migrations)), migrations)) {
    const int cache = std::min(kCacheKilobytes / identity.shards, kMostCacheKilobytes);
    LE_TRY(database->Script(fmt::format("PRAGMA cache_size = -{}", cache)));
    return read_from(std::move(*database), {});
  }

  TemporaryFolder folder = LE_TRY(TemporaryFolder::Create());
  const fs::path copy = folder.path() / path.filename();
  if (database) {
    LE_TRY(database->Execute("VACUUM INTO ?", copy.string()));
  } else {
    for (const fs::path& file : {path, log}) {
      std::error_code error;
      const fs::path target = folder.path() / file.filename();
      if (!fs::copy_file(file, target, error)) {
        return Fail(ErrorCode::kUnavailable, "cannot copy {}: {}", Printable(file.string()),
                    error.message());
      }
      fs::permissions(target, fs::perms::owner_write, fs::perm_options::add, error);
    }
  }
  const std::string subject = "a copy of " + Printable(path.string());
  Database migrated =
      LE_TRY_ABOUT(subject, OpenShard(copy, Database::Access::kWrite, identity, migrations));
  LE_TRY_ABOUT(subject, Migrate(migrated, migrations));
  return read_from(std::move(migrated), std::move(folder));
}

Result<std::optional<Head>> Reader::Find(std::string_view episode_id) {
  std::optional<Head> head;
  const auto keep = [&](Row& row) {
    head.emplace();
    row.Read(head->episode, head->last);
    return Result<>();
  };
  LE_TRY(database_.Query(R"(
      SELECT key, coalesce(
          (SELECT max(key) FROM steps WHERE key > (SELECT last FROM checkpoint) AND episode = e.key),
          (SELECT last FROM heads WHERE episode = e.key), 0)
      FROM episodes AS e WHERE id = ?)",
                         keep, episode_id));
  return head;
}

Result<Episode> Reader::ReadEpisode(const Head& head) {
  std::optional<Episode> episode;
  const auto keep = [&](Row& row) -> Result<> {
    episode = LE_TRY(ReadEpisodeColumns(row, database_));
    return {};
  };
  LE_TRY(database_.Query(R"(
      SELECT id, created_at, run, agent, task, threshold, mode, dataset, split, seed, noise,
             noise_kind, max_steps, parent, fork_step, initial_quality, request_hash, checksum,
             setup, name, terminal_bonus, overlap, boundary, occlusion, alignment, spacing,
             plausibility
      FROM episodes JOIN rules ON rules.key = episodes.rules WHERE episodes.key = ?)",
                         keep, head.episode));
  if (!episode) return database_.Damaged("an episode or its rules are missing");
  return std::move(*episode);
}

Result<std::vector<StepRecord>> Reader::ReadSteps(const Head& head) {
  std::vector<StepRecord> steps;
  std::int64_t back = 0;
  const auto keep = [&](Row& row) -> Result<> {
    const int later = steps.empty() ? 0 : steps.back().number;
    row.Read(back);
    const StepRecord& step = steps.emplace_back(LE_TRY(ReadStepColumns(row, database_)));
    if (later != 0 && step.number != later - 1) {
      return database_.Damaged(fmt::format("step {} comes after step {}", later, step.number));
    }
    return {};
  };
  const Database::ReadTransaction reading = LE_TRY(database_.BeginReading());
  for (std::int64_t key = head.last; key != 0; key = back == 0 ? 0 : key - back) {
    const std::size_t before = steps.size();
    LE_TRY(database_.Query(R"(
        SELECT back, step, iif(typeof(action) = 'integer', action, NULL) AS action,
               iif(typeof(action) = 'integer', NULL, action) AS action, ending, reward, raw_reward,
               quality, overlap, boundary, occlusion, alignment, spacing, plausibility, note
        FROM steps WHERE key = ? AND episode = ?)",
                           keep, key, head.episode));
    if (steps.size() == before || back < 0 || back >= key ||
        (back == 0) != (steps.back().number == 1)) {
      return database_.Damaged("an episode's chain of steps is broken");
    }
  }
  std::ranges::reverse(steps);
  return steps;
}

Result<std::string> Reader::ReadMedia(const MediaHash& hash) {
  std::optional<std::string> bytes =
      LE_TRY(database_.Select<std::string>("SELECT bytes FROM media WHERE hash = ?", Blob{hash}));
  return CheckMedia(hash, std::move(bytes), database_);
}

Result<Summary> Reader::Summarise(const Head& head) {
  std::optional<Summary> summary;
  const auto keep = [&](Row& row) {
    return ReadSummaryColumns(row, database_,
                              summary.emplace(Summary{.shard = shard_, .head = head}));
  };
  LE_TRY(database_.Query(R"(
      SELECT id, created_at, run, agent, task, name, mode, dataset, split, seed, parent, threshold,
             initial_quality, coalesce(quality, initial_quality), coalesce(step, 0),
             coalesce(ending, 0)
      FROM episodes JOIN rules ON rules.key = episodes.rules
      LEFT JOIN steps ON steps.key = ?2 AND episode = ?1
      WHERE episodes.key = ?1)",
                         keep, head.episode, head.last));
  if (!summary || (summary->steps == 0) != (head.last == 0)) {
    return database_.Damaged("an episode, its rules or its last step are missing");
  }
  return std::move(*summary);
}

Result<std::int64_t> Reader::CountEpisodes() {
  return LE_TRY(database_.Select<std::int64_t>("SELECT count(*) FROM episodes")).value_or(0);
}

}  // namespace layoutenv::store::sqlite
