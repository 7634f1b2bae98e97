#include "common/store/sqlite/folder.h"

#include <sys/stat.h>

#include <set>

#include "common/core/random.h"
#include "common/core/shard.h"
#include "common/store/sqlite/manifest.h"
#include "common/store/sqlite/prune.h"
#include "common/store/sqlite/reader.h"
#include "common/store/sqlite/writer.h"

namespace layoutenv::store::sqlite {
namespace {

Stray DescribeStray(const fs::path& file) {
  const std::string name = Printable(file.string());
  if (file.filename() == kIncompleteName) {
    return {Stray::Kind::kIncomplete, name + " says that this backup is not whole"};
  }
  // No fleet starts beside a shard too many, and it may hold episodes.
  if (file.filename().string().starts_with("shard-") && file.extension() == ".sqlite") {
    return {Stray::Kind::kDamage, name + " is no shard of the store; move it elsewhere"};
  }
  return {Stray::Kind::kHarmless, name + " is no part of the store, and is ignored"};
}

class Folder final : public Store {
 public:
  Folder(fs::path path, Manifest manifest, std::optional<Error> manifest_damage,
         Migrations migrations)
      : path_(std::move(path)),
        manifest_(std::move(manifest)),
        manifest_damage_(std::move(manifest_damage)),
        migrations_(migrations) {
    // A copy of the folder is another store, though its manifest is the same. Pruning replaces the
    // shards' files, so the place is that of the folder in which they really lie.
    std::error_code ignored;
    struct stat place{};
    stat(fs::weakly_canonical(ShardPath(path_, 0), ignored).parent_path().c_str(), &place);
    id_ = fmt::format("{}@{}:{}", manifest_.id, place.st_dev, place.st_ino);
  }

  const std::string& id() const override { return id_; }
  int shard_count() const override { return manifest_.shards; }

  Result<std::unique_ptr<ShardReader>> OpenReader(int shard) const override {
    return Reader::Open(ShardPath(path_, shard), manifest_.Of(shard), migrations_);
  }

  Result<std::unique_ptr<ShardWriter>> OpenWriter(int shard, Durability durability) const override {
    Descriptor lock = LE_TRY(Lock(ShardPath(path_, shard, "lock")));
    if (!lock) return nullptr;
    std::error_code ignored;
    fs::remove(SuccessorPath(path_, shard), ignored);
    return sqlite::OpenWriter(ShardPath(path_, shard), manifest_.Of(shard), std::move(lock),
                              durability, migrations_);
  }

  std::vector<Stray> Strays() const override {
    std::set<fs::path> others;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(path_, error)) {
      if (!entry.path().filename().string().starts_with('.')) others.insert(entry.path());
    }
    for (const std::string_view name :
         {kManifestName, kCreationLock, std::string_view("lost+found")}) {
      others.erase(path_ / name);
    }
    for (int shard = 0; shard < shard_count(); ++shard) {
      for (const char* suffix : {"sqlite", "sqlite-wal", "sqlite-shm", "sqlite-journal", "lock"}) {
        others.erase(ShardPath(path_, shard, suffix));
      }
      others.erase(SuccessorPath(path_, shard));
    }
    std::vector<Stray> strays;
    if (manifest_damage_) strays.push_back({Stray::Kind::kDamage, manifest_damage_->Text()});
    for (const fs::path& other : others) strays.push_back(DescribeStray(other));
    return strays;
  }

  Result<std::int64_t> Prune(const Filter& filter,
                             const std::function<Result<>()>& confirm) const override {
    return PruneFolder(path_, manifest_, filter, confirm);
  }

