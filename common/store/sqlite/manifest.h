// The files of a store's folder.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "common/core/files.h"
#include "common/store/sqlite/schema.h"

namespace layoutenv::store::sqlite {

// The version of the folder's own layout. Each shard has a version for its tables.
inline constexpr int kFolderFormat = 1;
inline constexpr std::string_view kManifestName = "store.json";
// In a backup that is being written, or that lacks what could not be read.
inline constexpr std::string_view kIncompleteName = "INCOMPLETE.txt";

struct Manifest {
  int format = kFolderFormat;
  std::string id;
  int shards = 0;

  Identity Of(int shard) const { return {id, shard, shards}; }

  static void Fields(auto& self, auto& field) {
    field.Required("format", self.format);
    field("id", self.id);
    field("shards", self.shards);
  }
};

// Fails with kNotFound if there is none, and kForbidden for a newer format.
Result<Manifest> ReadManifest(const fs::path& folder);
Result<> WriteManifest(const fs::path& file, const Manifest& manifest);

fs::path ShardPath(const fs::path& folder, int shard, std::string_view suffix = "sqlite");
// Where a prune writes a shard's successor. Whoever holds the shard's lock may remove it.
fs::path SuccessorPath(const fs::path& folder, int shard);

bool Exists(const fs::path& path);
// Replaces a file or an empty folder, in a way that survives a power cut.
Result<> Rename(const fs::path& from, const fs::path& to);

// Closed if another process holds the lock, unless it waits. A lock has a file of its own, since
// closing any descriptor of a database would drop SQLite's locks on it.
Result<Descriptor> Lock(const fs::path& path, bool waits = false);

}  // namespace layoutenv::store::sqlite
