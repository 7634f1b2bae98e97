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
#include "common/image/options.h"
#include "common/wire/observation.h"
#include "dataset/playback/playback.h"
#include "worker/cache_budget.h"
#include "worker/episode_builder.h"
#include "worker/meter.h"
#include "worker/packed_elements.h"

namespace layoutenv::worker {

inline constexpr std::size_t kMaxEpisodeNoteBytes = std::size_t{64} << 20U;

// An episode at one of its steps, with all that an observation of it needs.
struct View : EpisodeState {
  store::Head head;
  wire::Presentation presentation;
  std::optional<PictureOptions> picture;
  Mode mode = Mode::kLlm;
  store::MediaHash background;
  std::vector<store::MediaHash> layers;
  std::size_t note_bytes = 0;          // Kept up only in the view of the present step.
  mutable PackedElements packed = {};  // As of the last packed reply.
};

// An episode as it began: by a reset, or at its fork.
struct StartedEpisode {
  store::Episode episode;
  std::shared_ptr<const View> view;
};

// Nothing that a call writes is durable, or may be told to a client, before its shard's Commit has
// succeeded. Every call needs a shard that is open. For one thread at a time.
//
// In a shared store other workers write too, so the cache may be stale. Calls use it anyway, and
// the commit checks what they relied on. If the commit fails, call Recover and repeat the calls.
class Episodes {
 public:
  // The store, the budget and the saliency cache must outlive this.
  Episodes(const store::Store& store, store::Durability durability, CacheBudget& budget,
           SaliencyCache& saliency);

  // False while another process holds the shard's lock.
  Result<bool> Open(int shard);
  // Forgets what was not committed.
  void Close(int shard);
  bool is_open(int shard) const { return shards_[shard].writer != nullptr; }
  // Fails with what closed the shard, or keeps it from opening.
  Result<> CheckOpen(int shard) const;
  int shard_count() const { return static_cast<int>(shards_.size()); }
  // Closes the shard if it fails, or if any write since the last commit did, unless it only lost
  // a race.
  Result<> Commit(int shard);
  // Call this after a failed commit. If it returns true, repeat exactly the calls since the last
  // good commit, and commit again. They then see what the store holds, which may be their own rows.
  bool Recover(int shard);
  // As ShardWriter::Maintain, after a commit. Fails with whatever is wrong with the shard, and
  // closes it if it cannot go on.
  Result<> Maintain(int shard, const store::Retention& retention);
  bool is_shared() const { return is_shared_; }

  // Each of these three happens exactly once: repeating it gives the first result again.
  Result<StartedEpisode> Reset(int shard, const std::string& id, std::int64_t request_hash,
                               const std::function<Result<PreparedEpisode>()>& prepare);
  Result<StartedEpisode> Fork(int shard, const std::string& id, const wire::ForkRequest& request);
  // The view is good until the episode's next step.
  Result<std::shared_ptr<const View>> Step(int shard, std::string_view id, int step,
                                           const Action& action,
                                           std::optional<std::string> note = {});

  // Returns a view that may be stale. Use it only for what never changes in an episode.
  Result<std::shared_ptr<const View>> Peek(int shard, std::string_view id);
  bool IsCached(std::string_view id) { return playing_.Find(id) != nullptr; }
  // Says that these episodes are about to be asked for.
  void Prefetch(int shard, std::span<const std::string> ids);

  // Now, or at an earlier step.
  Result<std::shared_ptr<const View>> At(int shard, std::string_view id,
                                         std::optional<int> step = {});
  Result<Recording> Read(int shard, std::string_view id);
  Result<std::shared_ptr<const std::string>> Media(int shard, const store::MediaHash& hash);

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

  // In a shared store: the calls since a shard's last good commit.
  struct Group {
    std::vector<std::string> ids;  // Of the episodes that they concern.
    int races_lost = 0;
    int reopenings = 0;
    bool is_repeat = false;  // The calls are being repeated, so what they read is fresh.
  };

  // An episode's past, and the step of it that was last asked for. Resent steps come in order, so
  // each costs one step rather than a replay.
  struct CachedReplay {
    Recording recording;
    EpisodeState cursor;
  };

  Result<std::shared_ptr<View>> Current(int shard, std::string_view id);
  void Evict(std::string_view id);
  void Touch(int shard, std::string_view id);
  // Makes the commit check that no other worker has added a step after `head`. A reply needs this
  // if it reports the episode's present step without writing a row.
  void RelyOn(int shard, const store::Head& head);
  Result<std::optional<StartedEpisode>> Repeated(int shard, const std::string& id,
                                                 std::int64_t request_hash);
  Result<StartedEpisode> Create(int shard, store::Episode episode, EpisodeState state,
                                const MediaFiles& media, std::span<const store::Step> history);
  Result<CachedReplay*> Recall(int shard, std::string_view id, const View& now, int step);
  // Runs a write, unless an earlier one has failed.
  Result<> Write(int shard, const auto& write);

  const store::Store& store_;
  store::Durability durability_;
  CacheBudget& budget_;
  SaliencyCache& saliency_;
  bool is_shared_;
  std::vector<Shard> shards_;
  std::vector<Group> groups_;
  Meter meter_{shard_count()};
  store::StoreReader committed_;
  LruCache<std::shared_ptr<View>> playing_;
  LruCache<CachedReplay> replays_{std::size_t{64} << 20U};
  LruCache<std::shared_ptr<const std::string>> media_{std::size_t{128} << 20U};
};

}  // namespace layoutenv::worker
