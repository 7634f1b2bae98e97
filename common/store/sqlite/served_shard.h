// A ServedShard is the writer of a shard in a store's folder. It commits through the write-ahead
// log, and deletes episodes between commits. Only one thread at a time may use it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "common/store/sqlite/deleter.h"
#include "common/store/sqlite/deletion_requests.h"
#include "common/store/sqlite/log.h"
#include "common/store/sqlite/step_sweeper.h"
#include "common/store/sqlite/writer.h"

namespace layoutenv::store::sqlite {

class ServedShard final : public Writer {
 public:
  // Migrates an older shard. Keeps `lock` until the file is closed.
  static Result<std::unique_ptr<ServedShard>> Open(const fs::path& path, const Identity& identity,
                                                   Descriptor lock, Durability durability,
                                                   Migrations migrations);

  Result<Maintenance> Maintain(const Retention& retention) override;

  // Does the work of Store::Delete for this shard.
  Result<std::int64_t> Prune(std::span<const EpisodeVersion> episodes);
  // A file of format 1 cannot shrink in place. This rewrites it as one that can, if the disk has
  // room for that.
  Result<> MakeShrinkable();

 protected:
  Result<> BeginTransaction() override;
  Result<> CommitTransaction() override { return log_->Commit(); }

 private:
  ServedShard(Descriptor lock, Database database, const Identity& identity);

  Result<> CheckSpace();
  Result<> Retain(const Retention& retention);
  // Returns the bytes that this shard may use in a store of at most `store_bytes`.
  std::int64_t Allowance(std::int64_t store_bytes) const;
  // Returns the episodes that retention should delete next, if any.
  Result<std::vector<ChosenEpisode>> ChooseExpired(const Retention& retention, std::int64_t used,
                                                   std::int64_t allowance);
  Result<> DeleteEpisodes(std::span<const ChosenEpisode> episodes);
  Result<> DeleteInParts(std::span<const ChosenEpisode> episodes);
  // Runs `change` in a transaction of its own, which may use the reserve.
  Result<> Transact(const std::function<Result<>()>& change);

  const fs::path path_;
  const Identity identity_;
  const DeletionRequestFiles deletion_requests_;
  Deleter deleter_;
  StepSweeper sweeper_;
  std::unique_ptr<WriteAheadLog> log_;
  bool is_full_ = false;
  std::vector<std::string> deleted_ids_;  // Since the last Maintain.

  bool has_index_ = false;
  std::int64_t used_after_retention_ = INT64_MAX;
  std::int64_t next_look_at_ages_ = 0;
  std::int64_t next_retention_ = 0;
  Result<> retention_health_;
};

}  // namespace layoutenv::store::sqlite
