#include "common/store/sqlite/reader.h"

#include <unistd.h>

#include <algorithm>

#include "common/codec/json.h"
#include "common/core/hash.h"

namespace layoutenv::store::sqlite {
namespace {

// SQLite's pages in memory, shared out among the readers of a store's shards.
constexpr int kCacheKilobytes = 32 << 10;
constexpr int kMostCacheKilobytes = 8 << 10;

Result<Ending> ToEnding(const Database& database, std::uint8_t stored) {
  if (stored >= Names(Ending{}).size()) return database.Damaged("a bad value of ending");
  return static_cast<Ending>(stored);
}

}  // namespace

Result<std::unique_ptr<ShardReader>> Reader::Open(const fs::path& path, const Identity& identity,
                                                  Migrations migrations) {
  const fs::path log = path.string() + "-wal";
  Result<Database> database = OpenShard(path, Database::Access::kRead, identity, migrations);
  // Reading a database with a log needs files beside it, which a read-only folder cannot take.
  const bool read_only_folder = !database && database.error().code == ErrorCode::kUnavailable &&
                                access(path.parent_path().c_str(), W_OK) != 0;
  if (read_only_folder && !fs::exists(log)) {
    database = LE_TRY(OpenShard(path, Database::Access::kImmutable, identity, migrations));
  }
  if (!database && !read_only_folder) return Failure(database.error());
  if (database && LE_TRY(ReadVersion(*database, migrations)) == std::ssize(migrations)) {
    const int cache = std::min(kCacheKilobytes / identity.shards, kMostCacheKilobytes);
    LE_TRY(database->Script(fmt::format("PRAGMA cache_size = -{}", cache)));
    return std::make_unique<Reader>(std::move(*database), identity.number);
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
  return std::make_unique<Reader>(std::move(migrated), identity.number, std::move(folder));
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
  std::int64_t back = 0;
  const auto keep = [&](Row& row) -> Result<> {
    const int later = steps.empty() ? 0 : steps.back().number;
    Step& step = steps.emplace_back();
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
    return {};
  };
  const Database::Reading reading = LE_TRY(database_.BeginReading());
  for (std::int64_t key = head.last; key != 0; key = back == 0 ? 0 : key - back) {
    const std::size_t before = steps.size();
    LE_TRY(database_.Query(R"(
        SELECT back, step, action, ending, reward, raw_reward, quality, overlap, boundary,
               occlusion, alignment, spacing, plausibility, note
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
  if (bytes && ContentHash(*bytes) == hash) return std::move(*bytes);
  return database_.Damaged(fmt::format("media {} is {}", Hex(hash), bytes ? "altered" : "missing"));
}

Result<Summary> Reader::Summarise(const Head& head) {
  std::optional<Summary> summary;
  const auto keep = [&](Row& row) -> Result<> {
    Summary& s = summary.emplace(Summary{.shard = shard_, .head = head});
    std::uint8_t ending = 0;
    row.Read(s.episode_id, s.created_at, s.run, s.agent, s.task, s.rules, s.mode, s.dataset,
             s.split, s.seed, s.parent, s.threshold, s.initial_quality, s.final_quality, s.steps,
             ending);
    s.ending = LE_TRY(ToEnding(database_, ending));
    return {};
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
