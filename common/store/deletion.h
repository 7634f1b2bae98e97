// Defines the values with which pruning and retention ask a store to delete episodes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/core/error.h"
#include "common/core/fields.h"

namespace layoutenv::store {

// In milliseconds. An episode is kept this long after its end, whatever the limits, so that its
// client can still fetch its grade or repeat its last step.
inline constexpr std::int64_t kLeastRetention = 1000;

// A store's writers keep within these limits by deleting episodes, in the order in which those
// ended. An episode in play is never deleted. An absent value means no limit.
struct Retention {
  std::optional<std::int64_t> bytes;
  std::optional<std::int64_t> milliseconds;  // Since an episode's end.

  bool is_on() const { return bytes || milliseconds; }
};

// Identifies an episode in the state that it had when it was chosen for deletion.
struct EpisodeVersion {
  std::string id;
  std::int64_t created_at = 0;
  int steps = 0;

  LE_FIELDS(id, created_at, steps);
};

struct Maintenance {
  // Lists the ids of deleted episodes. A PostgreSQL store lists none, and instead fails a commit
  // that relies on one.
  std::vector<std::string> deleted;
  // Reports a problem that the operator must fix, such as a full disk. The writer stays usable.
  Result<> health;
};

}  // namespace layoutenv::store
