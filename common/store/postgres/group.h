// A Group holds the rows of one commit until they are sent, in a single statement. It is a plain
// value, which the shard's writer owns.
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
  struct NewStep : StepRecord {
    std::int64_t key = 0;
  };

  std::map<MediaHash, std::string> media;
  std::vector<NewEpisode> episodes;
  std::vector<NewStep> steps;
  std::vector<Head> seen;        // Each must still be its episode's head.
  std::vector<std::string> ids;  // Names every episode that was read, used or added.

  bool empty() const { return media.empty() && episodes.empty() && steps.empty() && seen.empty(); }

  // Returns a call of the procedure `append`, whose result says whether the group was committed.
  // Durability::kNormal lowers synchronous_commit to `local`, which waits for no standby.
  Statement ToStatement(const Server& server, int shard, Durability durability) const;
};

}  // namespace layoutenv::store::postgres
