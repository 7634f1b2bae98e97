// Reads one shard's SQLite file. A reader owns its connection, and serves one thread at a time.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "common/core/files.h"
#include "common/store/sqlite/schema.h"
#include "common/store/store.h"

namespace layoutenv::store::sqlite {

class Reader : public ShardReader {
 public:
  // Never changes the file: a shard that lacks a migration which readers need, or whose log cannot
  // be read where it lies, is read through a temporary copy.
  static Result<std::unique_ptr<ShardReader>> Open(const std::filesystem::path& path,
                                                   const Identity& identity, Migrations migrations);

  Reader(Database database, int shard, std::optional<TemporaryFolder> copy = {})
      : copy_(std::move(copy)), database_(std::move(database)), shard_(shard) {}

  Result<std::optional<Head>> Find(std::string_view episode_id) override;
  Result<Episode> ReadEpisode(const Head& head) override;
  Result<std::vector<StepRecord>> ReadSteps(const Head& head) override;
  Result<std::string> ReadMedia(const MediaHash& hash) override;
  Result<std::vector<Summary>> List(const Filter& filter, std::int64_t after, int limit) override;
  Result<> CheckListed() const override { return has_log_ ? recent_whole_ : has_log_; }
  Result<std::int64_t> CountEpisodes() override;
  Result<Omissions> Check() override;

 protected:
  Database& database() { return database_; }

 private:
  Result<> RefreshRecentHeads();
  // Returns up to `limit` heads that match, follow `after`, and are not in `recent_`.
  Result<std::vector<Head>> SettledHeads(const Filter& filter, std::int64_t after, int limit);
  Result<Summary> Summarise(const Head& head);

  Result<> CheckStructure();
  Result<> CheckHeads();
  // Returns false if it cannot tell, because episodes were deleted meanwhile.
  Result<bool> CheckStepCount();
  // Returns the number of steps that have been deleted, or nothing if no episode ever was.
  Result<std::optional<std::int64_t>> CountDeletedSteps();

  // Holds the heads of episodes begun or advanced since the checkpoint, by rising Head::episode.
  std::vector<Head> recent_;
  std::optional<unsigned> recent_version_;  // Holds data_version() as of reading those.
  Result<> recent_whole_;
  Result<> has_log_;                // Fails for a shard whose log was lost.
  std::set<std::string> searches_;  // Keeps SQL in place, as Database caches it by address.
  std::optional<TemporaryFolder> copy_;
  Database database_;
  int shard_;
};

}  // namespace layoutenv::store::sqlite
