#include "worker/cache_budget.h"

#include <malloc.h>

#include <algorithm>

namespace layoutenv::worker {
namespace {

using Cache = CacheBudget::Cache;

struct Share {
  Cache cache;
  double of_limit;
};

// What is cheapest to do without comes first. Episodes come twice, so that abandoned ones cannot
// crowd out the pictures and maps of those in play.
constexpr auto kShrinkingOrder = std::to_array<Share>({
    {Cache::kPasts, 1.0 / 64},
    {Cache::kMapTables, 1.0 / 16},
    {Cache::kEpisodes, 2.0 / 3},
    {Cache::kFiles, 1.0 / 64},
    {Cache::kBitmaps, 1.0 / 8},
    {Cache::kCheckedPictures, 1.0 / 32},
    {Cache::kMaps, 0},
    {Cache::kEpisodes, 0},
});

constexpr std::size_t kMostFreedBytesKept = std::size_t{32} << 20U;

}  // namespace

void CacheBudget::Track(Cache cache, std::function<std::size_t()> bytes,
                        std::function<bool()> shrink) {
  caches_[static_cast<std::size_t>(cache)] = {std::move(bytes), std::move(shrink)};
}

std::size_t CacheBudget::bytes() const {
  std::size_t total = 0;
  for (const Tracked& cache : caches_) total += cache.bytes();
  return total;
}

bool CacheBudget::ShrinkOne() {
  return std::ranges::any_of(kShrinkingOrder, [this](const Share& share) {
    const Tracked& cache = caches_[static_cast<std::size_t>(share.cache)];
    return static_cast<double>(cache.bytes()) > share.of_limit * static_cast<double>(limit_) &&
           cache.shrink();
  });
}

void CacheBudget::Enforce() {
  for (bool shrank = true; shrank && bytes() > limit_;) shrank = ShrinkOne();

  // The allocator keeps what is freed, even where only another thread could use it.
  std::size_t freed = 0;
  for (Tracked& cache : caches_) {
    const std::size_t now = cache.bytes();
    cache.peak = std::max(cache.peak, now);
    freed += cache.peak - now;
  }
  if (freed <= kMostFreedBytesKept) return;
  malloc_trim(0);
  for (Tracked& cache : caches_) cache.peak = 0;
}

}  // namespace layoutenv::worker
