// Builds the web page's leaderboard from episodes that it lists through the broker.
#pragma once

#include <chrono>
#include <string>

#include "common/core/lru_cache.h"
#include "common/wire/requests.h"
#include "gateway/side_thread.h"

namespace layoutenv::web {

// Only the jobs of one SideThread may use it.
class Standings {
 public:
  // Returns the standings of the newest episodes that match. Listing them keeps a worker from
  // playing, so their number is bounded, and an answer that took several pages is cached briefly.
  Result<std::string> Json(wire::EpisodesRequest filter, gateway::SideThread& side);

 private:
  struct Kept {
    std::string json;
    std::chrono::steady_clock::time_point until;
  };

  LruCache<Kept> kept_{std::size_t{4} << 20U};
};

}  // namespace layoutenv::web
