#include "common/store/postgres/database.h"

#include "common/store/full_disk.h"
#include "common/store/postgres/reader.h"
#include "common/store/postgres/url.h"
#include "common/store/postgres/writer.h"

namespace layoutenv::store::postgres {
namespace {

class Database final : public Store {
 public:
  explicit Database(std::shared_ptr<Server> server) : server_(std::move(server)) {}

  const std::string& id() const override { return server_->id(); }
  int shard_count() const override { return server_->shard_count(); }
  Result<> Ping() const override { return server_->Ping(); }

  Result<std::unique_ptr<ShardReader>> OpenReader(int shard) const override {
    LE_TRY(server_->CheckReadable());
    return std::make_unique<Reader>(server_, shard);
  }

  Result<std::unique_ptr<ShardWriter>> OpenWriter(int shard, Durability durability) const override {
    return postgres::OpenWriter(server_, shard, durability);
  }

  Result<bool> IsInUse() const override { return server_->HasWriters(); }

  Result<std::int64_t> Delete(int, std::span<const EpisodeVersion> episodes) const override {
    // Commits wait for each statement.
    constexpr std::size_t kEpisodesAtATime = 128;
    LE_TRY(server_->MigrateIfUnused());
    std::int64_t total = 0;
    while (!episodes.empty()) {
      const std::span part = episodes.first(std::min(episodes.size(), kEpisodesAtATime));
      episodes = episodes.subspan(part.size());
      std::int64_t freed = 0;
      LE_TRY(LE_TRY(server_->Read({"SELECT prune($1, $2, $3)",
                                   {Parameter::Array(part, &EpisodeVersion::id),
                                    Parameter::Array(part, &EpisodeVersion::created_at),
                                    Parameter::Array(part, &EpisodeVersion::steps)}}))
                 .Read(freed));
      total += freed;
    }
    return total;
  }

  Result<> Compact() const override {
    const auto run = [&](const std::string& sql) {
      return server_->Read({sql}).map([](auto&&) {});
    };
    // The pages that one vacuum frees in an index are used again only after a later transaction and
    // another vacuum.
    const auto vacuum = [&] {
      const std::string sql = "VACUUM steps, episodes, media, media_uses";
      return run(sql).and_then([&] { return run("SELECT txid_current()"); }).and_then([&] {
        return run(sql);
      });
    };
    Result<> vacuumed = vacuum();
    if (!vacuumed && IsDiskFull(vacuumed.error())) {
      // The lock keeps commits from taking the room first.
      LE_TRY(run(fmt::format("SELECT pg_advisory_lock({}, {})", kLockSpace, kCommitsLock)));
      vacuumed = run("TRUNCATE reserve").and_then(vacuum);
      LE_TRY(run(fmt::format("SELECT pg_advisory_unlock({}, {})", kLockSpace, kCommitsLock)));
    }
    // If there is no room for it yet, the next prune tries again.
    static_cast<void>(run("SELECT fill_reserve()"));
    return vacuumed;
  }

 private:
  std::shared_ptr<Server> server_;
};

}  // namespace

Result<std::unique_ptr<Store>> OpenDatabase(const std::string& url, std::optional<int> shards,
                                            Migrations migrations) {
  LE_TRY(CheckUrl(url));
  if (migrations.empty()) migrations = CurrentMigrations();
  return std::make_unique<Database>(LE_TRY(Server::Open(url, shards, migrations)));
}

}  // namespace layoutenv::store::postgres
