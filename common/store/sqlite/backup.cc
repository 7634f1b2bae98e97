#include "common/store/sqlite/backup.h"

#include <sys/stat.h>

#include "common/core/random.h"
#include "common/store/sqlite/copy.h"
#include "common/store/sqlite/folder.h"
#include "common/store/sqlite/manifest.h"
#include "common/store/sqlite/writer.h"

namespace layoutenv::store::sqlite {
namespace {

bool IsMountPoint(const fs::path& folder) {
  struct stat own{};
  struct stat outer{};
  return stat(folder.c_str(), &own) == 0 && stat(folder.parent_path().c_str(), &outer) == 0 &&
         own.st_dev != outer.st_dev;
}

// Readies the folder in which a backup grows, taking over one that an interrupted backup left.
Result<Descriptor> BeginPartial(const fs::path& partial) {
  const std::string name = Printable(partial.string());
  LE_TRY(MakeFolder(partial));
  std::error_code error;
  if (!fs::is_empty(partial, error) && !Exists(partial / kIncompleteName)) {
    return BadRequest("{} is in the way; move it elsewhere", name);
  }
  if (!Exists(partial / kIncompleteName)) {
    LE_TRY(WriteFile(partial / kIncompleteName, "This backup was not finished.\n"));
  }
  Descriptor lock = LE_TRY(Lock(partial / kStoreLock));
  if (!lock) return Fail(ErrorCode::kUnavailable, "another backup is writing {}", name);
  fs::remove(partial / kManifestName, error);
  int shard = 0;
  while (fs::remove(ShardPath(partial, shard), error)) ++shard;
  return lock;
}

class Copier {
 public:
  Copier(const Store& store, const StoreReader::OnDamage& on_damage,
         const std::function<void(std::int64_t)>& progress)
      : store_(store),
        on_damage_(on_damage),
        progress_(progress),
        reader_(store, [this](const Error& error) { NoteDamage(error); }) {}

  Result<Backup> Fill(const fs::path& partial, const Filter& filter) {
    reader_.StopAtPresent();
    // What an incomplete backup lacks, its copy lacks too.
    for (const FileProblem& file_problem : store_.FileProblems()) {
      if (file_problem.kind == FileProblem::Kind::kIncomplete) NoteDamage(file_problem.ToError());
    }
    // A whole copy has the same id, so that its shard can take the place of a damaged one.
    const std::string id = filter.is_everything() ? store_.id().substr(0, store_.id().find('@'))
                                                  : std::string(kSelectionPrefix) + DrawId();
    const Manifest manifest{kFolderFormat, id, store_.shard_count()};
    for (int shard = 0; shard < manifest.shards; ++shard) {
      const fs::path path = ShardPath(partial, shard);
      LE_TRY(WriteShard(path, manifest.Of(shard),
                        [&](ShardWriter& target) { return CopyShard(shard, filter, target); }));
      // Some damage hides episodes from a listing.
      if (const Result<ShardReader*> source = reader_.Shard(shard)) {
        if (const auto sound = (*source)->Check(); !sound) NoteDamage(sound.error());
      }
      std::error_code ignored;
      backup_.bytes += static_cast<std::int64_t>(fs::file_size(path, ignored));
    }
    if (!backup_.whole) {
      LE_TRY(WriteFile(partial / kIncompleteName,
                       "This backup lacks what could not be read. Remove this file to accept "
                       "that.\n\n" +
                           damage_));
    }
    LE_TRY(WriteManifest(partial / kManifestName, manifest));
    return backup_;
  }

 private:
  Result<> CopyShard(int shard, const Filter& filter, ShardWriter& target) {
    constexpr int kBatch = 1024;
    std::set<MediaHash> media;
    for (std::int64_t after = 0;;) {
      const std::vector<Summary> batch = LE_TRY(reader_.ListShard(shard, filter, after, kBatch));
      if (batch.empty()) return {};
      ShardReader& source = *LE_TRY(reader_.Shard(shard));
      for (const Summary& summary : batch) {
        Result<EpisodeCopy> copy = EpisodeCopy::Read(source, summary.head, media);
        if (!copy && source.IsDeleted(summary)) continue;
        if (!copy) {
          NoteDamage(std::move(copy.error()).About("episode " + Quote(summary.episode_id)));
          continue;
        }
        LE_TRY(copy->Write(target, media));
        backup_.steps += summary.steps;
        progress_(++backup_.episodes);
      }
      LE_TRY(target.Commit());
    }
  }

  void NoteDamage(const Error& error) {
    constexpr std::size_t kMostBytes = 1U << 20U;
    backup_.whole = false;
    const std::string line = Printable(error.Text()) + "\n";
    if (damage_.size() < kMostBytes && !damage_.ends_with(line)) damage_ += line;
    on_damage_(error);
  }

  const Store& store_;
  const StoreReader::OnDamage& on_damage_;
  const std::function<void(std::int64_t)>& progress_;
  StoreReader reader_;
  Backup backup_;
  std::string damage_;
};

}  // namespace

Result<Backup> WriteBackup(const Store& store, const Filter& filter, const fs::path& folder,
                           const StoreReader::OnDamage& on_damage,
                           const std::function<void(std::int64_t)>& progress) {
  // The rest of a URL may hold a password, so it is not quoted.
  if (folder.empty() || folder.string().find("://") != std::string::npos) {
    return BadRequest("a backup is a folder; name a new one");
  }
  const std::string name = Printable(folder.string());
  std::error_code error;
  fs::path target = fs::weakly_canonical(fs::absolute(folder, error), error);
  if (error) return BadRequest("cannot create {}: {}", name, error.message());
  if (!target.has_filename()) target = target.parent_path();
  if (Exists(target) && !(fs::is_directory(target, error) && fs::is_empty(target, error))) {
    return BadRequest("{} exists, and a backup replaces nothing; name a new folder", name);
  }
  // The copy would grow on the file system around it, and could not be renamed to it.
  if (IsMountPoint(target)) return BadRequest("{} is a mount point; name a new folder in it", name);
  for (fs::path outer = target; outer.has_relative_path();) {
    outer = outer.parent_path();
    if (Exists(ShardPath(outer, 0))) {
      return BadRequest("{} lies inside a store; name a folder elsewhere", name);
    }
  }

  if (!filter.is_everything()) {
    StoreReader reader(store, [](const Error&) {});
    if (LE_TRY(reader.List(filter, "", 1)).episodes.empty()) {
      return Fail(ErrorCode::kNotFound, "no episode matches, so {} was not written", name);
    }
  }

  const fs::path partial = target.string() + ".partial";
  if (const auto there = OpenFolder(partial); there && (*there)->id() == store.id()) {
    return BadRequest("{} would grow in the store that it copies; give it another name", name);
  }
  const Descriptor lock = LE_TRY(BeginPartial(partial));
  // An empty folder that was made private stays so.
  if (Exists(target)) {
    fs::permissions(partial, ~fs::status(target, error).permissions(), fs::perm_options::remove,
                    error);
  }
  Result<Backup> backup = Copier(store, on_damage, progress).Fill(partial, filter);
  if (!backup) {
    fs::remove_all(partial, error);
    return backup;
  }
  if (backup->whole) fs::remove(partial / kIncompleteName, error);
  SyncFolder(partial);
  LE_TRY(Rename(partial, target));
  return backup;
}

}  // namespace layoutenv::store::sqlite
