// The rows of one commit, and the statement that makes it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/store/postgres/server.h"
#include "common/store/store.h"

namespace layoutenv::store::postgres {

struct Group {
  struct NewEpisode : Episode {
    std::int64_t key = 0;
  };
  struct NewStep : Step {
    std::int64_t key = 0;
  };

  std::map<MediaHash, std::string> media;
  std::vector<NewEpisode> episodes;
  std::vector<NewStep> steps;
  std::vector<Head> seen;  // Each must still be its episode's head.

  bool empty() const { return media.empty() && episodes.empty() && steps.empty() && seen.empty(); }

  // A call of the procedure `append`, which gives its verdict.
  Statement ToStatement(const Server& server, int shard, Durability durability) const;
};

}  // namespace layoutenv::store::postgres
