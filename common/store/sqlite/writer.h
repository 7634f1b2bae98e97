// Appends episodes and steps to a shard's tables. A Writer owns its connection and the shard's
// lock, and only one thread at a time may use it.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "common/core/files.h"
#include "common/store/sqlite/schema.h"
#include "common/store/store.h"

namespace layoutenv::store::sqlite {

// Heads are written once this many steps or episodes have been appended. It bounds what a new
// writer, and every reader, must scan to find an episode's last step.
inline constexpr std::int64_t kCheckpointSteps = 8192;
inline constexpr std::int64_t kCheckpointEpisodes = 1024;

class OwnReader;

// A plain Writer fills a new file. A shard in a store's folder is written by a ServedShard.
class Writer : public ShardWriter {
 public:
  // Keeps `lock` until the file is closed. Call Recover next.
  Writer(Descriptor lock, Database database, int shard);
  Writer(const Writer&) = delete;
  Writer& operator=(const Writer&) = delete;
  ~Writer() override;

  // Reads the tables' last keys. Call it between transactions. If it fails, so do later writes.
  Result<> Recover();

  ShardReader& reader() override;
  Result<Head> AddEpisode(const Episode& episode) override;
  Result<> AddStep(Head& head, const StepRecord& step) override;
  Result<> AddMedia(const MediaHash& hash, std::string_view bytes) override;
  // A shard has one writer, so no group is ever stale.
  Result<std::optional<Stale>> TryCommit() override;

 protected:
  Database& db();
  virtual Result<> BeginTransaction();
  virtual Result<> CommitTransaction() { return db().Execute("COMMIT"); }

  std::int64_t last_step() const;
  bool has_stale_heads() const;
  // Brings the table of heads up to date, within a transaction.
  Result<> WriteHeads();

 private:
  Result<> ReadPositions();
  Result<> Begin();
  Result<std::int64_t> KeyOf(const Rules& rules);

  Descriptor lock_;
  std::unique_ptr<OwnReader> reader_;
  Result<> recovered_;
  bool writing_ = false;
  std::int64_t checkpoint_ = 0;
  std::int64_t last_episode_ = 0;
  std::int64_t last_headed_ = 0;  // The last episode with a row in heads.
};

// Makes an empty shard in a new file.
Result<> CreateTables(Database& database, const Identity& identity);

// Writes a new shard as one file that needs no log. The file is synced after `fill` has returned,
// and cannot be relied on before that. A failure removes it.
Result<> WriteShard(const std::filesystem::path& path, const Identity& identity,
                    const std::function<Result<>(ShardWriter&)>& fill);

}  // namespace layoutenv::store::sqlite
