#include "common/store/sqlite/served_shard.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "common/store/full_disk.h"
#include "common/store/sqlite/files.h"
#include "common/store/sqlite/reserve.h"

namespace layoutenv::store::sqlite {
namespace {

constexpr std::int64_t kMebibyte = 1 << 20;
// These bound one deletion's transaction, and so the log and the pause in play.
constexpr std::int64_t kEpisodesAtATime = 512;
constexpr std::int64_t kStepsAtATime = 16'384;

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

}  // namespace

ServedShard::ServedShard(Descriptor lock, Database database, const Identity& identity)
    : Writer(std::move(lock), std::move(database), identity.number),
      path_(db().path()),
      identity_(identity),
      deletion_requests_(path_),
      deleter_(db()),
      sweeper_(db()) {}

Result<std::unique_ptr<ServedShard>> ServedShard::Open(const fs::path& path,
                                                       const Identity& identity, Descriptor lock,
                                                       Durability durability,
                                                       Migrations migrations) {
  LE_TRY(CheckLogIsWritable(path));
  Database database = LE_TRY(OpenShard(path, Database::Access::kWrite, identity, migrations));
  LE_TRY(CheckLogIsPresent(database));
  LE_TRY(database.Script(
      fmt::format("PRAGMA journal_mode = WAL; PRAGMA synchronous = {}; PRAGMA secure_delete = FAST",
                  Name(durability))));
  LE_TRY(Migrate(database, migrations));
  std::unique_ptr<ServedShard> shard(
      new ServedShard(std::move(lock), std::move(database), identity));
  LE_TRY(shard->Recover());
  shard->log_ = LE_TRY(WriteAheadLog::Start(shard->db(), durability));
  // Whoever made a request that is still wanted will make it again.
  shard->deletion_requests_.Clear();
  // This only frees space, so a failure costs nothing else.
  if (shard->deleter_.HasUnusedMedia().value_or(false)) {
    static_cast<void>(shard->Transact([&] { return shard->deleter_.DeleteUnusedMedia(); }));
  }
  LE_TRY(shard->CheckSpace());
  return shard;
}

Result<> ServedShard::BeginTransaction() {
  if (is_full_) return DiskIsFull(db().name());
  return Writer::BeginTransaction();
}

Result<> ServedShard::CheckSpace() {
  const bool has_room = KeepReserve(path_.parent_path());
  // If this fails too, the disk is still full.
  if (!has_room) static_cast<void>(log_->Shrink());
  is_full_ = !has_room && LE_TRY(deleter_.FreeBytes()) < kMebibyte;
  return {};
}

Result<Maintenance> ServedShard::Maintain(const Retention& retention) {
  constexpr std::int64_t kPauseAfterFailure = 5000;
  LE_TRY(log_->Watch());
  if (const std::optional<DeletionRequest> request = deletion_requests_.ReadRequest()) {
    deletion_requests_.Answer(*request, Prune(request->episodes));
  }
  if (retention.is_on() && Now() >= next_retention_) {
    retention_health_ = Retain(retention);
    if (!retention_health_) next_retention_ = Now() + kPauseAfterFailure;
  }
  LE_TRY(CheckSpace());
  return Maintenance{std::exchange(deleted_ids_, {}),
                     is_full_ ? DiskIsFull(db().name()) : retention_health_};
}

Result<std::int64_t> ServedShard::Prune(std::span<const EpisodeVersion> episodes) {
  const std::int64_t before = LE_TRY(deleter_.UsedBytes());
  LE_TRY(Transact([] { return Result<>(); }));
  LE_TRY(DeleteInParts(LE_TRY(deleter_.FindUnchanged(episodes))));
  // This only frees more space, so a failure costs nothing else.
  for (const KeyRange& range : deleter_.TakeThinnedRanges()) {
    static_cast<void>(Transact(
        [&] { return deleter_.Repack(range).and_then([&] { return deleter_.Shrink(); }); }));
  }
  // The file shrinks only at a checkpoint.
  LE_TRY(log_->Checkpoint());
  return before - LE_TRY(deleter_.UsedBytes());
}

Result<> ServedShard::MakeShrinkable() {
  std::error_code error;
  const auto room = static_cast<std::int64_t>(fs::space(path_, error).available);
  if (LE_TRY(deleter_.CanShrink()) || LE_TRY(deleter_.FreeBytes()) == 0 ||
      room < 3 * LE_TRY(deleter_.UsedBytes())) {
    return {};
  }
  return db().Script("PRAGMA auto_vacuum = INCREMENTAL; VACUUM");
}

// A shard may use what the others leave of the store's size, and always an equal share.
std::int64_t ServedShard::Allowance(std::int64_t store_bytes) const {
  const std::int64_t for_shards =
      std::max(store_bytes - kReserveBytes - identity_.shards * kLogBytes, store_bytes / 2);
  std::int64_t left = for_shards;
  for (int other = 0; other < identity_.shards; ++other) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(ShardPath(path_.parent_path(), other), error);
    if (other != identity_.number && !error) left -= static_cast<std::int64_t>(size);
  }
  return std::max(left, for_shards / identity_.shards);
}

