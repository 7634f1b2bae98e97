// Carries out the resets of one request. Slow ones are prepared as side work, and large files are
// committed one by one, so that neither holds up other clients for long.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "worker/episode_builder.h"
#include "worker/episodes.h"
#include "worker/progress.h"
#include "worker/request_hash.h"

namespace layoutenv::worker {

// It lives for one part of the request. All that it is given must outlive it.
class Resets {
 public:
  struct Row {
    std::size_t number;
    const std::string* episode_id;
    std::optional<std::int64_t> seed;
  };
  // Refuses a start that the request cannot use.
  using Check = std::function<Result<>(const Simulation& start)>;

  // Without `progress`, no reset pauses.
  Resets(const ResetOptions& options, std::vector<Row> rows, int shard, Episodes& episodes,
         EpisodeBuilder& builder, Progress* progress);

  // Returns whether the next row waits for side work, which it then sets.
  bool AskForSideWork();
  // Runs the next row. Returns nothing if the request must pause first.
  std::optional<Result<StartedEpisode>> RunNext(const Check& check = nullptr);

 private:
  bool StoreFilesAhead(const Row& row, Progress::Prepared& prepared);

  const ResetOptions& options_;
  const std::vector<Row> rows_;
  const int shard_;
  Episodes& episodes_;
  EpisodeBuilder& builder_;
  Progress* const progress_;  // Null for quick resets too.
  std::optional<ResetHasher> hasher_;
  std::size_t next_ = 0;
};

}  // namespace layoutenv::worker
