#pragma once

#include <string>
#include <string_view>

#include "gateway/link.h"

namespace layoutenv::gateway {

// Which shard an episode is in, and which a new one should go to. It asks the broker now and then,
// and an answer that is out of date costs only speed. For one thread.
class Placement {
 public:
  explicit Placement(Link& link) : link_(link) {}

  // Episodes are spread over all shards where that spreads them over workers. A lone worker would
  // only have more files to commit, so there the shards take turns, a run of episodes each.
  std::string DrawEpisodeId(std::string_view suffix);

  int ShardOf(std::string_view episode_id);

 private:
  struct Fleet {
    int shards = 0;
    int workers = 0;

    static void Fields(auto& self, auto& field) {
      field("shards", self.shards);
      field("workers", self.workers);
    }
  };

  void Ask();

  Link& link_;
  Fleet fleet_;
  bool asking_ = false;
  std::uint64_t drawn_ = 0;
};

}  // namespace layoutenv::gateway
