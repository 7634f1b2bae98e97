#include "common/store/postgres/database.h"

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
  bool is_shared() const override { return true; }
  Result<> Ping() const override { return server_->Ping(); }

  Result<std::unique_ptr<ShardReader>> OpenReader(int shard) const override {
    LE_TRY(server_->CheckMigrated());
    return std::make_unique<Reader>(server_, shard);
  }

  Result<std::unique_ptr<ShardWriter>> OpenWriter(int shard, Durability durability) const override {
    return postgres::OpenWriter(server_, shard, durability);
  }

  Result<std::int64_t> Prune(const Filter& filter,
                             const std::function<Result<>()>& confirm) const override {
    const Server::Line line = LE_TRY(server_->OpenAlone());
    LE_TRY(confirm());
    // The plans that suit a worker's statements do not suit this one.
    LE_TRY(line->Script("RESET enable_seqscan; RESET plan_cache_mode"));
    std::vector<Parameter> parameters;
    const std::string conditions = Conditions(filter, parameters);
    std::int64_t freed = 0;
    LE_TRY(LE_TRY(line->Run({fmt::format(R"(
        WITH doomed AS (SELECT key FROM outcomes WHERE true {}),
        kept_media AS (
          SELECT substring(media FROM start FOR 16) AS hash
          FROM episodes AS e, generate_series(1, length(media), 16) AS start
          WHERE NOT EXISTS (SELECT FROM doomed WHERE key = e.key)),
        e AS (DELETE FROM episodes AS e WHERE key IN (SELECT key FROM doomed)
              RETURNING pg_column_size(e.*) AS size),
        s AS (DELETE FROM steps AS s WHERE episode IN (SELECT key FROM doomed)
              RETURNING pg_column_size(s.*) AS size),
        m AS (DELETE FROM media AS m WHERE NOT EXISTS (SELECT FROM kept_media WHERE hash = m.hash)
              RETURNING pg_column_size(bytes) AS size)
        SELECT coalesce(sum(size), 0) FROM (TABLE e UNION ALL TABLE s UNION ALL TABLE m) AS gone)",
                                         conditions),
                             std::move(parameters)}))
               .Read(freed));
    LE_TRY(line->Script("VACUUM (ANALYZE) episodes, steps, media"));
    // Closing the connection would let go as well, but not at once.
    LE_TRY(line->Script("SELECT pg_advisory_unlock_all()"));
    return freed;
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
