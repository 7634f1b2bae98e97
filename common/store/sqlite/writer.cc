#include "common/store/sqlite/writer.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <unordered_map>

#include "common/store/sqlite/deleter.h"
#include "common/store/sqlite/reader.h"
#include "common/store/sqlite/step_queue.h"

namespace layoutenv::store::sqlite {

// What a row of heads says of an episode's last step.
struct LatestStep {
  std::int64_t last = 0;
  int ending = 0;
  double quality = 0;
};

// The last steps of the episodes that have moved since the checkpoint. A step only appends to a
// list: to look its episode up there and then would miss the CPU's cache.
class RecentTips {
 public:
  void Note(std::int64_t episode, const LatestStep& tip) { unsorted_.emplace_back(episode, tip); }

  std::unordered_map<std::int64_t, LatestStep>& ByEpisode() {
    for (const auto& [episode, tip] : unsorted_) by_episode_[episode] = tip;
    unsorted_.clear();
    return by_episode_;
  }

 private:
  std::vector<std::pair<std::int64_t, LatestStep>> unsorted_;
  std::unordered_map<std::int64_t, LatestStep> by_episode_;
};

// A reader that sees the steps that wait to be inserted. It knows the heads after the checkpoint,
// and so need not scan for them.
class OwnReader final : public Reader {
 public:
  using Reader::database;

  OwnReader(Database opened, int shard) : Reader(std::move(opened), shard), steps(database()) {}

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

  Result<std::vector<StepRecord>> ReadSteps(const Head& head) override {
    LE_TRY(steps.Flush());
    return Reader::ReadSteps(head);
  }

  StepQueue steps;
  RecentTips recent;
};

Writer::Writer(Descriptor lock, Database database, int shard)
    : lock_(std::move(lock)), reader_(std::make_unique<OwnReader>(std::move(database), shard)) {}

Writer::~Writer() = default;

ShardReader& Writer::reader() { return *reader_; }

Database& Writer::db() { return reader_->database(); }

Result<> Writer::Recover() { return recovered_ = ReadPositions(); }

Result<> Writer::ReadPositions() {
  constexpr std::int64_t kLargestKey = INT64_MAX / 2;
  const auto key = [&](const char* sql) {
    return db().Select<std::int64_t>(sql).map([](const auto& found) { return found.value_or(0); });
  };
  checkpoint_ = LE_TRY(key("SELECT last FROM checkpoint"));
  std::int64_t last_step = LE_TRY(key("SELECT max(key) FROM steps"));
  // The rows with the largest keys may have been deleted, and those keys are not used again.
  const std::int64_t deleted_up_to = LE_TRY(key("SELECT last_episode FROM deleted"));
  if (deleted_up_to > 0) last_step = std::max(last_step, checkpoint_);
  last_headed_ = std::max(deleted_up_to, LE_TRY(key("SELECT max(episode) FROM heads")));
  last_episode_ = std::max(deleted_up_to, LE_TRY(key("SELECT max(key) FROM episodes")));

  // Steps that were added before the checkpoint would be seen by no reader, and the next checkpoint
  // counts through every key of an episode that has no head yet.
  if (checkpoint_ < 0 || checkpoint_ > last_step || last_step > kLargestKey) {
    return db().Damaged("its checkpoint and its steps disagree");
  }
  if (last_headed_ < 0 || last_headed_ > last_episode_ || last_episode_ > kLargestKey ||
      last_episode_ - last_headed_ > 1024 * kCheckpointEpisodes) {
    return db().Damaged("its heads and its episodes disagree");
  }
  reader_->steps.ContinueAfter(last_step);
  reader_->recent = {};
  const auto keep = [this](Row& row) {
    std::int64_t episode = 0;
    LatestStep tip;
    row.Read(episode, tip.last, tip.ending, tip.quality);
    reader_->recent.Note(episode, tip);
    return Result<>();
  };
  return db().Query("SELECT episode, key, ending, quality FROM steps WHERE key > ? ORDER BY key",
                    keep, checkpoint_);
}

Result<Head> Writer::AddEpisode(const Episode& episode) {
  const Episode& e = episode;
  LE_TRY(Begin());
  const std::int64_t rules = LE_TRY(KeyOf(e.rules));
  const std::string setup = PackSetup(e.setup);
  LE_TRY(db().Execute(R"(
      INSERT OR FAIL INTO episodes (key, id, created_at, run, agent, task, threshold, rules, mode,
        dataset, split, seed, noise, noise_kind, max_steps, parent, fork_step, initial_quality,
        request_hash, checksum, setup)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))",
                      last_episode_ + 1, e.id, e.created_at, e.run, e.agent, e.task, e.threshold,
                      rules, e.mode, e.dataset, e.split, e.seed, e.noise.scale, e.noise.kind,
                      e.max_steps, e.parent, e.fork_step, e.initial_quality, e.request_hash,
                      Checksum(e, setup), Blob{setup}));
  LE_TRY(RetainMedia(db(), e.setup));
  return Head{++last_episode_, 0};
}

