#include "common/store/sqlite/folder.h"

#include <sys/stat.h>

#include <chrono>
#include <set>
#include <thread>

#include "common/core/random.h"
#include "common/core/shard.h"
#include "common/store/full_disk.h"
#include "common/store/sqlite/manifest.h"
#include "common/store/sqlite/reader.h"
#include "common/store/sqlite/reserve.h"
#include "common/store/sqlite/served_shard.h"

namespace layoutenv::store::sqlite {
namespace {

FileProblem DescribeOtherFile(const fs::path& file) {
  const std::string name = Printable(file.string());
  if (file.filename() == kIncompleteName) {
    return {FileProblem::Kind::kIncomplete, name + " says that this backup is not whole"};
  }
  // No fleet starts beside a shard too many, and it may hold episodes.
  if (file.filename().string().starts_with("shard-") && file.extension() == ".sqlite") {
    return {FileProblem::Kind::kDamage, name + " is no shard of the store; move it elsewhere"};
  }
  return {FileProblem::Kind::kHarmless, name + " is no part of the store, and is ignored"};
}

bool HasFreePages(const fs::path& path, const Identity& identity, Migrations migrations) {
  Result<Database> file = OpenShard(path, Database::Access::kRead, identity, migrations);
  return file && file->Select<std::int64_t>("PRAGMA freelist_count").value_or(0) > 0;
}

class Folder final : public Store {
 public:
  Folder(fs::path path, Manifest manifest, std::optional<Error> manifest_damage,
         Migrations migrations)
      : path_(std::move(path)),
        manifest_(std::move(manifest)),
        manifest_damage_(std::move(manifest_damage)),
        migrations_(migrations) {
    // A copy of the folder is another store, though its manifest is the same. The place is that of
    // the folder in which the shards really lie.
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
    return Serve(shard, durability, Purpose::kWriting);
  }

  std::vector<FileProblem> FileProblems() const override {
    std::set<fs::path> others;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(path_, error)) {
      if (!entry.path().filename().string().starts_with('.')) others.insert(entry.path());
    }
    for (const std::string_view name :
         {kManifestName, kStoreLock, kReserveName, std::string_view("lost+found")}) {
      others.erase(path_ / name);
    }
    for (int shard = 0; shard < shard_count(); ++shard) {
      for (const char* suffix : {"sqlite", "sqlite-wal", "sqlite-shm", "sqlite-journal", "lock"}) {
        others.erase(ShardPath(path_, shard, suffix));
      }
    }
    std::vector<FileProblem> file_problems;
    if (manifest_damage_)
      file_problems.push_back({FileProblem::Kind::kDamage, manifest_damage_->Text()});
    if (IsSelection(manifest_.id)) {
      file_problems.push_back(
          {FileProblem::Kind::kHarmless,
           Printable(path_.string()) + " is a backup of only some of a store's episodes"});
    }
    for (const fs::path& other : others) file_problems.push_back(DescribeOtherFile(other));
    return file_problems;
  }

  Result<bool> IsInUse() const override {
    for (int shard = 0; shard < shard_count(); ++shard) {
      if (HasWriter(ShardPath(path_, shard))) return true;
    }
    return false;
  }

  Result<std::int64_t> Delete(int shard, std::span<const EpisodeVersion> episodes) const override {
    constexpr std::chrono::seconds kTimeout{60};
    const Descriptor lock = LE_TRY(Lock(path_ / kStoreLock, /*waits=*/true));
    const DeletionRequestFiles files(ShardPath(path_, shard));
    const DeletionRequest request{DrawId(), {episodes.begin(), episodes.end()}};
    const auto deadline = std::chrono::steady_clock::now() + kTimeout;
    std::optional<Result<std::int64_t>> freed;
    // The shard may change hands, or lose its worker, at any moment.
    while (!(freed = files.ReadAnswer(request)) && std::chrono::steady_clock::now() < deadline) {
      if (const auto own = LE_TRY(Serve(shard, Durability::kFull, Purpose::kDeleting)))
        return own->Prune(episodes);
      LE_TRY(files.Post(request));
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    files.Clear();
    if (freed) return *freed;
    return Fail(ErrorCode::kUnavailable,
                "the worker that has {} does not answer; it is frozen, or of an older release",
                Printable(ShardPath(path_, shard).string()));
  }

  Result<> Compact() const override {
    for (int shard = 0; shard < shard_count(); ++shard) {
      // Opening a shard writes to it, so those with nothing to give back are left alone.
      if (!HasFreePages(ShardPath(path_, shard), manifest_.Of(shard), migrations_)) continue;
      // Whatever keeps a file from shrinking, its free pages are used again.
      const auto own = Serve(shard, Durability::kFull, Purpose::kWriting);
      if (own && *own) static_cast<void>((*own)->MakeShrinkable());
    }
    return {};
  }

 private:
  // Null while another process has the shard.
  Result<std::unique_ptr<ServedShard>> Serve(int shard, Durability durability,
                                             Purpose purpose) const {
    const fs::path path = ShardPath(path_, shard);
    const fs::path lock_path = ShardPath(path_, shard, "lock");
    const auto attempt = [&]() -> Result<std::unique_ptr<ServedShard>> {
      const bool is_new = !Exists(lock_path);
      Descriptor lock = LE_TRY(Lock(lock_path));
      if (is_new) ShareLike(path, lock_path);
      if (!lock) return nullptr;
      return ServedShard::Open(path, manifest_.Of(shard), std::move(lock), durability, migrations_);
    };
    auto opened = attempt();
    if (opened || !IsDiskFull(opened.error())) return opened;
    ReleaseReserve(path_, purpose);
    return attempt();
  }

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
  const Descriptor lock = LE_TRY(Lock(folder / kStoreLock, /*waits=*/true));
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
    LE_TRY(CreateTables(database, content.Of(shard)));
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
