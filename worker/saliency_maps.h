// Caches the saliency maps of a worker's episodes, each in the fastest form that fits the budget.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <unordered_map>

#include "dataset/media_cache.h"
#include "worker/cache_budget.h"
#include "worker/scratch_file.h"

namespace layoutenv::worker {

// A map from a file is held once, and counted for as long as anything uses it. It begins as both a
// summed-area table and tiles. When the budget asks for room it loses the table, and then its tiles
// move to a scratch file. Its answers never change.
//
// This must outlive its maps, and only one thread may use it and them.
class SaliencyMaps final : public MediaCache {
 public:
  explicit SaliencyMaps(CacheBudget& budget);

  // Gives the map its table back, for a caller that is about to read much of it.
  void RestoreTable(const SaliencyMap* map);

 private:
  struct Held;
  // The oldest first.
  using ByAge = std::map<std::uint64_t, Held*>;

  Result<Map> MapOfFile(const MediaHash& hash, const ReadFile& read) override;
  void NoteTable(Held& held);
  bool DropOldestTable();
  bool ShrinkTiles();
  void Forget(const Held& held);

  std::size_t limit_;
  ScratchFile scratch_;
  std::unordered_map<MediaHash, std::weak_ptr<Held>> by_hash_;
  std::unordered_map<const SaliencyMap*, Held*> by_map_;
  ByAge with_tables_;
  ByAge in_memory_;
  std::uint64_t clock_ = 0;
  std::size_t table_bytes_ = 0;
  std::size_t tile_bytes_ = 0;
  // Keeps maps between the episodes that use them. It comes last, since they call Forget.
  LruCache<Map> recent_;
};

}  // namespace layoutenv::worker
