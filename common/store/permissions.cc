#include "common/store/permissions.h"

#include <sys/stat.h>

#include "common/store/sqlite/files.h"

namespace layoutenv::store {

std::filesystem::perms PermissionsOfCopy(const Store& store, const std::filesystem::path& copy) {
  namespace fs = std::filesystem;
  struct stat target{};
  if (!store.folder() || stat(copy.c_str(), &target) != 0) return fs::perms::owner_all;
  bool group_reads = true;
  bool others_read = true;
  for (int shard = 0; shard < store.shard_count(); ++shard) {
    std::error_code error;
    fs::path path = fs::canonical(sqlite::ShardPath(*store.folder(), shard), error);
    // They need to read the file, and to pass through each folder that leads to it.
    for (mode_t needed = S_IROTH; path.has_relative_path(); needed = S_IXOTH) {
      struct stat source{};
      if (stat(path.c_str(), &source) != 0) return fs::perms::owner_all;
      const bool admits_others = (source.st_mode & needed) != 0;
      const bool admits_group = (source.st_mode & (needed << 3U)) != 0;
      const bool is_same_group = source.st_gid == target.st_gid;
      group_reads &= admits_group && (is_same_group || admits_others);
      others_read &= admits_others && (is_same_group || admits_group);
      path = path.parent_path();
    }
  }
  const mode_t mask = umask(077);
  umask(mask);
  return static_cast<fs::perms>(0700U |
                                (((group_reads ? 070U : 0U) | (others_read ? 07U : 0U)) & ~mask));
}

}  // namespace layoutenv::store
