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
  // Never changes the file: a shard of an older format, or one whose log cannot be read where it
  // lies, is read through a temporary copy.
  static Result<std::unique_ptr<ShardReader>> Open(const std::filesystem::path& path,
                                                   const Identity& identity, Migrations migrations);

  Reader(Database database, int shard, std::optional<TemporaryFolder> copy = {})
      : copy_(std::move(copy)), database_(std::move(database)), shard_(shard) {}

  Result<std::optional<Head>> Find(std::string_view episode_id) override;
  Result<Episode> ReadEpisode(const Head& head) override;
  Result<std::vector<Step>> ReadSteps(const Head& head) override;
  Result<std::string> ReadMedia(const MediaHash& hash) override;
  Result<std::vector<Summary>> List(const Filter& filter, std::int64_t after, int limit) override;
  Result<> CheckListed() const override { return recent_whole_; }
  Result<std::int64_t> CountEpisodes() override;
  Result<Omissions> Check() override;

 protected:
  Database& database() { return database_; }

 private:
  Result<> RefreshRecentHeads();
  // Up to `limit` heads that match, follow `after`, and are not among the recent.
  Result<std::vector<Head>> SettledHeads(const Filter& filter, std::int64_t after, int limit);
  Result<Summary> Summarise(const Head& head);

  Result<> CheckStructure();
  Result<> CheckHeads();
  Result<> CheckStepCount();

  // Of episodes that have begun or moved since the checkpoint, by rising Head::episode. Rows are
  // only appended, so these hold for as long as the last keys of episodes and steps do.
  std::vector<Head> recent_;
  Head recent_as_of_;
  Result<> recent_whole_;
  std::set<std::string> searches_;  // SQL, which must stay where it is for its statement's sake.
  std::optional<TemporaryFolder> copy_;
  Database database_;
  int shard_;
};

}  // namespace layoutenv::store::sqlite
