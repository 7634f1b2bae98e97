#include "common/store/sqlite/writer.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <unordered_map>

#include "common/store/sqlite/reader.h"
#include "common/store/sqlite/step_queue.h"

namespace layoutenv::store::sqlite {
namespace {

// What a row of heads says of an episode's last step.
struct Tip {
  std::int64_t last = 0;
  int ending = 0;
  double quality = 0;
};

// The last steps of the episodes that have moved since the checkpoint. A step only appends to a
// list: to look its episode up there and then would miss the CPU's cache.
class RecentTips {
 public:
  void Note(std::int64_t episode, const Tip& tip) { unsorted_.emplace_back(episode, tip); }

  std::unordered_map<std::int64_t, Tip>& ByEpisode() {
    for (const auto& [episode, tip] : unsorted_) by_episode_[episode] = tip;
    unsorted_.clear();
    return by_episode_;
  }

 private:
  std::vector<std::pair<std::int64_t, Tip>> unsorted_;
  std::unordered_map<std::int64_t, Tip> by_episode_;
};

// A reader that sees the steps that wait to be inserted. It knows the heads after the checkpoint,
// and so need not scan for them.
class OwnReader final : public Reader {
 public:
  using Reader::database;

  OwnReader(Database opened, int shard, std::int64_t last_step)
      : Reader(std::move(opened), shard), steps(database(), last_step) {}

  Result<std::optional<Head>> Find(std::string_view episode_id) override {
    const auto key = LE_TRY(
        database().Select<std::int64_t>("SELECT key FROM episodes WHERE id = ?", episode_id));
    if (!key) return std::nullopt;
    const auto& tips = recent.ByEpisode();
    if (const auto tip = tips.find(*key); tip != tips.end()) return Head{*key, tip->second.last};
    const auto last =
        LE_TRY(database().Select<std::int64_t>("SELECT last FROM heads WHERE episode = ?", *key));
    return Head{*key, last.value_or(0)};
  }

  Result<std::vector<Step>> ReadSteps(const Head& head) override {
    LE_TRY(steps.Flush());
    return Reader::ReadSteps(head);
  }

  StepQueue steps;
  RecentTips recent;
};

class Writer final : public ShardWriter {
 public:
  static Result<std::unique_ptr<Writer>> Open(Descriptor lock, Database database, int shard) {
    const auto last_step = LE_TRY(database.Select<std::int64_t>("SELECT max(key) FROM steps"));
    auto writer = std::make_unique<Writer>(std::move(lock), std::move(database), shard,
                                           last_step.value_or(0));
    LE_TRY(writer->Recover());
    return writer;
  }

  Writer(Descriptor lock, Database database, int shard, std::int64_t last_step)
      : lock_(std::move(lock)), reader_(std::move(database), shard, last_step) {}
  Writer(const Writer&) = delete;
  Writer& operator=(const Writer&) = delete;
  // So that the file of a shard that nobody writes is whole by itself.
  ~Writer() override {  // NOLINT(bugprone-exception-escape)
    if (!db().HasMoved()) db().EmptyLog();
  }

  Result<> Recover() {
    checkpoint_ = LE_TRY(db().Select<std::int64_t>("SELECT last FROM checkpoint")).value_or(0);
    last_headed_ = LE_TRY(db().Select<std::int64_t>("SELECT max(episode) FROM heads")).value_or(0);
    last_episode_ = LE_TRY(db().Select<std::int64_t>("SELECT max(key) FROM episodes")).value_or(0);
    LE_TRY(CheckPositions());
    const auto keep = [this](Row& row) {
      std::int64_t episode = 0;
      Tip tip;
      row.Read(episode, tip.last, tip.ending, tip.quality);
      reader_.recent.Note(episode, tip);
      return Result<>();
    };
    return db().Query("SELECT episode, key, ending, quality FROM steps WHERE key > ? ORDER BY key",
                      keep, checkpoint_);
  }

  ShardReader& reader() override { return reader_; }

