// The interface of the episode store, behind which lies either a folder of SQLite files or a
// PostgreSQL database. A store is split into a fixed number of shards. The worker and the offline
// commands use both kinds alike.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/store/deletion.h"
#include "common/store/episode.h"
#include "engine/recording.h"

namespace layoutenv::store {

inline constexpr std::string_view kDefaultLocation = "layoutenv-store";

// Whether the location is a postgresql:// URL rather than a folder.
bool IsDatabaseUrl(std::string_view location);
// The location for a message. Never print one otherwise: a URL may hold a password.
std::string Describe(const std::string& location);

// In milliseconds since 1970, as a store keeps every time.
std::int64_t Now();

// A reply survives a power cut with kFull, and only the death of processes with kNormal.
enum class Durability : std::uint8_t { kFull, kNormal };
constexpr auto Names(Durability) { return std::to_array<std::string_view>({"full", "normal"}); }

// What a check has left out, a sentence for each part.
using Omissions = std::vector<std::string>;

// An odd file in a store's place.
struct FileProblem {
  // kIncomplete: it says that episodes are missing, which is then true of a copy too.
  enum class Kind : std::uint8_t { kHarmless, kDamage, kIncomplete };

  Kind kind;
  std::string description;

  Error ToError() const { return {ErrorCode::kInternal, description}; }
};

// Reads one shard, in short transactions, so it is safe beside a writer. For one thread at a time.
// Damage is reported as kInternal, and a failure that may pass as kUnavailable.
class ShardReader {
 public:
  virtual ~ShardReader() = default;

  virtual Result<std::optional<Head>> Find(std::string_view episode_id) = 0;
  virtual Result<Episode> ReadEpisode(const Head& head) = 0;
  // From the first step to the head's. An old head stays good until its episode is deleted.
  virtual Result<std::vector<StepRecord>> ReadSteps(const Head& head) = 0;
  virtual Result<std::string> ReadMedia(const MediaHash& hash) = 0;

  // Up to `limit` episodes by rising Head::episode, which is the order of their creation, or by
  // falling with Filter::newest_first. They follow position `after` in that order; 0 is the start.
  virtual Result<std::vector<Summary>> List(const Filter& filter, std::int64_t after,
                                            int limit) = 0;
  // Fails if damage to the newest rows may have kept episodes, or their last steps, out of the
  // latest List, which then gave the rest.
  virtual Result<> CheckListed() const { return {}; }

  virtual Result<std::int64_t> CountEpisodes() = 0;

  // Checks the structure, and that every step has an episode.
  virtual Result<Omissions> Check() = 0;

  Result<Recording> ReadRecording(const Head& head, MediaDecoder& decoder);
  // Whether a listed episode has been deleted since. A failure to read it is then no damage.
  bool IsDeleted(const Summary& listed);
};

// Gathers a group of writes to one shard, and commits them together. Its reads by id and by head
// see its own writes, and others see them after Commit. Only one thread at a time may use it.
//
// After a failed write or commit, discard the writer. What it wrote since the last commit is then
// gone, or may be there after all, but only as a whole.
class ShardWriter {
 public:
  // Says why a group was dropped, and which episodes the caller must forget.
  struct Stale {
    Error cause;
    std::vector<std::string> episode_ids;
    bool all_episodes = false;
  };

  virtual ~ShardWriter() = default;

  virtual ShardReader& reader() = 0;

  // Says that the caller is about to use a head that it has kept in memory, instead of reading it.
  virtual void UseCached(std::string_view /*episode_id*/, const Head& /*head*/) {}
  // Says that these episodes are about to be read, so that they can be fetched together.
  virtual void Prefetch(std::span<const std::string> /*episode_ids*/) {}
  // Whether to look for this id before adding it. If not, the commit finds out whether it was new.
  virtual bool MayHave(std::string_view /*episode_id*/) const { return true; }

  // An id that the shard has makes this fail, or the commit.
  virtual Result<Head> AddEpisode(const Episode& episode) = 0;
  // Advances the head.
  virtual Result<> AddStep(Head& head, const StepRecord& step) = 0;
  virtual Result<> AddMedia(const MediaHash& hash, std::string_view bytes) = 0;

  // Makes the group durable. If the group rested on something that is no longer true, the store
  // drops it and says so. The caller must then make the calls since the last commit again, and try
  // once more. They see what the store holds, which may be their own rows.
  virtual Result<std::optional<Stale>> TryCommit() = 0;
  // The same, for a caller to whom a dropped group is a failure.
  Result<> Commit() {
    const std::optional<Stale> stale = LE_TRY(TryCommit());
    if (!stale) return {};
    LE_TRY(TryCommit());  // Nothing is repeated, so the next group is a new one.
    return Failure(stale->cause);
  }

