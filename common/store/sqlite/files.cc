#include "common/store/sqlite/files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "common/core/text.h"

namespace layoutenv::store::sqlite {

fs::path ShardPath(const fs::path& folder, int shard, std::string_view suffix) {
  return folder / fmt::format("shard-{:03}.{}", shard, suffix);
}

bool Exists(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

bool IsLackOfSpace(int error_number) { return error_number == ENOSPC || error_number == EDQUOT; }

void ShareLike(const fs::path& model, const fs::path& file) {
  const Descriptor opened(open(file.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  struct stat status{};
  if (!opened || stat(model.c_str(), &status) != 0) return;
  std::ignore = fchown(opened.get(), status.st_uid, status.st_gid);
  fchmod(opened.get(), status.st_mode & 0666U);
}

Result<> MakeFolder(const fs::path& folder) {
  std::error_code error;
  const fs::path whole = fs::absolute(folder, error);
  fs::path existing = whole;
  while (existing.has_relative_path() && !Exists(existing)) existing = existing.parent_path();
  fs::create_directories(folder, error);
  if (error) return BadRequest("cannot create {}: {}", Printable(folder.string()), error.message());
  // Whoever made the folder itself may not have synced it either.
  SyncFolder(whole / "..");
  for (fs::path made = whole; made != existing; made = made.parent_path()) {
    SyncFolder(made.parent_path());
  }
  return {};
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

bool HasWriter(fs::path shard) {
  const Descriptor lock(open(shard.replace_extension("lock").c_str(), O_RDONLY | O_CLOEXEC));
  return lock && flock(lock.get(), LOCK_SH | LOCK_NB) != 0;
}

}  // namespace layoutenv::store::sqlite
