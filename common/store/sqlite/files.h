// The files of a store's folder: their names, and changes to them that survive a power cut.
#pragma once

#include <filesystem>
#include <string_view>

#include "common/core/files.h"

namespace layoutenv::store::sqlite {

namespace fs = std::filesystem;

inline constexpr std::string_view kManifestName = "store.json";
// Held by whoever creates the store, or writes it as a backup.
inline constexpr std::string_view kCreationLock = "store.lock";
// In a backup that is being written, or that lacks what could not be read.
inline constexpr std::string_view kIncompleteName = "INCOMPLETE.txt";

fs::path ShardPath(const fs::path& folder, int shard, std::string_view suffix = "sqlite");
// Where a prune writes a shard's successor. Whoever holds the shard's lock may remove it.
fs::path SuccessorPath(const fs::path& folder, int shard);

bool Exists(const fs::path& path);
// Also creates the folders that lead to it.
Result<> MakeFolder(const fs::path& folder);
// Replaces a file or an empty folder.
Result<> Rename(const fs::path& from, const fs::path& to);

// Closed if another process holds the lock, unless it waits. A lock has a file of its own, since
// closing any descriptor of a database would drop SQLite's locks on it.
Result<Descriptor> Lock(const fs::path& path, bool waits = false);

}  // namespace layoutenv::store::sqlite