  Result<Head> AddEpisode(const Episode& e) override {
    LE_TRY(Begin());
    const std::int64_t rules = LE_TRY(KeyOf(e.rules));
    const std::string setup = PackSetup(e.setup);
    LE_TRY(db().Execute(R"(
        INSERT OR FAIL INTO episodes (id, created_at, run, agent, task, threshold, rules, mode,
          dataset, split, seed, noise, noise_kind, max_steps, parent, fork_step, initial_quality,
          request_hash, checksum, setup)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))",
                        e.id, e.created_at, e.run, e.agent, e.task, e.threshold, rules, e.mode,
                        e.dataset, e.split, e.seed, e.noise.scale, e.noise.kind, e.max_steps,
                        e.parent, e.fork_step, e.initial_quality, e.request_hash,
                        Checksum(e, setup), Blob{setup}));
    last_episode_ = db().last_key();
    return Head{last_episode_, 0};
  }

  Result<> AddStep(Head& head, const Step& step) override {
    LE_TRY(Begin());
    LE_TRY(reader_.steps.Push(head, step));
    reader_.recent.Note(head.episode,
                        {head.last, static_cast<int>(step.ending), step.score.quality});
    return {};
  }

  Result<> AddMedia(const MediaHash& hash, std::string_view bytes) override {
    if (LE_TRY(db().Select<int>("SELECT 1 FROM media WHERE hash = ?", Blob{hash}))) return {};
    LE_TRY(Begin());
    return db().Execute("INSERT INTO media VALUES (?, ?)", Blob{hash}, Blob{bytes});
  }

  Result<> Commit() override {
    if (!std::exchange(writing_, false)) return {};
    LE_TRY(db().CheckInTransaction());
    LE_TRY(reader_.steps.Flush());
    if (db().HasMoved()) {
      return Fail(ErrorCode::kUnavailable, "{} has been removed or renamed", db().name());
    }
    if (reader_.steps.last_key() - checkpoint_ >= kCheckpointSteps ||
        last_episode_ - last_headed_ >= kCheckpointEpisodes) {
      LE_TRY(Checkpoint());
    }
    return db().Execute("COMMIT");
  }

 private:
  Database& db() { return reader_.database(); }

  // Steps that were added before the checkpoint would be seen by no reader, and the next checkpoint
  // counts through every key of an episode that has no head yet.
  Result<> CheckPositions() {
    constexpr std::int64_t kLargestKey = INT64_MAX / 2;
    const auto last = LE_TRY(db().Select<std::int64_t>("SELECT max(key) FROM steps")).value_or(0);
    if (checkpoint_ < 0 || checkpoint_ > last || last > kLargestKey) {
      return db().Damaged("its checkpoint and its steps disagree");
    }
    if (last_headed_ < 0 || last_headed_ > last_episode_ || last_episode_ > kLargestKey ||
        last_episode_ - last_headed_ > 1024 * kCheckpointEpisodes) {
      return db().Damaged("its heads and its episodes disagree");
    }
    return {};
  }

  Result<> Begin() {
    return std::exchange(writing_, true) ? db().CheckInTransaction()
                                         : db().Execute("BEGIN IMMEDIATE");
  }