Result<> ServedShard::Retain(const Retention& retention) {
  constexpr int kMostTransactions = 16;
  const std::int64_t allowance = retention.bytes ? Allowance(*retention.bytes) : INT64_MAX;
  if (!has_index_) LE_TRY(Transact([&] { return deleter_.IndexEndings(); }));
  has_index_ = true;
  sweeper_.NotePace(last_step());
  // A call deletes what has been written since the last and a little more, so that it keeps up with
  // any load, and a store that is far over its limits does not stop the play.
  std::int64_t used = LE_TRY(deleter_.UsedBytes());
  const std::int64_t enough = std::min(used, used_after_retention_) - 2 * kMebibyte;
  for (int count = 0; count < kMostTransactions && used > enough; ++count) {
    std::vector<ChosenEpisode> chosen;
    if (!LE_TRY(sweeper_.IsDue())) {
      chosen = LE_TRY(ChooseExpired(retention, used, allowance));
      if (chosen.empty() && used > allowance) sweeper_.CloseUp();
      if (chosen.empty() && !LE_TRY(sweeper_.IsDue())) break;
    }
    LE_TRY(Transact([&]() -> Result<> {
      if (!chosen.empty()) LE_TRY(DeleteEpisodes(chosen));
      return sweeper_.Sweep();
    }));
    used = LE_TRY(deleter_.UsedBytes());
  }
  used_after_retention_ = used;

  // New steps will soon take this much of the free space.
  const std::int64_t spare = std::min(allowance / 8, 16 * kMebibyte);
  const std::int64_t excess = LE_TRY(deleter_.FreeBytes()) - spare;
  if (excess < spare / 4 || !LE_TRY(deleter_.CanShrink())) return {};
  LE_TRY(Transact([&] { return deleter_.Shrink(std::min(excess, 4 * kMebibyte)); }));
  return log_->Checkpoint();
}

Result<std::vector<ChosenEpisode>> ServedShard::ChooseExpired(const Retention& retention,
                                                              std::int64_t used,
                                                              std::int64_t allowance) {
  constexpr std::int64_t kPeriodOfAges = 1000;
  const std::int64_t now = Now();
  const bool is_too_large = used > allowance;
  const bool looks_at_ages = now >= next_look_at_ages_;
  if (!is_too_large && !(retention.milliseconds && looks_at_ages)) {
    return std::vector<ChosenEpisode>();
  }
  // Only its head shows that an episode has ended.
  if (looks_at_ages && has_stale_heads()) LE_TRY(Transact([] { return Result<>(); }));
  std::int64_t count = kEpisodesAtATime;
  if (is_too_large) {
    // Somewhat more than is needed, since many small deletions cost more than a few large ones.
    const std::int64_t wanted = used - allowance + std::min(allowance / 16, 2 * kMebibyte);
    const std::int64_t episodes = std::max<std::int64_t>(LE_TRY(deleter_.CountEpisodes()), 1);
    count = std::min(count, 1 + wanted / (1 + used / episodes));
  }
  const std::int64_t age = is_too_large ? kLeastRetention : *retention.milliseconds;
  std::vector<ChosenEpisode> chosen = LE_TRY(deleter_.FindFirstEnded(count, now - age));
  if (looks_at_ages && (is_too_large || std::ssize(chosen) < count)) {
    next_look_at_ages_ = now + kPeriodOfAges;
  }
  return chosen;
}

Result<> ServedShard::DeleteEpisodes(std::span<const ChosenEpisode> episodes) {
  std::ranges::move(LE_TRY(deleter_.Delete(episodes)), std::back_inserter(deleted_ids_));
  return {};
}

Result<> ServedShard::DeleteInParts(std::span<const ChosenEpisode> episodes) {
  for (std::size_t most = kEpisodesAtATime; !episodes.empty();) {
    std::size_t count = 0;
    for (std::int64_t steps = 0;
         count < std::min(most, episodes.size()) && steps < kStepsAtATime;) {
      steps += episodes[count++].steps;
    }
    Result<> deleted = Transact([&]() -> Result<> {
      LE_TRY(DeleteEpisodes(episodes.first(count)));
      LE_TRY(deleter_.DeleteSteps(episodes.first(count)));
      return deleter_.Shrink();
    });
    if (deleted) {
      episodes = episodes.subspan(count);
    } else if (IsDiskFull(deleted.error()) && count > 1) {
      most = count / 2;
    } else {
      return deleted;
    }
  }
  return {};
}

Result<> ServedShard::Transact(const std::function<Result<>()>& change) {
  const auto attempt = [&] {
    Result<> done = Writer::BeginTransaction()
                        .and_then([&] { return WriteHeads(); })
                        .and_then(change)
                        .and_then([&] { return log_->Commit(); });
    db().RollBack();
    if (!done) sweeper_.StartOver();
    // Whichever way it ended, the positions are now those in the file.
    const Result<> recovered = Recover();
    return done ? recovered : done;
  };
  Result<> done = attempt();
  if (done || !IsDiskFull(done.error())) return done;
  ReleaseReserve(path_.parent_path(), Purpose::kDeleting);
  static_cast<void>(log_->Checkpoint());
  return attempt();
}

}  // namespace layoutenv::store::sqlite
