#include "worker/cache_budget.h"

#include <malloc.h>

#include <algorithm>
#include <utility>

namespace layoutenv::worker {
namespace {

using Cache = CacheBudget::Cache;

struct Share {
  Cache cache;
  double of_limit;
};

// The caches shrink in this order, the least valuable first. Episodes are listed twice, so that
// abandoned ones cannot crowd out the pictures and maps of those in play.
constexpr auto kShrinkingOrder = std::to_array<Share>({
    {Cache::kReplays, 1.0 / 64},
    {Cache::kMapTables, 1.0 / 16},
    {Cache::kEpisodes, 2.0 / 3},
    {Cache::kFiles, 1.0 / 64},
    {Cache::kBitmaps, 1.0 / 8},
    {Cache::kCheckedPictures, 1.0 / 32},
    {Cache::kMaps, 0},
    {Cache::kEpisodes, 0},
});

constexpr std::size_t kLeastBytesToReturn = std::size_t{32} << 20U;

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
  NoteSizes();
  while (bytes() > limit_ && ShrinkOne()) NoteSizes();
  // The allocator keeps what is freed, even in gaps that are too small to use again or that only
  // another thread could use.
  if (freed_ < std::max(limit_ / 8, kLeastBytesToReturn)) return;
  malloc_trim(0);
  freed_ = 0;
}

void CacheBudget::NoteSizes() {
  for (Tracked& cache : caches_) {
    const std::size_t before = std::exchange(cache.last_bytes, cache.bytes());
    freed_ += before - std::min(before, cache.last_bytes);
  }
}

}  // namespace layoutenv::worker
