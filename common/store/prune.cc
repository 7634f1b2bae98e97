#include "common/store/prune.h"

#include <algorithm>
#include <set>

namespace layoutenv::store {
namespace {

constexpr int kEpisodesPerDeletion = 1024;

Result<> PruneShard(const Store& store, int shard, StoreReader& listing, const Filter& filter,
                    const PruneCallbacks& callbacks, Pruning& pruning) {
  const std::unique_ptr<ShardReader> reader = LE_TRY(store.OpenReader(shard));
  std::int64_t after = 0;
  const auto next = [&] { return listing.ListShard(shard, filter, after, kEpisodesPerDeletion); };
  std::vector<Summary> batch = LE_TRY(next());
  // Deleting from a damaged file could spread the damage.
  if (!batch.empty()) LE_TRY(reader->Check());
  for (; !batch.empty(); batch = LE_TRY(next())) {
    std::erase_if(batch, std::not_fn(callbacks.is_chosen));
    if (batch.empty()) continue;
    std::vector<EpisodeVersion> versions;
    versions.reserve(batch.size());
    for (const Summary& s : batch) versions.push_back({s.episode_id, s.created_at, s.steps});
    const Result<std::int64_t> freed = store.Delete(shard, versions);
    for (const Summary& summary : batch) {
      if (!LE_TRY(reader->Find(summary.episode_id))) {
        callbacks.on_deleted(summary);
      } else if (freed) {
        ++pruning.changed;
      }
    }
    pruning.bytes_freed += LE_TRY(Result<std::int64_t>(freed));
  }
  return {};
}

}  // namespace

Pruning Prune(const Store& store, StoreReader& listing, const Filter& filter,
              const PruneCallbacks& callbacks) {
  Pruning pruning;
  int failed = 0;
  std::set<std::string> failures;
  for (int shard = 0; shard < store.shard_count(); ++shard) {
    const Result<> pruned = PruneShard(store, shard, listing, filter, callbacks, pruning);
    if (pruned) continue;
    ++failed;
    failures.insert(pruned.error().Text());
  }
  if (failed < store.shard_count()) pruning.whole = store.Compact();
  pruning.bytes_freed = std::max<std::int64_t>(pruning.bytes_freed, 0);
  if (!failures.empty()) {
    pruning.whole =
        Fail(ErrorCode::kUnavailable,
             "in {} of {} shards, episodes stay as they were; any others are pruned: {}", failed,
             store.shard_count(), Join(std::vector(failures.begin(), failures.end()), "; "));
  }
  return pruning;
}

}  // namespace layoutenv::store
