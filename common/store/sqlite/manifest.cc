#include "common/store/sqlite/manifest.h"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>

#include "common/codec/json.h"
#include "common/core/shard.h"

namespace layoutenv::store::sqlite {

Result<Manifest> ReadManifest(const fs::path& folder) {
  const std::string name = Printable((folder / kManifestName).string());
  Manifest manifest = LE_TRY_ABOUT(
      name, codec::FromJson<Manifest>(LE_TRY(ReadFile(folder / kManifestName, 1U << 20U))));
  if (manifest.format > kFolderFormat) {
    return TooNew(Printable(folder.string()), manifest.format, kFolderFormat);
  }
  if (manifest.shards < 1 || manifest.shards > kMaxShards) {
    return BadRequest("{}: shards ({}) is not from 1 to {}", name, manifest.shards, kMaxShards);
  }
  return manifest;
}

Result<> WriteManifest(const fs::path& file, const Manifest& manifest) {
  return WriteFile(file, codec::ToJson(manifest, codec::JsonStyle::kIndented) + "\n");
}

fs::path ShardPath(const fs::path& folder, int shard, std::string_view suffix) {
  return folder / fmt::format("shard-{:03}.{}", shard, suffix);
}

fs::path SuccessorPath(const fs::path& folder, int shard) {
  return ShardPath(folder, shard, "pruned");
}

bool Exists(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

Result<> Rename(const fs::path& from, const fs::path& to) {
  std::error_code error;
  fs::rename(from, to, error);
  if (error) return BadRequest("cannot write {}: {}", Printable(to.string()), error.message());
  SyncFolder(to.parent_path());
  return {};
}

Result<Descriptor> Lock(const fs::path& path, bool waits) {
  Descriptor lock(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (lock && flock(lock.get(), waits ? LOCK_EX : LOCK_EX | LOCK_NB) == 0) return lock;
  if (lock && errno == EWOULDBLOCK) return Descriptor();
  return Fail(ErrorCode::kUnavailable, "cannot lock {}: {}", Printable(path.string()),
              SystemMessage(errno));
}

}  // namespace layoutenv::store::sqlite
