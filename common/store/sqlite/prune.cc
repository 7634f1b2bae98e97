#include "common/store/sqlite/prune.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <tuple>

#include "common/store/sqlite/copy.h"
#include "common/store/sqlite/reader.h"
#include "common/store/sqlite/writer.h"

namespace layoutenv::store::sqlite {
namespace {

Result<> CopyUnmatched(ShardReader& source, const Filter& filter, ShardWriter& target) {
  constexpr int kBatch = 1024;
  // Some damage hides episodes from a listing, and they would be lost for good.
  LE_TRY(source.Check());
  std::set<MediaHash> media;
  for (std::int64_t after = 0;;) {
    const std::vector<Summary> batch = LE_TRY(source.List({}, after, kBatch));
    if (batch.empty()) return {};
    for (const Summary& summary : batch) {
      if (filter.Matches(summary)) continue;
      LE_TRY(LE_TRY(EpisodeCopy::Read(source, summary.head, media)).Write(target, media));
    }
    LE_TRY(target.Commit());
    after = batch.back().head.episode;
  }
}

// Empties the log into the file, and removes it: left there, it would be applied to the successor.
Result<> LeaveLog(const fs::path& path, const Identity& identity) {
  Database database =
      LE_TRY(OpenShard(path, Database::Access::kWrite, identity, CurrentMigrations()));
  const auto mode = database.Select<std::string>("PRAGMA journal_mode = DELETE");
  if (mode && *mode == "delete") return {};
  return Fail(ErrorCode::kUnavailable, "{}; is another program reading it?",
              mode ? database.name() + " keeps its log" : mode.error().message);
}

// So that the fleet's user can still write what root has pruned. Others have no need, and no right.
void KeepOwner(const fs::path& model, const fs::path& file) {
  struct stat status{};
  if (stat(model.c_str(), &status) != 0) return;
  std::ignore = lchown(file.c_str(), status.st_uid, status.st_gid);
}

// Returns the bytes freed.
Result<std::int64_t> PruneShard(const fs::path& folder, const Identity& identity,
                                const Filter& filter) {
  const fs::path path = ShardPath(folder, identity.number);
  const fs::path successor = SuccessorPath(folder, identity.number);
  const auto source = [&] { return Reader::Open(path, identity, CurrentMigrations()); };
  if (LE_TRY(LE_TRY(source())->List(filter, 0, 1)).empty()) return 0;
  LE_TRY(LeaveLog(path, identity));
  LE_TRY(WriteShard(successor, identity, [&](ShardWriter& target) -> Result<> {
    return CopyUnmatched(*LE_TRY(source()), filter, target);
  }));
  std::error_code ignored;
  fs::permissions(successor, fs::status(path, ignored).permissions(), ignored);
  KeepOwner(path, successor);
  const auto before = static_cast<std::int64_t>(fs::file_size(path, ignored));
  const auto after = static_cast<std::int64_t>(fs::file_size(successor, ignored));
  LE_TRY(Rename(successor, path));
  return std::max<std::int64_t>(before - after, 0);
}

}  // namespace

Result<std::int64_t> PruneFolder(const fs::path& folder, const Manifest& manifest,
                                 const Filter& filter, const std::function<Result<>()>& confirm) {
  std::vector<Descriptor> locks;
  for (int shard = 0; shard < manifest.shards; ++shard) {
    locks.push_back(LE_TRY(Lock(ShardPath(folder, shard, "lock"))));
    if (!locks.back()) {
      return Fail(ErrorCode::kUnavailable,
                  "{} is in use; stop its fleet first. Nothing was deleted",
                  Printable(ShardPath(folder, shard).string()));
    }
    KeepOwner(ShardPath(folder, shard), ShardPath(folder, shard, "lock"));
    std::error_code ignored;
    fs::remove(SuccessorPath(folder, shard), ignored);
  }
  LE_TRY(confirm());

  std::int64_t freed = 0;
  std::vector<std::string> failures;
  for (int shard = 0; shard < manifest.shards; ++shard) {
    const Result<std::int64_t> pruned = PruneShard(folder, manifest.Of(shard), filter);
    freed += pruned.value_or(0);
    if (!pruned) failures.push_back(pruned.error().Text());
  }
  if (failures.empty()) return freed;
  return Fail(ErrorCode::kUnavailable,
              "{} of {} shards stay as they were, and any others are pruned: {}", failures.size(),
              manifest.shards, Join(failures, "; "));
}

}  // namespace layoutenv::store::sqlite