Result<> Writer::AddStep(Head& head, const StepRecord& step) {
  LE_TRY(Begin());
  LE_TRY(reader_->steps.Push(head, step));
  reader_->recent.Note(head.episode,
                       {head.last, static_cast<int>(step.ending), step.score.quality});
  return {};
}

Result<> Writer::AddMedia(const MediaHash& hash, std::string_view bytes) {
  if (LE_TRY(db().Select<int>("SELECT 1 FROM media WHERE hash = ?", Blob{hash}))) return {};
  LE_TRY(Begin());
  return db().Execute("INSERT INTO media VALUES (?, ?)", Blob{hash}, Blob{bytes});
}

Result<std::optional<ShardWriter::Stale>> Writer::TryCommit() {
  if (!std::exchange(writing_, false)) return std::nullopt;
  LE_TRY(db().CheckInTransaction());
  LE_TRY(reader_->steps.Flush());
  if (reader_->steps.last_key() - checkpoint_ >= kCheckpointSteps ||
      last_episode_ - last_headed_ >= kCheckpointEpisodes) {
    LE_TRY(WriteHeads());
  }
  LE_TRY(CommitTransaction());
  return std::nullopt;
}

Result<> Writer::Begin() {
  if (writing_) return db().CheckInTransaction();
  LE_TRY(BeginTransaction());
  writing_ = true;
  return {};
}

Result<> Writer::BeginTransaction() {
  return recovered_ ? db().Execute("BEGIN IMMEDIATE") : recovered_;
}

std::int64_t Writer::last_step() const { return reader_->steps.last_key(); }

bool Writer::has_stale_heads() const {
  return reader_->steps.last_key() > checkpoint_ || last_episode_ > last_headed_;
}

Result<> Writer::WriteHeads() {
  const std::int64_t first_new = last_headed_ + 1;
  auto& tips = reader_->recent.ByEpisode();
  while (last_headed_ < last_episode_) tips.try_emplace(++last_headed_);
  std::vector<std::pair<std::int64_t, LatestStep>> heads(tips.begin(), tips.end());
  std::ranges::sort(heads, {}, [](const auto& head) { return head.first; });
  const std::int64_t now = Now();
  for (const auto& [episode, tip] : heads) {
    const char* const sql =
        episode < first_new
            ? R"(UPDATE OR FAIL heads SET last = ?2, ending = ?3, quality = ?4, written_at = ?5
                 WHERE episode = ?1)"
            : R"(INSERT OR FAIL INTO heads
                 SELECT key, run, agent, task, rules, created_at, threshold, initial_quality,
                        ?2, ?3, CASE ?2 WHEN 0 THEN initial_quality ELSE ?4 END, ?5
                 FROM episodes WHERE key = ?1)";
    LE_TRY(db().Execute(sql, episode, tip.last, tip.ending, tip.quality, now));
  }
  tips.clear();
  checkpoint_ = reader_->steps.last_key();
  return db().Execute("UPDATE checkpoint SET last = ?", checkpoint_);
}

Result<std::int64_t> Writer::KeyOf(const Rules& rules) {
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

Result<> CreateTables(Database& database, const Identity& identity) {
  // So that the file can give the space of deleted episodes back. It must precede the first table.
  LE_TRY(database.Script("PRAGMA auto_vacuum = INCREMENTAL"));
  LE_TRY(Migrate(database, CurrentMigrations()));
  return WriteIdentity(database, identity);
}

namespace {

Result<> FillShard(const fs::path& path, const Identity& identity,
                   const std::function<Result<>(ShardWriter&)>& fill) {
  Database database = LE_TRY(Database::Open(path, Database::Access::kCreate));
  LE_TRY(database.Script("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF"));
  LE_TRY(CreateTables(database, identity));
  Writer writer(Descriptor(), std::move(database), identity.number);
  LE_TRY(writer.Recover());
  LE_TRY(fill(writer));
  return writer.Commit();
}

Result<> SyncFile(const fs::path& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file && fsync(file.get()) == 0) return {};
  return Fail(ErrorCode::kUnavailable, "cannot write {}: {}", Printable(path.string()),
              SystemMessage(errno));
}

}  // namespace

Result<> WriteShard(const fs::path& path, const Identity& identity,
                    const std::function<Result<>(ShardWriter&)>& fill) {
  std::error_code ignored;
  fs::remove(path, ignored);
  Result<> written = FillShard(path, identity, fill).and_then([&] { return SyncFile(path); });
  if (!written) fs::remove(path, ignored);
  return written;
}

}  // namespace layoutenv::store::sqlite
