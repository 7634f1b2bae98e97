#include "common/core/lru_cache.h"

#include <gtest/gtest.h>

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

}  // namespace
}  // namespace layoutenv
