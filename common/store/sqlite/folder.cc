#include "common/store/sqlite/folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cerrno>

#include "common/codec/json.h"
#include "common/core/files.h"
#include "common/core/random.h"
#include "common/core/shard.h"
#include "common/store/sqlite/reader.h"
#include "common/store/sqlite/writer.h"

namespace layoutenv::store::sqlite {
namespace {

// The version of the folder's own layout. Each shard has a version for its tables.
constexpr int kFolderFormat = 1;
constexpr std::string_view kManifestName = "store.json";

struct Manifest {
  int format = kFolderFormat;
  std::string id;
  int shards = 0;

  static void Fields(auto& self, auto& field) {
    field.Required("format", self.format);
    field("id", self.id);
    field("shards", self.shards);
  }
};

fs::path ShardPath(const fs::path& folder, int shard, std::string_view suffix = "sqlite") {
  return folder / fmt::format("shard-{:03}.{}", shard, suffix);
}

bool Exists(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

// Closed if another process holds the lock, which only LOCK_NB can find. The lock has a file of its
// own, since closing any descriptor of a database would drop SQLite's locks on it.
Result<Descriptor> Lock(const fs::path& path, int operation) {
  Descriptor lock(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (lock && flock(lock.get(), operation) == 0) return lock;
  if (lock && errno == EWOULDBLOCK) return Descriptor();
  return Fail(ErrorCode::kUnavailable, "cannot lock {}: {}", Printable(path.string()),
              SystemMessage(errno));
}

class Folder final : public Store {
 public:
  Folder(fs::path path, Manifest manifest, Migrations migrations)
      : path_(std::move(path)), manifest_(std::move(manifest)), migrations_(migrations) {}

  const std::string& id() const override { return manifest_.id; }
  int shard_count() const override { return manifest_.shards; }

  Result<std::unique_ptr<ShardReader>> OpenReader(int shard) const override {
    return Reader::Open(ShardPath(path_, shard), shard, migrations_);
  }

  Result<std::unique_ptr<ShardWriter>> OpenWriter(int shard, Durability durability) const override {
    Descriptor lock = LE_TRY(Lock(ShardPath(path_, shard, "lock"), LOCK_EX | LOCK_NB));
    if (!lock) return nullptr;
    return sqlite::OpenWriter(ShardPath(path_, shard), shard, std::move(lock), durability,
                              migrations_);
  }

 private:
  fs::path path_;
  Manifest manifest_;
  Migrations migrations_;
};

}  // namespace

Result<> CreateFolder(const fs::path& folder, int shards) {
  const fs::path manifest = folder / kManifestName;
  if (Exists(manifest)) return {};
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) return BadRequest("cannot create {}: {}", Printable(folder.string()), error.message());
  const Descriptor lock = LE_TRY(Lock(folder / "store.lock", LOCK_EX));
  if (Exists(manifest)) return {};

  // The draft marks a creation that was interrupted, as opposed to a store that lost its manifest.
  const fs::path draft = manifest.string() + ".new";
  if (!Exists(draft) && Exists(ShardPath(folder, 0))) {
    return BadRequest("{} has shards but no {}; restore that file", Printable(folder.string()),
                      kManifestName);
  }
  const Manifest content{kFolderFormat, DrawId(), shards};
  LE_TRY(WriteFile(draft, codec::ToJson(content, codec::JsonStyle::kIndented) + "\n"));
  for (int shard = 0; shard < shards; ++shard) {
    Database database = LE_TRY(Database::Open(ShardPath(folder, shard), Database::Access::kCreate));
    LE_TRY(Migrate(database, CurrentMigrations()));
    LE_TRY(database.Script("PRAGMA journal_mode = WAL"));
  }
  SyncFolder(folder);
  fs::rename(draft, manifest, error);
  if (error)
    return BadRequest("cannot write {}: {}", Printable(manifest.string()), error.message());
  SyncFolder(folder);
  SyncFolder(folder / "..");
  return {};
}

Result<std::unique_ptr<Store>> OpenFolder(const fs::path& folder, Migrations migrations) {
  const std::string name = Printable(folder.string());
  const Result<std::string> json = ReadFile(folder / kManifestName, 1U << 20U);
  if (!json && json.error().code == ErrorCode::kNotFound) {
    return Fail(ErrorCode::kNotFound,
                "there is no store in {}: it has no {}. Name one with --store", name,
                kManifestName);
  }
  Manifest manifest = LE_TRY_ABOUT(fmt::format("{}/{}", name, kManifestName),
                                   codec::FromJson<Manifest>(LE_TRY(json)));
  if (manifest.format > kFolderFormat) return TooNew(name, manifest.format, kFolderFormat);
  if (manifest.shards < 1 || manifest.shards > kMaxShards ||
      Exists(ShardPath(folder, manifest.shards))) {
    return BadRequest("{}/{}: shards ({}) is not the number of shard files", name, kManifestName,
                      manifest.shards);
  }
  for (int shard = 0; shard < manifest.shards; ++shard) {
    // Only the header, and in a way that leaves no trace in a store that must stay untouched.
    Database file = LE_TRY(Database::Open(ShardPath(folder, shard), Database::Access::kImmutable));
    const Result<int> version = ReadVersion(file, migrations);
    // Any other failure may be a writer's checkpoint in progress; opening the shard will tell.
    if (!version && version.error().code == ErrorCode::kForbidden) return Failure(version.error());
  }
  // A copy of the folder is another store, though its manifest is the same.
  struct stat place{};
  stat(ShardPath(folder, 0).c_str(), &place);
  manifest.id += fmt::format("@{}:{}", place.st_dev, place.st_ino);
  return std::make_unique<Folder>(folder, std::move(manifest), migrations);
}

}  // namespace layoutenv::store::sqlite
