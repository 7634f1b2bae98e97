#include "common/core/lru_cache.h"

#include <gtest/gtest.h>

#include <vector>

#include "common/core/random.h"

namespace layoutenv {
namespace {

TEST(LruCache, DropsTheLeastRecentlyUsed) {
  LruCache<int> cache(25'000);
  cache.Put("a", 1, 10'000);
  cache.Put("b", 2, 10'000);
  cache.Put("b", 3, 10'000);
  EXPECT_EQ(*cache.Find("b"), 3);
  EXPECT_EQ(*cache.Find("a"), 1);
  cache.Put("c", 4, 10'000);
  EXPECT_EQ(cache.Find("b"), nullptr);
  EXPECT_EQ(cache.size(), 2);
  EXPECT_EQ(cache.Put("huge", 5, 1'000'000), 5);
  EXPECT_EQ(cache.size(), 1);
}

// Mostly in a cycle, where the cache's guess of the next key is right until an erasure spoils it.
TEST(LruCache, AgreesWithAPlainList) {
  constexpr std::size_t kRoom = 6;
  LruCache<int> cache(kRoom * 10'000 + 5'000);
  std::vector<int> held;  // The most recent last.
  Random random(1);
  int number = 0;
  for (int turn = 0; turn < 5000; ++turn) {
    number = random.Chance(0.7) ? (number + 1) % 5 : random.Between(0, 8);
    const std::string key = std::to_string(number);
    const bool was_held = std::erase(held, number) > 0;
    if (random.Chance(0.1)) {
      cache.Erase(key);
      continue;
    }
    const int* found = cache.Find(key);
    ASSERT_EQ(found == nullptr ? -1 : *found, was_held ? number : -1) << turn;
    if (!was_held || random.Chance(0.1)) cache.Put(key, number, 10'000);
    held.push_back(number);
    if (held.size() > kRoom) held.erase(held.begin());
  }
}

}  // namespace
}  // namespace layoutenv
