#include "gateway/placement.h"

#include <gtest/gtest.h>

#include <set>

#include "common/core/shard.h"

namespace layoutenv::gateway {
namespace {

// A broker with four shards that knows only `info`.
class InfoLink final : public Link {
 public:
  void Answer(int workers) {
    if (!waiting_) return;
    const std::string info =
        codec::Pack(std::map<std::string, int>{{"shards", 4}, {"workers", workers}});
    codec::Parser parser;
    std::exchange(waiting_, nullptr)(parser.Parse(info));
  }

  void AfterTurn(std::function<void()> call) override { call(); }

 private:
  void Transmit(transport::Op, std::size_t, std::string_view, std::string_view,
                Handler handler) override {
    waiting_ = std::move(handler);
  }

  Handler waiting_;
};

TEST(Placement, ShardsTakeTurnsForALoneWorkerAndShareTheLoadForMore) {
  InfoLink link;
  Placement placement(link);
  const auto shards_of_next = [&](int episodes, int workers) {
    std::set<int> shards;
    for (int i = 0; i < episodes; ++i) {
      shards.insert(ShardOf(placement.DrawEpisodeId("~label"), 4));
      link.Answer(workers);
    }
    return shards.size();
  };
  shards_of_next(1, 1);
  EXPECT_EQ(shards_of_next(200, 1), 1);
  EXPECT_EQ(shards_of_next(4000, 1), 4);
  EXPECT_EQ(shards_of_next(300, 2), 4);
}

}  // namespace
}  // namespace layoutenv::gateway
