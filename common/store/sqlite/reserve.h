// A store sets some space aside in a file, since even deleting episodes needs room for SQLite's
// log. A process that runs out of space releases some of it. Until the reserve is refilled, a
// writer takes new rows only if its own file has free pages, which leaves the room to deletions.
#pragma once

#include <cstdint>
#include <filesystem>

namespace layoutenv::store::sqlite {

// This is enough to move one log into its shard, which then frees that log's space for the next.
inline constexpr std::int64_t kReserveBytes = std::int64_t{8} << 20U;

// Refills the reserve. Returns false if the disk has no room for that, or has no other room left.
bool KeepReserve(const std::filesystem::path& folder);

// Whatever filled the disk may take the released space too, so only a deletion gets all of it. A
// reader gets a little, and a writer that opens or closes gets the first half.
enum class Purpose : std::uint8_t { kReading, kWriting, kDeleting };
void ReleaseReserve(const std::filesystem::path& folder, Purpose purpose);

}  // namespace layoutenv::store::sqlite
