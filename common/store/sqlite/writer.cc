#include "common/store/sqlite/writer.h"

#include <algorithm>
#include <unordered_map>

#include "common/codec/json.h"
#include "common/store/sqlite/reader.h"

namespace layoutenv::store::sqlite {
namespace {

std::variant<std::int64_t, std::string> ToColumn(const Action& action) {
  if (const std::optional<int> flat_index = ExactFlatIndex(action)) return *flat_index;
  return codec::ToJson(action);
}

// A reader that knows the heads after the checkpoint, and so need not scan for them.
class OwnReader final : public Reader {
 public:
  using Reader::database;
  using Reader::Reader;

  Result<std::optional<Head>> Find(std::string_view episode_id) override {
    const auto key = LE_TRY(
        database().Select<std::int64_t>("SELECT key FROM episodes WHERE id = ?", episode_id));
    if (!key) return std::nullopt;
    if (const auto recent = recent_heads.find(*key); recent != recent_heads.end()) {
      return Head{*key, recent->second};
    }
    const auto last =
        LE_TRY(database().Select<std::int64_t>("SELECT last FROM heads WHERE episode = ?", *key));
    return Head{*key, last.value_or(0)};
  }

  std::unordered_map<std::int64_t, std::int64_t> recent_heads;
};

class Writer final : public ShardWriter {
 public:
  Writer(Descriptor lock, Database database, int shard)
      : lock_(std::move(lock)), reader_(std::move(database), shard) {}

  Result<> Recover() {
    checkpoint_ = LE_TRY(db().Select<std::int64_t>("SELECT last FROM checkpoint")).value_or(0);
    last_ = LE_TRY(db().Select<std::int64_t>("SELECT max(key) FROM steps")).value_or(0);
    return db().Query("SELECT episode, last FROM recent_heads", [this](Row& row) {
      Head head;
      row.Read(head.episode, head.last);
      reader_.recent_heads[head.episode] = head.last;
      return Result<>();
    });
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
    return Head{db().last_key(), 0};
  }

  Result<> AddStep(Head& head, const Step& step) override {
    LE_TRY(Begin());
    const std::int64_t back = head.last == 0 ? 0 : last_ + 1 - head.last;
    const auto& m = step.score.metrics.values;
    // SQLite gives a new row the key after the largest, and appends faster when it picks the key.
    LE_TRY(db().Execute(R"(
        INSERT OR FAIL INTO steps (episode, step, back, action, ending, reward, raw_reward, quality,
          overlap, boundary, occlusion, alignment, spacing, plausibility, note)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))",
                        head.episode, step.number, back, ToColumn(step.action),
                        static_cast<int>(step.ending), step.reward, step.raw_reward,
                        step.score.quality, m[0], m[1], m[2], m[3], m[4], m[5], step.note));
    if (db().last_key() != ++last_) return db().Damaged("something else has written to it");
    reader_.recent_heads[head.episode] = head.last = last_;
    return {};
  }

  Result<> AddMedia(const MediaHash& hash, std::string_view bytes) override {
    if (LE_TRY(db().Select<int>("SELECT 1 FROM media WHERE hash = ?", Blob{hash}))) return {};
    LE_TRY(Begin());
    return db().Execute("INSERT INTO media VALUES (?, ?)", Blob{hash}, Blob{bytes});
  }

  Result<> Commit() override {
    if (!std::exchange(writing_, false)) return {};
    LE_TRY(CheckStillWriting());
    if (db().HasMoved()) {
      return Fail(ErrorCode::kUnavailable, "{} has been removed or renamed", db().name());
    }
    if (last_ - checkpoint_ >= kCheckpointSteps) LE_TRY(Checkpoint());
    return db().Execute("COMMIT");
  }

 private:
  Database& db() { return reader_.database(); }

  Result<> Begin() {
    return std::exchange(writing_, true) ? CheckStillWriting() : db().Execute("BEGIN IMMEDIATE");
  }

  // SQLite rolls a transaction back by itself after some errors, even those of a read.
  Result<> CheckStillWriting() {
    if (db().in_transaction()) return {};
    return Fail(ErrorCode::kUnavailable, "{}: the transaction was rolled back", db().name());
  }

  Result<> Checkpoint() {
    std::vector<std::pair<std::int64_t, std::int64_t>> heads(reader_.recent_heads.begin(),
                                                             reader_.recent_heads.end());
    std::ranges::sort(heads);
    for (const auto& [episode, last] : heads) {
      LE_TRY(db().Execute("INSERT OR REPLACE INTO heads VALUES (?, ?)", episode, last));
    }
    reader_.recent_heads.clear();
    checkpoint_ = last_;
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
  std::int64_t last_ = 0;  // The largest key in steps.
};

}  // namespace

Result<std::unique_ptr<ShardWriter>> OpenWriter(const std::filesystem::path& path, int shard,
                                                Descriptor lock, Durability durability,
                                                Migrations migrations) {
  Database database = LE_TRY(Database::Open(path, Database::Access::kWrite));
  if (LE_TRY(ReadVersion(database, migrations)) == 0) return database.Damaged("it is empty");
  LE_TRY(database.Script(fmt::format(
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = {}; PRAGMA journal_size_limit = {}",
      Name(durability), 16 << 20)));
  LE_TRY(Migrate(database, migrations));
  // The last writer may have died between writing a commit and syncing it. This one will answer
  // retries from that commit, so it must reach the disk first, which a checkpoint sees to.
  LE_TRY(database.Execute("PRAGMA wal_checkpoint(PASSIVE)"));
  auto writer = std::make_unique<Writer>(std::move(lock), std::move(database), shard);
  LE_TRY(writer->Recover());
  return writer;
}

}  // namespace layoutenv::store::sqlite
