// Verifies a store: it replays every stored episode, and compares each number with the stored one
// exactly.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/store/store.h"

namespace layoutenv::analysis {

struct Mismatch {
  std::optional<std::string> episode_id;  // Absent for damage to a shard as a whole.
  std::string problem;

  LE_FIELDS(episode_id, problem);
};

struct Verdict {
  static constexpr std::size_t kMostListed = 100;

  bool ok = true;
  bool damaged = false;  // Set for damage, but not for parts that are missing or unreachable.
  std::size_t episodes = 0;
  std::size_t steps = 0;
  std::size_t mismatch_count = 0;
  std::vector<Mismatch> mismatches;   // The first problem of each of the first episodes.
  std::vector<std::string> warnings;  // The first harmless files, and checks that were left out.

  LE_FIELDS(ok, damaged, episodes, steps, mismatch_count, mismatches, warnings);
};

// Covers the episodes that had begun by the call, on several threads. Safe beside a running fleet.
// SQLite's check of a shard's structure needs one long transaction, during which the log would
// grow. It is left out, with a warning, for a shard of over 16 MB that a worker has open and wrote
// to in the last minute.
// `progress` gets the share that is done, from one thread at a time.
Verdict Verify(const store::Store& store, const std::function<void(double)>& progress = {});

}  // namespace layoutenv::analysis
