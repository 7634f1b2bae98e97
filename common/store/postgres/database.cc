#include "common/store/postgres/database.h"

#include "common/store/postgres/prune.h"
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
    return PruneDatabase(*server_, filter, confirm);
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