  Result<> Checkpoint() {
    const std::int64_t first_new = last_headed_ + 1;
    auto& tips = reader_.recent.ByEpisode();
    while (last_headed_ < last_episode_) tips.try_emplace(++last_headed_);
    std::vector<std::pair<std::int64_t, Tip>> heads(tips.begin(), tips.end());
    std::ranges::sort(heads, {}, [](const auto& head) { return head.first; });
    for (const auto& [episode, tip] : heads) {
      const char* const sql =
          episode < first_new
              ? "UPDATE OR FAIL heads SET last = ?2, ending = ?3, quality = ?4 WHERE episode = ?1"
              : R"(INSERT OR FAIL INTO heads
                   SELECT key, run, agent, task, rules, created_at, threshold, initial_quality,
                          ?2, ?3, CASE ?2 WHEN 0 THEN initial_quality ELSE ?4 END
                   FROM episodes WHERE key = ?1)";
      LE_TRY(db().Execute(sql, episode, tip.last, tip.ending, tip.quality));
    }
    tips.clear();
    checkpoint_ = reader_.steps.last_key();
    return db().Execute("UPDATE checkpoint SET last = ?", checkpoint_);
  }

  Result<std::int64_t> KeyOf(const Rules& rules) {
    const auto& w = rules.weights.values;
    const auto known = LE_TRY(db().Select<std::int64_t>(R"(
        SELECT key FROM rules
        WHERE (name, overlap, boundary, occlusion, alignment, spacing, plausibility, terminal_bonus)
            = (?, ?, ?, ?, ?, ?, ?, ?))",
                                                        rules.ruleset->name, w[0], w[1], w[2], w[3],
                                                        w[4], w[5], rules.terminal_bonus));
    if (known) return *known;
    LE_TRY(db().Execute("INSERT INTO rules VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
                        rules.ruleset->name, w[0], w[1], w[2], w[3], w[4], w[5],
                        rules.terminal_bonus));
    return db().last_key();
  }

  Descriptor lock_;
  OwnReader reader_;
  bool writing_ = false;
  std::int64_t checkpoint_ = 0;
  std::int64_t last_episode_ = 0;
  std::int64_t last_headed_ = 0;  // The last episode with a row in heads.
};

Result<> FillShard(const fs::path& path, const Identity& identity,
                   const std::function<Result<>(ShardWriter&)>& fill) {
  Database database = LE_TRY(Database::Open(path, Database::Access::kCreate));
  LE_TRY(database.Script("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF"));
  LE_TRY(Migrate(database, CurrentMigrations()));
  LE_TRY(WriteIdentity(database, identity));
  const auto writer = LE_TRY(Writer::Open(Descriptor(), std::move(database), identity.number));
  LE_TRY(fill(*writer));
  return writer->Commit();
}

// SQLite would only call the database read-only. Another user's reader leaves such files behind.
Result<> CheckLogIsWritable(const fs::path& path) {
  for (const std::string& file : {path.string() + "-wal", path.string() + "-shm"}) {
    if (faccessat(AT_FDCWD, file.c_str(), W_OK, AT_EACCESS) == 0 || errno != EACCES) continue;
    return Fail(ErrorCode::kUnavailable,
                "cannot write {}: {}; give the shard's -wal and -shm files to the fleet's user",
                Printable(file), SystemMessage(EACCES));
  }
  return {};
}

Result<> SyncFile(const fs::path& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file && fsync(file.get()) == 0) return {};
  return Fail(ErrorCode::kUnavailable, "cannot write {}: {}", Printable(path.string()),
              SystemMessage(errno));
}

}  // namespace

Result<std::unique_ptr<ShardWriter>> OpenWriter(const std::filesystem::path& path,
                                                const Identity& identity, Descriptor lock,
                                                Durability durability, Migrations migrations) {
  LE_TRY(CheckLogIsWritable(path));
  Database database = LE_TRY(OpenShard(path, Database::Access::kWrite, identity, migrations));
  LE_TRY(database.Script(fmt::format(
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = {}; PRAGMA journal_size_limit = {}",
      Name(durability), 16 << 20)));
  LE_TRY(Migrate(database, migrations));
  // The last writer may have died between writing a commit and syncing it. This one will answer
  // retries from that commit, so it must reach the disk first, which a checkpoint sees to.
  LE_TRY(database.Execute("PRAGMA wal_checkpoint(PASSIVE)"));
  if (durability == Durability::kFull) database.GrowLogAhead();
  return Writer::Open(std::move(lock), std::move(database), identity.number);
}

Result<> WriteShard(const fs::path& path, const Identity& identity,
                    const std::function<Result<>(ShardWriter&)>& fill) {
  std::error_code ignored;
  fs::remove(path, ignored);
  Result<> written = FillShard(path, identity, fill).and_then([&] { return SyncFile(path); });
  if (!written) fs::remove(path, ignored);
  return written;
}

}  // namespace layoutenv::store::sqlite
