// Tells which shard an episode is in, and draws ids that put new episodes in suitable shards.
#pragma once

#include <string>
#include <string_view>

#include "gateway/link.h"

namespace layoutenv::gateway {

// It asks the broker for the numbers of shards and workers now and then; a stale answer costs only
// speed. Only the link's thread may call it, and the link must outlive it.
class Placement {
 public:
  explicit Placement(Link& link) : link_(link) {}

  // With several workers, episodes are spread over all shards. With one, that would only mean more
  // files to commit, so 1,024 episodes in a row go to the same shard.
  std::string DrawEpisodeId(std::string_view suffix);

  int ShardOf(std::string_view episode_id);

 private:
  struct Fleet {
    int shards = 0;
    int workers = 0;

    LE_FIELDS(shards, workers);
  };

  void Ask();

  Link& link_;
  Fleet fleet_;
  bool asking_ = false;
  std::uint64_t drawn_ = 0;
};

}  // namespace layoutenv::gateway
