// Caches the saliency maps of a worker's episodes, each in the fastest form that fits the budget.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "dataset/media_cache.h"
#include "worker/cache_budget.h"
#include "worker/scratch_file.h"

namespace layoutenv::worker {

// A map from a file is held once, and counted for as long as anything uses it. It begins as both a
// summed-area table and tiles. When the budget asks for room it loses the table, and then its tiles
// move to a scratch file. Its answers never change.
//
// This must outlive its maps. One thread uses it and them, and others may use a Reader.
class SaliencyMaps final : public MediaCache {
  struct Held;

 public:
  explicit SaliencyMaps(CacheBudget& budget);

  // Gives the map its table back, for a caller that is about to read much of it.
  void RestoreTable(const SaliencyMap* map);
  // The same, but only if tables take little room, so that a small dataset's maps never stay slow.
  void RestoreTableIfRoom(const SaliencyMap* map);

  // Gives maps to any one thread. While it exists, the maps that it has given keep their form.
  class Reader : public MediaCache {
   public:
    explicit Reader(SaliencyMaps& maps) : owner_(maps) {}
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;
    ~Reader() override;

   private:
    friend SaliencyMaps;

    Result<Map> MapOfFile(const MediaHash& hash, const ReadFile& read) override;

    SaliencyMaps& owner_;
    std::vector<std::shared_ptr<Held>> pinned_;
  };

 private:
  // The oldest first.
  using ByAge = std::map<std::uint64_t, Held*>;

  Result<Map> MapOfFile(const MediaHash& hash, const ReadFile& read) override;
  std::shared_ptr<Held> Find(const MediaHash& hash);
  void Register(const std::shared_ptr<Held>& held);
  void NoteTable(Held& held);
  static Held* OldestUnpinned(const ByAge& maps);
  bool DropOldestTable();
  bool ShrinkTiles();
  void Forget(const Held& held);

  // Guards all but the limit. It is recursive since dropping a map calls Forget.
  std::recursive_mutex mutex_;
  std::size_t limit_;
  ScratchFile scratch_;
  std::unordered_map<MediaHash, std::weak_ptr<Held>> by_hash_;
  std::unordered_map<const SaliencyMap*, Held*> by_map_;
  ByAge with_tables_;
  ByAge in_memory_;
  std::uint64_t clock_ = 0;
  std::atomic<std::size_t> table_bytes_ = 0;
  std::atomic<std::size_t> tile_bytes_ = 0;
  // Keeps maps between the episodes that use them. It comes last, since they call Forget.
  LruCache<Map> recent_;
};

}  // namespace layoutenv::worker