  // Call it several times a second, between a commit and the next write. It checks the shard's
  // files and disk, and deletes what `retention` or a `prune` in another process asks for.
  virtual Result<Maintenance> Maintain(const Retention&) { return Maintenance(); }
};

// Any thread may call a store. It must outlive its readers and writers.
class Store {
 public:
  // Fails, changing nothing, for a store that a newer version wrote.
  static Result<std::unique_ptr<Store>> Open(const std::string& location);
  // `shards` counts only if there is no store yet. Processes may race to create one.
  static Result<std::unique_ptr<Store>> OpenOrCreate(const std::string& location, int shards);

  virtual ~Store() = default;

  // Lets a broker tell that its workers share one store. A copy has another.
  virtual const std::string& id() const = 0;
  virtual int shard_count() const = 0;
  // Fails while the store cannot be reached. Cheap enough to call several times a second.
  virtual Result<> Ping() const { return {}; }

  virtual Result<std::unique_ptr<ShardReader>> OpenReader(int shard) const = 0;
  // Null while another writer has the shard; a lock is never stolen. Migrates an older shard.
  virtual Result<std::unique_ptr<ShardWriter>> OpenWriter(int shard,
                                                          Durability durability) const = 0;

  virtual std::vector<FileProblem> FileProblems() const { return {}; }

  // Whether a fleet has any of the shards open.
  virtual Result<bool> IsInUse() const = 0;
  // Deletes those of a shard's episodes that still stand in these versions, with their steps and
  // the media that no other episode uses, and returns the bytes that this freed. It is safe beside
  // a fleet. Each episode goes whole or stays whole, whatever interrupts it.
  virtual Result<std::int64_t> Delete(int shard,
                                      std::span<const EpisodeVersion> episodes) const = 0;
  // Call it after the last Delete, to make the most of the freed space.
  virtual Result<> Compact() const = 0;
};

// Reads across a store's shards, opening each when first needed. For one thread at a time.
class StoreReader {
 public:
  struct Page {
    std::vector<Summary> episodes;
    std::optional<std::string> cursor;  // Absent on the last page.
  };

  using OnDamage = std::function<void(const Error&)>;

  // The store must outlive the reader. Given `on_damage`, a listing tells it of what cannot be read
  // and goes on with the rest; otherwise the listing fails.
  explicit StoreReader(const Store& store, OnDamage on_damage = {})
      : store_(store), on_damage_(std::move(on_damage)), shards_(store.shard_count()) {}

  int shard_count() const { return store_.shard_count(); }
  Result<ShardReader*> Shard(int shard);
  // Lets go of the files until they are next needed.
  void CloseShards();

  // Leaves episodes that begin from now on out of every listing, which so ends even beside a fleet
  // that is faster than its reader.
  void StopAtPresent();

  // `cursor` is empty, or comes from the page before, under the same filter.
  Result<Page> List(const Filter& filter, std::string_view cursor, int limit);
  // Stops at the first error of `visit`, or after `limit` episodes.
  Result<> ForEach(const Filter& filter, const std::function<Result<>(const Summary&)>& visit,
                   std::int64_t limit = INT64_MAX);

  // As ShardReader::List, but around damage. Advances `after`, and is empty only at the end.
  Result<std::vector<Summary>> ListShard(int shard, const Filter& filter, std::int64_t& after,
                                         int limit);

 private:
  Result<std::vector<Summary>> ListOnce(int shard, const Filter& filter, std::int64_t& after,
                                        int limit);
  // Advances `after` up to the next episode that matches or cannot be read. False if it is there.
  bool PassUnwanted(int shard, const Filter& filter, std::int64_t& after);
  void ReportDamage(const Error& error) const;
  // Visits the episodes of all shards by age, reading `batch` at a time, until `visit` gives false.
  Result<> Merge(const Filter& filter, std::vector<std::int64_t> positions, int batch,
                 const std::function<Result<bool>(Summary&)>& visit);

  const Store& store_;
  OnDamage on_damage_;
  std::vector<std::int64_t> ends_;  // Each shard's last position, after StopAtPresent.
  std::vector<std::unique_ptr<ShardReader>> shards_;
};

}  // namespace layoutenv::store
