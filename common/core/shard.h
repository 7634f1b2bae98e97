// Maps an episode's id to its shard. The broker and the stores all use these functions, and stored
// episodes are found by them, so the mapping must never change.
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
