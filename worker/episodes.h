// Resets, steps and forks episodes, and writes them to the store. Episodes owns the writers of the
// worker's shards, and a bounded cache. An episode that is not cached is replayed from the store.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/core/lru_cache.h"
#include "common/store/store.h"
#include "engine/arrays.h"
#include "worker/cache_budget.h"
#include "worker/episode_builder.h"
#include "worker/meter.h"

namespace layoutenv::worker {

inline constexpr std::size_t kMaxEpisodeNoteBytes = std::size_t{64} << 20U;

// An episode at one of its steps, with all that an observation of it needs.
struct View : EpisodeState {
  store::Head head;
  Presentation presentation;
  std::optional<PictureOptions> picture;
  Mode mode = Mode::kLlm;
  MediaHash background;
  std::vector<MediaHash> layers;
  double threshold = 0;
  std::size_t note_bytes = 0;       // Kept up only in the view of the present step.
  mutable ElementRows packed = {};  // As of the last packed reply.
};

// An episode as it began: by a reset, or at its fork.
struct StartedEpisode {
  Episode episode;
  std::shared_ptr<const View> view;
};

// Nothing that a call writes is durable, or may be told to a client, before its shard's commit has
// succeeded. Every call needs a shard that is open. For one thread at a time, but see TryCommit.
class Episodes {
 public:
  // The store, the budget and the saliency cache must outlive this.
  Episodes(const store::Store& store, store::Durability durability, CacheBudget& budget,
           SaliencyMaps& saliency);

  // False while another process holds the shard's lock.
  Result<bool> Open(int shard);
  // Forgets what was not committed.
  void Close(int shard);
  bool is_open(int shard) const { return shards_[shard].writer != nullptr; }
  // Fails with what closed the shard, or keeps it from opening.
  Result<> CheckOpen(int shard) const;
  int shard_count() const { return static_cast<int>(shards_.size()); }
  // Counts how often the shard has dropped what was written to it.
  int losses(int shard) const { return losses_[shard]; }

  // A commit and maintenance each have a slow half, which touches only the shard's writer. Another
  // thread may run it, while this one uses the other shards. Its result goes to the second half.
  struct CommitAttempt {
    Result<std::optional<store::ShardWriter::Stale>> outcome;
    Meter::Clock::duration taken = {};
  };
  CommitAttempt TryCommit(int shard) const;
  // Returns false if the calls since the last commit must be made again, and then committed. Closes
  // the shard if the commit has failed, or any write since the last one.
  Result<bool> FinishCommit(int shard, const CommitAttempt& attempt);
  // As ShardWriter::Maintain, after a commit.
  Result<store::Maintenance> TryMaintain(int shard, const store::Retention& retention) const;
  // Fails with whatever is wrong with the shard, and closes it if it cannot go on.
  Result<> FinishMaintenance(int shard, const Result<store::Maintenance>& done);

  // Each of these three happens exactly once: repeating it gives the first result again.
  Result<StartedEpisode> Reset(int shard, const std::string& id, std::int64_t request_hash,
                               const std::function<Result<NewEpisode>()>& prepare);
  Result<StartedEpisode> Fork(int shard, const std::string& id, const wire::ForkRequest& request);
  // The view is good until the episode's next step.
  Result<std::shared_ptr<const View>> Step(int shard, std::string_view id, int step,
                                           const Action& action,
                                           std::optional<std::string> note = {});

  // Stores a file ahead of the episode that will use it.
  Result<> AddMedia(int shard, const MediaHash& hash, std::string_view bytes);

  Result<bool> Has(int shard, std::string_view id);
  bool IsCached(std::string_view id) { return playing_.Find(id) != nullptr; }
  // Says that these episodes are about to be asked for.
  void Prefetch(int shard, std::span<const std::string> ids) {
    shards_[shard].writer->Prefetch(ids);
  }

  // Now, or at an earlier step.
  Result<std::shared_ptr<const View>> At(int shard, std::string_view id,
                                         std::optional<int> step = {});
  Result<Recording> Read(int shard, std::string_view id);
  Result<std::shared_ptr<const std::string>> Media(int shard, const MediaHash& hash);

  // Reads any shard, and sees only what is committed.
  store::StoreReader& committed() { return committed_; }

  Meter& meter() { return meter_; }
  // What has been done since the last call.
  transport::Work TakeWork() {
    budget_.Enforce();
    return meter_.Take(playing_.size(), budget_.bytes());
  }

 private:
  struct Shard {
    std::unique_ptr<store::ShardWriter> writer;
    Result<> health;  // Without a writer, it fails with the reason, if one is known.
  };

  // An episode's past, and the step of it that was last asked for. Resent steps come in order, so
  // each costs one step rather than a replay.
  struct CachedReplay {
    Recording recording;
    EpisodeState cursor;
  };

  Result<std::shared_ptr<View>> Current(int shard, std::string_view id);
  void Evict(std::string_view id);
  void EvictShard(int shard);
  Result<std::optional<StartedEpisode>> Repeated(int shard, const std::string& id,
                                                 std::int64_t request_hash);
  Result<StartedEpisode> Create(int shard, Episode episode, EpisodeState state,
                                const MediaFiles& media, std::span<const Recording::Step> history);
  Result<CachedReplay*> Recall(int shard, std::string_view id, const View& now, int step);
  // Runs a write, unless an earlier one has failed.
  Result<> Write(int shard, const auto& write);

  const store::Store& store_;
  store::Durability durability_;
  CacheBudget& budget_;
  SaliencyMaps& saliency_;
  std::vector<Shard> shards_;
  std::vector<int> losses_ = std::vector<int>(shards_.size());
  Meter meter_{shard_count()};
  store::StoreReader committed_;
  LruCache<std::shared_ptr<View>> playing_;
  LruCache<CachedReplay> replays_{std::size_t{64} << 20U};
  LruCache<std::shared_ptr<const std::string>> media_{std::size_t{128} << 20U};
};

}  // namespace layoutenv::worker
