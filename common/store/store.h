// The episode store. It is split into a fixed number of shards, each with at most one writer.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/store/episode.h"

namespace layoutenv::store {

inline constexpr std::string_view kDefaultLocation = "layoutenv-store";

// A reply survives a power cut with kFull, and only the death of processes with kNormal.
enum class Durability : std::uint8_t { kFull, kNormal };
constexpr auto Names(Durability) { return std::to_array<std::string_view>({"full", "normal"}); }

// Reads one shard, in short transactions, so it is safe beside a writer. For one thread at a time.
// Damage is reported as kInternal, and a failure that may pass as kUnavailable.
class ShardReader {
 public:
  virtual ~ShardReader() = default;

  virtual Result<std::optional<Head>> Find(std::string_view episode_id) = 0;
  virtual Result<Episode> ReadEpisode(const Head& head) = 0;
  // From the first step to the head's. Steps never change, so an old head stays good.
  virtual Result<std::vector<Step>> ReadSteps(const Head& head) = 0;
  virtual Result<std::string> ReadMedia(const MediaHash& hash) = 0;

  // Up to `limit` episodes in the order of their creation, following the one whose Head::episode
  // is `after`.
  virtual Result<std::vector<Summary>> List(const Filter& filter, std::int64_t after,
                                            int limit) = 0;

  virtual Result<std::int64_t> CountEpisodes() = 0;

  // Checks what no single episode shows: the file's structure, and that every step belongs to one.
  virtual Result<> Check() = 0;
};

// The one writer of a shard. Its reads see its own writes; others see them after Commit. After a
// failed write or commit, discard it: what was not committed is then as if it had never been.
class ShardWriter {
 public:
  virtual ~ShardWriter() = default;

  virtual ShardReader& reader() = 0;

  // Needs an id that the shard does not have.
  virtual Result<Head> AddEpisode(const Episode& episode) = 0;
  // Advances the head.
  virtual Result<> AddStep(Head& head, const Step& step) = 0;
  virtual Result<> AddMedia(const MediaHash& hash, std::string_view bytes) = 0;
  virtual Result<> Commit() = 0;
};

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

  virtual Result<std::unique_ptr<ShardReader>> OpenReader(int shard) const = 0;
  // Null while another writer has the shard; a lock is never stolen. Migrates an older shard.
  virtual Result<std::unique_ptr<ShardWriter>> OpenWriter(int shard,
                                                          Durability durability) const = 0;
};

// Reads across a store's shards, opening each when first needed. For one thread at a time.
class StoreReader {
 public:
  struct Page {
    std::vector<Summary> episodes;
    std::optional<std::string> cursor;  // Absent on the last page.
  };

  // The store must outlive the reader.
  explicit StoreReader(const Store& store) : store_(store), shards_(store.shard_count()) {}

  int shard_count() const { return store_.shard_count(); }
  Result<ShardReader*> Shard(int shard);

  // Oldest first. `cursor` is empty, or comes from the page before.
  Result<Page> List(const Filter& filter, std::string_view cursor, int limit);
  // Oldest first; stops at the first error, or after `limit` episodes.
  Result<> ForEach(const Filter& filter, const std::function<Result<>(const Summary&)>& visit,
                   std::int64_t limit = INT64_MAX);

 private:
  const Store& store_;
  std::vector<std::unique_ptr<ShardReader>> shards_;
};

}  // namespace layoutenv::store
