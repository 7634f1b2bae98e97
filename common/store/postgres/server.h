// The way to a store's database: one connection, which is replaced when it is lost.
#pragma once

#include <chrono>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "common/store/postgres/connection.h"
#include "common/store/postgres/schema.h"

namespace layoutenv::store::postgres {

// How long a worker waits for a small statement before it leaves its shards to others.
inline constexpr std::chrono::milliseconds kWorkerPatience{3500};

// Any thread may call it; statements run one at a time.
class Server {
 public:
  // A connection that is never replaced. While it lasts, the database cannot have been restarted,
  // so no commit through it has been lost if the store's OID is the same.
  using Line = std::shared_ptr<Connection>;

  // With `shards`, creates the store if there is none.
  static Result<std::shared_ptr<Server>> Open(const std::string& url, std::optional<int> shards,
                                              Migrations migrations);

  const std::string& id() const { return identity_.id; }
  std::int64_t oid() const { return identity_.oid; }
  int shard_count() const { return identity_.shards; }
  const std::string& name() const { return name_; }
  int known_version() const { return static_cast<int>(migrations_.size()); }

  // For a statement that is safe to repeat: it runs again if its connection turns out to be lost.
  Result<Rows> Read(const Statement& statement);
  Result<> Ping();

  // Migrates an older store.
  Result<Line> OpenForWriting();
  // Whether any connection has been opened for writing.
  Result<bool> HasWriters();
  Result<Rows> Run(const Line& line, const Statement& statement);
  Result<> CheckAlive(const Line& line);

  // Fails for a store whose format is too old to be read.
  Result<> CheckReadable();
  // Migrates an older store, unless that would end the workers of an older release.
  Result<> MigrateIfUnused();
  // True a few times a second, so that the writers of all shards do not each apply retention.
  bool TakeTurnAtRetention();

 private:
  using Clock = std::chrono::steady_clock;

  Server(std::string url, Migrations migrations, Identity identity, Line line);

  Failure Replaced() const;
  Failure TooOld() const;

  // These need the mutex.
  Result<Line> Connect();
  Result<Rows> RunOn(Connection& connection, const Statement& statement);
  Result<Rows> RunOnAny(const Statement& statement);
  void NoteLoss(Clock::time_point began, const Error& error);

  const std::string url_;
  const std::string name_;
  const Migrations migrations_;
  const Identity identity_;

  std::mutex mutex_;
  Line line_;
  int version_;
  // Other statements do not put it off: they succeed on a store that was replaced or migrated too.
  Clock::time_point next_ping_;
  Clock::time_point next_retention_;
  // After a wait in vain, calls fail at once for a while, so that waits do not add up.
  Clock::time_point resting_until_;
  Error last_loss_;
};

}  // namespace layoutenv::store::postgres
