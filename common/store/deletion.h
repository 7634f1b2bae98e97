// What pruning and retention ask of a store.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/core/error.h"

namespace layoutenv::store {

// In milliseconds. An episode is kept this long after its end, whatever the limits, so that its
// client can still fetch its grade or repeat its last step.
inline constexpr std::int64_t kLeastRetention = 1000;

// Limits that a store's writers keep by deleting episodes, in the order in which those ended. An
// episode in play is never deleted. What is absent is no limit.
struct Retention {
  std::optional<std::int64_t> bytes;
  std::optional<std::int64_t> milliseconds;  // Since an episode's end.

  bool is_on() const { return bytes || milliseconds; }
};

// An episode as it stood when it was chosen for deletion.
struct EpisodeVersion {
  std::string id;
  std::int64_t created_at = 0;
  int steps = 0;

  static void Fields(auto& self, auto& field) {
    field("id", self.id);
    field("created_at", self.created_at);
    field("steps", self.steps);
  }
};

// What came of ShardWriter::Maintain.
struct Maintenance {
  // The ids of episodes that are gone. A shared store names none, and fails a commit that relies on
  // one instead.
  std::vector<std::string> deleted;
  // What the store's operator must mend, such as a full disk. The writer stays usable.
  Result<> health;
};

}  // namespace layoutenv::store
