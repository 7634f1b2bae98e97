// A store sets some space aside in a file, since deleting episodes from a full disk needs room for
// SQLite's log. Whoever runs out of space gives the reserve up. Writers then take no new episodes or
// steps until they can set it aside again, and so leave the room to deletions.
#pragma once

#include <cstdint>
#include <filesystem>

namespace layoutenv::store::sqlite {

// Enough to move one log into its shard, which then frees that log's space for the next.
inline constexpr std::int64_t kReserveBytes = std::int64_t{8} << 20U;

// Sets the reserve aside if it is not. False if the disk has no room for it, or none beside it.
bool KeepReserve(const std::filesystem::path& folder);
// False if there was none, or if it could not be removed.
bool ReleaseReserve(const std::filesystem::path& folder);

}  // namespace layoutenv::store::sqlite
