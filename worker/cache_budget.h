// Keeps all of a worker's caches within one memory limit. It does not own the caches: each
// registers functions that report its size and shrink it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>

#include "common/core/lru_cache.h"

namespace layoutenv::worker {

// Any cache may use the room that the others leave. When there is none, they shrink in a fixed
// order, each down to a share of the limit that it keeps. For one thread at a time.
class CacheBudget {
 public:
  enum class Cache : std::uint8_t {
    kEpisodes,
    kReplays,          // The earlier steps of episodes, for requests that are sent again.
    kFiles,            // Backgrounds and layers as they are stored.
    kBitmaps,          // Those as they are drawn.
    kCheckedPictures,  // Which of them are known to decode, and their estimated saliency.
    kMaps,             // Saliency maps as tiles.
    kMapTables,        // Their summed-area tables.
  };

  explicit CacheBudget(std::size_t limit) : limit_(limit) {}
  CacheBudget(const CacheBudget&) = delete;
  CacheBudget& operator=(const CacheBudget&) = delete;

  // `shrink` lets go of one thing, or returns false. Both must stay callable while this is in use.
  void Track(Cache cache, std::function<std::size_t()> bytes, std::function<bool()> shrink);
  template <class Value>
  void Track(Cache cache, LruCache<Value>& values) {
    Track(cache, [&values] { return values.bytes(); }, [&values] { return values.EraseOldest(); });
  }
  // For a cache that other threads use too, under this mutex.
  template <class Value>
  void Track(Cache cache, LruCache<Value>& values, std::mutex& mutex) {
    const auto locked = [&](auto member) {
      return [&values, &mutex, member] {
        const std::scoped_lock lock(mutex);
        return (values.*member)();
      };
    };
    Track(cache, locked(&LruCache<Value>::bytes), locked(&LruCache<Value>::EraseOldest));
  }

  // Shrinks the caches until they fit, or have only their newest entries left.
  void Enforce();

  std::size_t limit() const { return limit_; }
  std::size_t bytes() const;

 private:
  struct Tracked {
    std::function<std::size_t()> bytes = [] { return std::size_t{0}; };
    std::function<bool()> shrink = [] { return false; };
    std::size_t last_bytes = 0;
  };

  bool ShrinkOne();
  void NoteSizes();

  std::size_t limit_;
  std::size_t freed_ = 0;  // Since memory was last given back to the system.
  std::array<Tracked, static_cast<std::size_t>(Cache::kMapTables) + 1> caches_;
};

}  // namespace layoutenv::worker
