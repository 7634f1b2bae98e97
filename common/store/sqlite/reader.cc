#include "common/store/sqlite/reader.h"

#include <unistd.h>

#include <algorithm>

#include "common/codec/json.h"
#include "common/core/hash.h"

namespace layoutenv::store::sqlite {
namespace {

Result<Database> OpenChecked(const fs::path& path, Database::Access access, Migrations migrations) {
  Database database = LE_TRY(Database::Open(path, access));
  LE_TRY(ReadVersion(database, migrations));
  return database;
}

Result<Ending> ToEnding(const Database& database, std::uint8_t stored) {
  if (stored >= Names(Ending{}).size()) return database.Damaged("a bad value of ending");
  return static_cast<Ending>(stored);
}

}  // namespace

Result<std::unique_ptr<ShardReader>> Reader::Open(const fs::path& path, int shard,
                                                  Migrations migrations) {
  const fs::path log = path.string() + "-wal";
  Result<Database> database = OpenChecked(path, Database::Access::kRead, migrations);
  // Reading a database with a log needs files beside it, which a read-only folder cannot take.
  const bool read_only_folder = !database && database.error().code == ErrorCode::kUnavailable &&
                                access(path.parent_path().c_str(), W_OK) != 0;
  if (read_only_folder && !fs::exists(log)) {
    database = LE_TRY(OpenChecked(path, Database::Access::kImmutable, migrations));
  }
  if (!database && !read_only_folder) return Failure(database.error());
  if (database && LE_TRY(ReadVersion(*database, migrations)) == std::ssize(migrations)) {
    return std::make_unique<Reader>(std::move(*database), shard);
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
  Database migrated = LE_TRY(Database::Open(copy, Database::Access::kWrite));
  LE_TRY(Migrate(migrated, migrations));
  return std::make_unique<Reader>(std::move(migrated), shard, std::move(folder));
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
    Episode& e = episode.emplace();
    std::int64_t checksum = 0;
    std::string_view setup;
    std::string_view ruleset;
    row.Read(e.id, e.created_at, e.run, e.agent, e.task, e.threshold, e.mode, e.dataset, e.split,
             e.seed, e.noise.scale, e.noise.kind, e.max_steps, e.parent, e.fork_step,
             e.initial_quality, e.request_hash, checksum, setup, ruleset, e.rules.terminal_bonus);
    for (double& weight : e.rules.weights.values) row.Read(weight);
    const Result<const Ruleset*> known = FindRuleset(ruleset);
    if (!known) {
      return Fail(ErrorCode::kInternal, "episode {} has the rules {}, which need a newer LayoutEnv",
                  Quote(e.id), Quote(ruleset));
    }
    e.rules.ruleset = *known;
    Result<Setup> unpacked = UnpackSetup(setup);
    if (Checksum(e, setup) != checksum || !unpacked || e.max_steps < 1) {
      return database_.Damaged(fmt::format("episode {} does not match its checksum", Quote(e.id)));
    }
    e.setup = std::move(*unpacked);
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

Result<std::vector<Step>> Reader::ReadSteps(const Head& head) {
  std::vector<Step> steps;
  bool reached_first = head.last == 0;
  const auto keep = [&](Row& row) -> Result<> {
    const int later = steps.empty() ? 0 : steps.back().number;
    Step& step = steps.emplace_back();
    std::int64_t back = 0;
    std::variant<std::int64_t, std::string> action;
    std::uint8_t ending = 0;
    row.Read(back, step.number, action, ending, step.reward, step.raw_reward, step.score.quality);
    for (double& value : step.score.metrics.values) row.Read(value);
    row.Read(step.note);
    step.ending = LE_TRY(ToEnding(database_, ending));
    const auto* flat_index = std::get_if<std::int64_t>(&action);
    Result<Action> sent = flat_index != nullptr
                              ? Action::FromFlat(*flat_index)
                              : codec::FromJson<Action>(std::get<std::string>(action));
    if (!sent) return database_.Damaged("a bad value of action");
    step.action = std::move(*sent);
    if (later != 0 && step.number != later - 1) {
      return database_.Damaged(fmt::format("step {} comes after step {}", later, step.number));
    }
    reached_first = step.number == 1 && back == 0;
    return {};
  };
  LE_TRY(database_.Query(R"(
      WITH RECURSIVE chain AS (
        SELECT * FROM steps WHERE key = ?1 AND episode = ?2
        UNION ALL
        SELECT steps.* FROM chain JOIN steps ON steps.key = chain.key - chain.back
        WHERE chain.back > 0 AND steps.episode = ?2)
      SELECT back, step, action, ending, reward, raw_reward, quality, overlap, boundary, occlusion,
             alignment, spacing, plausibility, note
      FROM chain)",
                         keep, head.last, head.episode));
  if (!reached_first) return database_.Damaged("an episode's chain of steps is broken");
  std::ranges::reverse(steps);
  return steps;
}

Result<std::string> Reader::ReadMedia(const MediaHash& hash) {
  std::optional<std::string> bytes =
      LE_TRY(database_.Select<std::string>("SELECT bytes FROM media WHERE hash = ?", Blob{hash}));
  if (bytes && ContentHash(*bytes) == hash) return std::move(*bytes);
  return database_.Damaged(fmt::format("media {} is {}", Hex(hash), bytes ? "altered" : "missing"));
}

Result<std::vector<Summary>> Reader::List(const Filter& filter, std::int64_t after, int limit) {
  std::vector<Summary> summaries;
  const auto keep = [&](Row& row) -> Result<> {
    Summary& s = summaries.emplace_back();
    std::uint8_t ending = 0;
    row.Read(s.head.episode, s.head.last, s.episode_id, s.created_at, s.run, s.agent, s.task,
             s.rules, s.mode, s.dataset, s.split, s.seed, s.parent, s.threshold, s.initial_quality,
             s.final_quality, s.steps, ending);
    s.ending = LE_TRY(ToEnding(database_, ending));
    s.shard = shard_;
    return {};
  };
  LE_TRY(database_.Query(R"(
      SELECT key, last, id, created_at, run, agent, task, rules, mode, dataset, split, seed, parent,
             threshold, initial_quality, final_quality, steps, ending
      FROM outcomes
      WHERE key > iif(?11, 0, ?1) AND key < iif(?11 AND ?1, ?1, 1e19)
        AND (?9 IS NULL OR created_at >= ?9) AND (?10 IS NULL OR created_at < ?10)
        AND (?3 IS NULL OR run = ?3) AND (?4 IS NULL OR agent = ?4)
        AND (?5 IS NULL OR task = ?5) AND (?6 IS NULL OR rules = ?6)
        AND (?7 IS NULL OR (ending != 0) = ?7)
        AND (?8 IS NULL OR (final_quality - initial_quality >= threshold) = ?8)
      ORDER BY iif(?11, -key, key) LIMIT ?2)",
                         keep, after, limit, filter.run, filter.agent, filter.task, filter.rules,
                         filter.done, filter.success, filter.since, filter.until,
                         filter.newest_first));
  return summaries;
}

Result<std::int64_t> Reader::CountEpisodes() {
  return LE_TRY(database_.Select<std::int64_t>("SELECT count(*) FROM episodes")).value_or(0);
}

Result<> Reader::Check() {
  const auto verdict = LE_TRY(database_.Select<std::string>("PRAGMA integrity_check(1)"));
  if (verdict != "ok") return database_.Damaged(verdict.value_or(""));
  // One statement, so that both counts see the same commit.
  const auto strays = LE_TRY(database_.Select<std::int64_t>(
      "SELECT (SELECT count(*) FROM steps) - (SELECT coalesce(sum(steps), 0) FROM outcomes)"));
  if (strays != 0) {
    return database_.Damaged(fmt::format("it holds {} steps {} than its episodes have taken",
                                         std::abs(*strays), *strays > 0 ? "more" : "fewer"));
  }
  const auto ahead = LE_TRY(database_.Select<bool>(R"(
      SELECT count(*) != 1 OR max(last) != (SELECT coalesce(max(last), 0) FROM heads)
      FROM checkpoint)"));
  if (ahead != false) return database_.Damaged("its checkpoint and its heads disagree");
  return {};
}

}  // namespace layoutenv::store::sqlite
