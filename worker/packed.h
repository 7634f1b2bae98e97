#pragma once

#include "common/wire/requests.h"
#include "worker/episodes.h"
#include "worker/stage.h"

namespace layoutenv::worker {

// Tells a repeated reset from a conflicting one, whether it comes alone or packed.
class ResetHasher {
 public:
  explicit ResetHasher(const wire::ResetOptions& options)
      : options_hash_(wire::HashFields(codec::Pack(options))) {}

  // Two seeds never give one hash with the same options.
  std::int64_t With(std::optional<std::int64_t> seed) const {
    return options_hash_ ^ seed.value_or(INT64_MIN);
  }

 private:
  std::int64_t options_hash_;
};

// Runs each row as a reset or step of its own would. A row that fails leaves the others alone.
Result<wire::PackedReply> RunPacked(const wire::PackedRequest& request, int shard,
                                    Episodes& episodes, Stage& stage,
                                    const std::function<void()>& on_progress);

}  // namespace layoutenv::worker
