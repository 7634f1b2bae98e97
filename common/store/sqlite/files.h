// Names the files of a store's folder, locks them, and changes them so as to survive a power cut.
#pragma once

#include <filesystem>
#include <string_view>

#include "common/core/files.h"

namespace layoutenv::store::sqlite {

namespace fs = std::filesystem;

inline constexpr std::string_view kManifestName = "store.json";
// A process holds this lock while it creates the store, writes it as a backup, or prunes it.
inline constexpr std::string_view kStoreLock = "store.lock";
// See reserve.h.
inline constexpr std::string_view kReserveName = "store.reserve";
// This file marks a backup that is still being written, or that lacks what could not be read.
inline constexpr std::string_view kIncompleteName = "INCOMPLETE.txt";

fs::path ShardPath(const fs::path& folder, int shard, std::string_view suffix = "sqlite");

bool Exists(const fs::path& path);
// Whether an errno value says that the disk, or the user's quota, is full.
bool IsLackOfSpace(int error_number);
// Gives a file the model's owner and permissions, as far as this process may. The fleet's user can
// then use what root has made.
void ShareLike(const fs::path& model, const fs::path& file);
// Also creates the folders that lead to it.
Result<> MakeFolder(const fs::path& folder);
// Replaces a file or an empty folder.
Result<> Rename(const fs::path& from, const fs::path& to);

// Unless `waits` is set, returns a closed descriptor if another process holds the lock. A lock has
// its own file, since closing any descriptor of a database would drop SQLite's locks on it.
Result<Descriptor> Lock(const fs::path& path, bool waits = false);
// Whether a process holds the lock of the shard in this file.
bool HasWriter(fs::path shard);

}  // namespace layoutenv::store::sqlite
