#include "common/store/postgres/server.h"

namespace layoutenv::store::postgres {
namespace {

constexpr std::chrono::milliseconds kPingPeriod{250};
constexpr std::chrono::milliseconds kLongWait{1500};
constexpr std::chrono::milliseconds kRest{1000};

}  // namespace

Server::Server(std::string url, Migrations migrations, Identity identity,
               SharedConnection connection)
    : url_(std::move(url)),
      name_(connection->name()),
      migrations_(migrations),
      identity_(std::move(identity)),
      connection_(std::move(connection)),
      version_(identity_.version) {}

Result<std::shared_ptr<Server>> Server::Open(const std::string& url, std::optional<int> shards,
                                             Migrations migrations) {
  SharedConnection connection = LE_TRY(Connection::Open(url));
  std::optional<Identity> identity = LE_TRY(ReadIdentity(*connection, migrations));
  if (!identity && shards) {
    LE_TRY(Migrate(*connection, migrations, *shards));
    identity = LE_TRY(ReadIdentity(*connection, migrations));
  }
  if (!identity) {
    return Fail(ErrorCode::kNotFound,
                "there is no store in {}: it has no table layoutenv.store. Name one with --store",
                connection->name());
  }
  return std::shared_ptr<Server>(new Server(url, migrations, std::move(*identity), connection));
}

Result<Rows> Server::Read(const Statement& statement) {
  const std::scoped_lock lock(mutex_);
  return RunOnAny(statement);
}

Result<> Server::Ping() {
  const std::scoped_lock lock(mutex_);
  if (!connection_->is_lost() && Clock::now() < next_ping_) return {};
  const Rows rows =
      LE_TRY(RunOnAny({"SELECT version, tableoid::bigint FROM store", {}, kWorkerTimeout}));
  std::int64_t found_oid = 0;
  LE_TRY(rows.Read(version_, found_oid));
  if (found_oid != oid()) return Replaced();
  if (version_ > known_version()) LE_TRY(ReadIdentity(*connection_, migrations_));
  next_ping_ = Clock::now() + kPingPeriod;
  return {};
}

Result<Server::SharedConnection> Server::OpenForWriting() {
  const std::scoped_lock lock(mutex_);
  // A stronger synchronous_commit than `on` is the administrator's choice, and stays.
  const Rows rows = LE_TRY(RunOnAny({R"(
      SELECT pg_is_in_recovery(), version, tableoid::bigint, pg_try_advisory_lock_shared($1, $2),
             set_config('lock_timeout', '3s', false),
             set_config('synchronous_commit',
                        replace(current_setting('synchronous_commit'), 'off', 'on'), false)
      FROM store)",
                                     {kLockSpace, kWritersLock},
                                     kWorkerTimeout}));
  bool is_standby = false;
  std::int64_t found_oid = 0;
  LE_TRY(rows.Read(is_standby, version_, found_oid));
  if (found_oid != oid()) return Replaced();
  if (is_standby) {
    // The next connection may lead to the primary.
    connection_->Close();
    last_loss_ = {
        ErrorCode::kUnavailable,
        name_ + " is a standby; name the primary, or add target_session_attrs=read-write"};
    resting_until_ = Clock::now() + kRest;
    return Failure(last_loss_);
  }
  if (version_ != known_version()) LE_TRY(Migrate(*connection_, migrations_, shard_count()));
  version_ = known_version();
  return connection_;
}

Result<bool> Server::HasWriters() {
  bool found = false;
  LE_TRY(LE_TRY(Read({R"(
      SELECT EXISTS (
        SELECT FROM pg_locks JOIN pg_database AS d ON d.oid = database
        WHERE locktype = 'advisory' AND (classid, objid) = ($1::oid, $2::oid)
          AND datname = current_database()))",
                      {kLockSpace, kWritersLock}}))
             .Read(found));
  return found;
}

bool Server::TakeTurnAtRetention() {
  const std::scoped_lock lock(mutex_);
  if (Clock::now() < next_retention_) return false;
  next_retention_ = Clock::now() + kPingPeriod;
  return true;
}

void Server::NoteSpace(Result<> found) {
  const std::scoped_lock lock(mutex_);
  space_ = std::move(found);
  space_noted_at_ = Clock::now();
}

Result<> Server::CheckSpace() {
  const std::scoped_lock lock(mutex_);
  return Clock::now() - space_noted_at_ < std::chrono::seconds(30) ? space_ : Result<>();
}

Result<Rows> Server::Run(const SharedConnection& connection, const Statement& statement) {
  const std::scoped_lock lock(mutex_);
  if (connection->is_lost()) return Failure(last_loss_);
  return RunOn(*connection, statement);
}

Result<> Server::CheckAlive(const SharedConnection& connection) {
  const std::scoped_lock lock(mutex_);
  return connection->is_lost() ? Result<>(Failure(last_loss_)) : Result<>();
}

Result<> Server::CheckReadable() {
  const std::scoped_lock lock(mutex_);
  return IsReadable(std::min(version_, known_version()), migrations_) ? Result<>() : TooOld();
}

Result<> Server::MigrateIfUnused() {
  const bool is_used = LE_TRY(HasWriters());
  const std::scoped_lock lock(mutex_);
  if (version_ >= known_version()) return {};
  if (is_used) return TooOld();
  LE_TRY(Migrate(*connection_, migrations_, shard_count()));
  version_ = known_version();
  return {};
}

Failure Server::TooOld() const {
  return Fail(ErrorCode::kForbidden,
              "{} has format {}, and this LayoutEnv needs {}; a worker of this version migrates it",
              name_, version_, known_version());
}

Failure Server::Replaced() const {
  return Fail(ErrorCode::kNotFound, "{} no longer holds the store that it held", name_);
}

Result<Server::SharedConnection> Server::Connect() {
  const auto began = Clock::now();
  if (began < resting_until_) return Failure(last_loss_);
  Result<std::unique_ptr<Connection>> connection = Connection::Open(url_);
  if (!connection) {
    resting_until_ = Clock::now() + kPingPeriod;
    NoteLoss(began, connection.error());
    return Failure(connection.error());
  }
  const std::optional<Identity> found = LE_TRY(ReadIdentity(**connection, migrations_));
  if (!found || found->id != id()) return Replaced();
  return SharedConnection(std::move(*connection));
}

Result<Rows> Server::RunOn(Connection& connection, const Statement& statement) {
  const auto began = Clock::now();
  Result<Rows> rows = connection.Run(statement);
  if (connection.is_lost()) NoteLoss(began, rows.error());
  return rows;
}

Result<Rows> Server::RunOnAny(const Statement& statement) {
  if (!connection_->is_lost()) {
    Result<Rows> rows = RunOn(*connection_, statement);
    if (!connection_->is_lost()) return rows;
  }
  connection_ = LE_TRY(Connect());
  return RunOn(*connection_, statement);
}

void Server::NoteLoss(Clock::time_point began, const Error& error) {
  last_loss_ = {ErrorCode::kUnavailable, error.message};
  const auto now = Clock::now();
  if (now - began > kLongWait) resting_until_ = now + kRest;
}

}  // namespace layoutenv::store::postgres
