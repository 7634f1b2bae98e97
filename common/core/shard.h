// Maps an episode's id to its shard. Requests are routed and stored episodes are found by this
// mapping, so it must never change.
#pragma once

#include <cstdint>
#include <string_view>

#include "common/core/hash.h"

namespace layoutenv {

inline constexpr int kMaxShards = 256;

// The part of an episode's id that picks its shard: all of it, up to a first ':'.
inline std::string_view ShardKey(std::string_view episode_id) {
  return episode_id.substr(0, episode_id.find(':'));
}

inline std::uint64_t ShardHash(std::string_view episode_id) {
  return StableHash(ShardKey(episode_id));
}

inline int ShardOf(std::string_view episode_id, int shards) {
  return static_cast<int>(ShardHash(episode_id) % shards);
}

}  // namespace layoutenv
