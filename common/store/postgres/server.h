// A Server holds the connection to a store's database, and reconnects when it is lost. The store,
// its readers and its writers share ownership of it.
#pragma once

#include <chrono>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "common/store/postgres/connection.h"
#include "common/store/postgres/schema.h"

namespace layoutenv::store::postgres {

// A worker waits this long for a small statement before it leaves its shards to others.
inline constexpr std::chrono::milliseconds kWorkerTimeout{3500};

// Any thread may call it; statements run one at a time.
class Server {
 public:
  // A SharedConnection is one particular connection. While it is alive, the database cannot have
  // restarted, so no commit through it has been lost, provided that the store's OID is unchanged.
  using SharedConnection = std::shared_ptr<Connection>;

  // With `shards`, creates the store if there is none.
  static Result<std::shared_ptr<Server>> Open(const std::string& url, std::optional<int> shards,
                                              Migrations migrations);

  const std::string& id() const { return identity_.id; }
  std::int64_t oid() const { return identity_.oid; }
  int shard_count() const { return identity_.shards; }
  const std::string& name() const { return name_; }
  int known_version() const { return static_cast<int>(migrations_.size()); }

  // Runs a statement that is safe to repeat, and runs it again if the connection was lost.
  Result<Rows> Read(const Statement& statement);
  Result<> Ping();

  // Returns the connection for a writer to use, after migrating an older store.
  Result<SharedConnection> OpenForWriting();
  // Whether any connection has been opened for writing.
  Result<bool> HasWriters();
  Result<Rows> Run(const SharedConnection& connection, const Statement& statement);
  Result<> CheckAlive(const SharedConnection& connection);

  // Fails for a store whose format is too old to be read.
  Result<> CheckReadable();
  // Migrates an older store, unless that would end the workers of an older release.
  Result<> MigrateIfUnused();
  // Returns true a few times a second, so that the shards' writers do not each apply retention.
  bool TakeTurnAtRetention();
  // Only a write shows whether the database's disk is full. So writers note what they find, and
  // CheckSpace repeats a failure until a write succeeds, or for half a minute.
  void NoteSpace(Result<> found);
  Result<> CheckSpace();

 private:
  using Clock = std::chrono::steady_clock;

  Server(std::string url, Migrations migrations, Identity identity, SharedConnection connection);

  Failure Replaced() const;
  Failure TooOld() const;

  // The caller of these must hold the mutex.
  Result<SharedConnection> Connect();
  Result<Rows> RunOn(Connection& connection, const Statement& statement);
  Result<Rows> RunOnAny(const Statement& statement);
  void NoteLoss(Clock::time_point began, const Error& error);

  const std::string url_;
  const std::string name_;
  const Migrations migrations_;
  const Identity identity_;

  std::mutex mutex_;
  SharedConnection connection_;
  int version_;
  // Other statements do not postpone a ping, since they succeed on a replaced or migrated store.
  Clock::time_point next_ping_;
  Clock::time_point next_retention_;
  // After a timeout, calls fail at once until this time, so that the waits do not add up.
  Clock::time_point resting_until_;
  Error last_loss_;
  Result<> space_;
  Clock::time_point space_noted_at_;
};

}  // namespace layoutenv::store::postgres
