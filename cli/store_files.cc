#include "cli/store_files.h"

#include <fnmatch.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <utility>

#include "common/core/text.h"
#include "common/store/sqlite/manifest.h"

namespace layoutenv::cli {
namespace {

namespace fs = std::filesystem;
namespace sqlite = store::sqlite;

// A damaged store or an unfinished backup counts too. One of these files alone proves nothing: a
// user's layout may be named store.json, and a shard may have been copied to any folder.
bool IsStoreFolder(const fs::path& folder) {
  const std::array files = {folder / sqlite::kManifestName,   folder / sqlite::kStoreLock,
                            folder / sqlite::kIncompleteName, sqlite::ShardPath(folder, 0),
                            sqlite::ShardPath(folder, 1),     sqlite::ShardPath(folder, 0, "lock")};
  return std::ranges::count_if(files, sqlite::Exists) > 1 ||
         sqlite::ReadManifest(folder).has_value();
}

bool IsInPostgresCluster(fs::path folder) {
  for (; folder.has_relative_path(); folder = folder.parent_path()) {
    if (sqlite::Exists(folder / "PG_VERSION")) return true;
  }
  return false;
}

// By the first bytes of a database and of its write-ahead log, as SQLite's file format has them.
bool HasSqliteHeader(const fs::path& file) {
  std::error_code ignored;
  if (!fs::is_regular_file(file, ignored)) return false;
  std::string start(16, '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  return start.starts_with("SQLite format 3") || start.starts_with("\x37\x7f\x06");
}

// A file that is not there yet counts too, since SQLite would take it for a database's log.
bool IsShardFile(const fs::path& file) {
  const auto is_named = [&](const char* pattern) {
    return fnmatch(pattern, file.filename().c_str(), 0) == 0;
  };
  if (is_named("shard-[0-9]*.sqlite*") || is_named("shard-[0-9]*.lock")) return true;
  const bool is_companion = is_named("*-wal") || is_named("*-shm") || is_named("*-journal");
  return HasSqliteHeader(file) ||
         (is_companion && HasSqliteHeader(file.native().substr(0, file.native().rfind('-'))));
}

}  // namespace

Result<> CheckOutsideStores(const fs::path& path) {
  // The file, or the outermost of the folders that would be made for it.
  fs::path entry = RealPath(path);
  while (entry.has_relative_path() && !sqlite::Exists(entry.parent_path())) {
    entry = entry.parent_path();
  }
  if (IsStoreFolder(entry.parent_path()) || IsInPostgresCluster(entry.parent_path())) {
    return BadRequest("{} lies in the store {}; write to another folder", Printable(path.string()),
                      Printable(entry.parent_path().string()));
  }
  if (!IsShardFile(entry)) return {};
  return BadRequest("{} is a file of a store or database, or named like one; choose another name",
                    Printable(path.string()));
}

void WriteAsPrivatelyAs(const std::string& store) {
  mode_t closed = 0;
  // `needed` is the permission bit of "others" without which the path cannot be used.
  const auto narrow = [&](const fs::path& path, mode_t needed) {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0) return false;
    const bool others = (status.st_mode & needed) != 0;
    // To a file of another group, the members of the user's own group are among the others.
    const bool group = status.st_gid == getegid() ? (status.st_mode & (needed << 3U)) != 0 : others;
    if (!others) closed |= S_IRWXO;
    if (!group) closed |= S_IRWXG;
    return true;
  };
  if (!narrow(store, S_IXOTH)) closed = S_IRWXG | S_IRWXO;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(store, ignored)) {
    if (entry.path().extension() != ".sqlite") continue;
    mode_t needed = S_IROTH;
    for (fs::path path = RealPath(entry); path.has_relative_path(); path = path.parent_path()) {
      narrow(path, std::exchange(needed, S_IXOTH));
    }
  }
  umask(umask(closed) | closed);
}

}  // namespace layoutenv::cli