 private:
  fs::path path_;
  Manifest manifest_;
  std::optional<Error> manifest_damage_;
  Migrations migrations_;
  std::string id_;
};

Result<> CheckFiles(const fs::path& folder) {
  const int shards = LE_TRY(ReadManifest(folder)).shards;
  for (int shard = 0; shard <= shards; ++shard) {
    const fs::path path = ShardPath(folder, shard);
    if (Exists(path) == (shard < shards)) continue;
    return BadRequest("{} is {}, though {} counts {} shards", Printable(path.string()),
                      shard < shards ? "missing" : "there", kManifestName, shards);
  }
  return {};
}

// Only the main file, and in a way that leaves no trace in a store that must stay untouched.
Result<Database> Peek(const fs::path& path, Migrations migrations) {
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) return Fail(ErrorCode::kNotFound, "no such file");
  Database file = LE_TRY(Database::Open(path, Database::Access::kImmutable));
  LE_TRY(ReadVersion(file, migrations));
  return file;
}

// What the first shard that can tell says of its store.
std::optional<Manifest> RecoverManifest(const fs::path& folder, Migrations migrations) {
  for (int shard = 0; shard < kMaxShards; ++shard) {
    Result<Database> file = Peek(ShardPath(folder, shard), migrations);
    if (!file) continue;
    const Result<Identity> identity = ReadIdentity(*file);
    if (identity && identity->shards > shard && identity->shards <= kMaxShards) {
      return Manifest{kFolderFormat, identity->store, identity->shards};
    }
  }
  return std::nullopt;
}

}  // namespace

Result<> CreateFolder(const fs::path& folder, int shards) {
  const fs::path manifest = folder / kManifestName;
  if (Exists(manifest)) return CheckFiles(folder);
  LE_TRY(MakeFolder(folder));
  const Descriptor lock = LE_TRY(Lock(folder / kCreationLock, /*waits=*/true));
  if (Exists(manifest)) return {};

  // The draft marks a creation that was interrupted, as opposed to a store that lost its manifest.
  const fs::path draft = manifest.string() + ".new";
  if (!Exists(draft) && Exists(ShardPath(folder, 0))) {
    return BadRequest("{} has shards but no {}; restore that file", Printable(folder.string()),
                      kManifestName);
  }
  // An interrupted creation may have made more.
  while (shards < kMaxShards && Exists(ShardPath(folder, shards))) ++shards;
  const Manifest content{kFolderFormat, DrawId(), shards};
  LE_TRY(WriteManifest(draft, content));
  for (int shard = 0; shard < shards; ++shard) {
    Database database = LE_TRY(Database::Open(ShardPath(folder, shard), Database::Access::kCreate));
    LE_TRY(Migrate(database, CurrentMigrations()));
    LE_TRY(WriteIdentity(database, content.Of(shard)));
    LE_TRY(database.Script("PRAGMA journal_mode = WAL"));
  }
  SyncFolder(folder);
  return Rename(draft, manifest);
}

Result<std::unique_ptr<Store>> OpenFolder(const fs::path& folder, Migrations migrations) {
  if (std::error_code ignored; fs::is_regular_file(folder, ignored)) {
    return BadRequest("{} is a file; --store takes the folder that holds {}",
                      Printable(folder.string()), kManifestName);
  }
  Result<Manifest> manifest = ReadManifest(folder);
  std::optional<Error> damage;
  if (!manifest) {
    if (manifest.error().code == ErrorCode::kForbidden) return Failure(manifest.error());
    const std::optional<Manifest> recovered = RecoverManifest(folder, migrations);
    if (!recovered && manifest.error().code == ErrorCode::kNotFound) {
      return Fail(ErrorCode::kNotFound,
                  "there is no store in {}: it has no {}. Name one with --store",
                  Printable(folder.string()), kManifestName);
    }
    if (!recovered) return Failure(manifest.error());
    damage = manifest.error();
    manifest = *recovered;
  }
  for (int shard = 0; shard < manifest->shards; ++shard) {
    const Result<Database> file = Peek(ShardPath(folder, shard), migrations);
    // Any other failure may be a writer's checkpoint in progress; opening the shard will tell.
    if (!file && file.error().code == ErrorCode::kForbidden) return Failure(file.error());
  }
  return std::make_unique<Folder>(folder, std::move(*manifest), std::move(damage), migrations);
}

}  // namespace layoutenv::store::sqlite
