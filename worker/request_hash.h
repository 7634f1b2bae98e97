// Hashes that tell a repeated reset or fork from a conflicting one. Stores hold them, so a
// request's hash never changes. It does not depend on the order in which fields are declared, nor
// on fields that are absent or have their default, which later versions may therefore add at any
// depth.
#pragma once

#include <cstdint>
#include <optional>

#include "common/wire/requests.h"

namespace layoutenv::worker {

// The same for a reset that comes alone or packed.
class ResetHasher {
 public:
  explicit ResetHasher(const ResetOptions& options);

  // Two seeds never give one hash with the same options.
  std::int64_t With(std::optional<std::int64_t> seed) const {
    return options_hash_ ^ seed.value_or(INT64_MIN);
  }

 private:
  std::int64_t options_hash_;
};

// Of all but the new episode's id.
std::int64_t HashFork(wire::ForkRequest request);

}  // namespace layoutenv::worker
