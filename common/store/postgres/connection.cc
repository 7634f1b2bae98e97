#include "common/store/postgres/connection.h"

#include <poll.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>

#include "common/store/full_disk.h"
#include "common/store/postgres/url.h"

namespace layoutenv::store::postgres {
namespace {

// Every statement has one good plan, by an index, whatever the statistics of a young table say.
// The server drops the sessions of hosts that have vanished, and of a client that is paused inside
// a transaction, which only a migration ever opens.
constexpr std::string_view kSessionSettings = R"(
    SET search_path = layoutenv; SET client_min_messages = error;
    SET default_transaction_isolation = 'read committed';
    SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET jit = off;
    SET idle_in_transaction_session_timeout = '3s'; SET tcp_user_timeout = '3s';
    SET tcp_keepalives_idle = 1; SET tcp_keepalives_interval = 1)";

constexpr std::string_view kDiskFullState = "53100";

constexpr std::chrono::milliseconds kSilenceBeforePing{3500};

// libpq's messages have several lines, some of them indented.
std::string OneLine(const char* message) {
  std::string line;
  for (const char c : std::string_view(message == nullptr ? "" : message)) {
    const bool is_space = c == '\n' || c == '\t' || c == ' ';
    if (!is_space || (!line.empty() && line.back() != ' ')) line += is_space ? ' ' : c;
  }
  if (line.ends_with(' ')) line.pop_back();
  return Printable(line);
}

ErrorCode CodeOf(std::string_view sql_state) {
  if (sql_state == "23505") return ErrorCode::kConflict;
  if (sql_state == "42501") return ErrorCode::kForbidden;
  if (sql_state == "25006") return ErrorCode::kUnavailable;  // A standby, until it is promoted.
  // Connection, rollback, resources, object state, operator intervention, and the system's errors.
  for (const std::string_view kind : {"08", "40", "53", "55", "57", "58"}) {
    if (sql_state.starts_with(kind)) return ErrorCode::kUnavailable;
  }
  return ErrorCode::kInternal;
}

// libpq gives no SQLSTATE for a failed connection. What is not known to be final may pass.
ErrorCode CodeOfRefusal(const PGconn* handle, std::string_view message) {
  const auto says = [&](std::string_view words) {
    return message.find(words) != std::string_view::npos;
  };
  const bool refused = PQconnectionNeedsPassword(handle) != 0 || says("authentication failed") ||
                       says("pg_hba.conf") || says("permission denied for database");
  if (refused) return ErrorCode::kForbidden;
  if (says("FATAL") && says("does not exist")) return ErrorCode::kNotFound;
  // Such as a bad value of a parameter: no server has been tried.
  if (message.starts_with("invalid ")) return ErrorCode::kBadRequest;
  return ErrorCode::kUnavailable;
}

using Setting = std::pair<const char*, const char*>;

// Calls PQconnectdbParams or PQpingParams. A setting overrides those before it, unless it is null.
auto Dial(auto call, const std::string& url, std::initializer_list<Setting> overrides = {}) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): libpq reads the environment here in any case.
  const char* const connect_timeout = std::getenv("PGCONNECT_TIMEOUT") == nullptr ? "3" : nullptr;
  std::vector<Setting> settings = {
      {"fallback_application_name", "layoutenv"},
      {"connect_timeout", connect_timeout},
      {"keepalives_idle", "1"},
      {"keepalives_interval", "1"},
      {"tcp_user_timeout", "3000"},
      {"dbname", url.c_str()},
      {"client_encoding", "UTF8"},
  };
  for (const Setting& setting : overrides) settings.push_back(setting);
  std::vector<const char*> keys(settings.size() + 1);
  std::vector<const char*> values(settings.size() + 1);
  for (std::size_t i = 0; i < settings.size(); ++i) std::tie(keys[i], values[i]) = settings[i];
  return call(keys.data(), values.data(), /*expand_dbname=*/1);
}

}  // namespace

Result<std::unique_ptr<Connection>> Connection::Open(const std::string& url) {
  const std::string name = DescribeUrl(url);
  Handle handle(Dial(PQconnectdbParams, url), PQfinish);
  if (PQstatus(handle.get()) != CONNECTION_OK || PQsetnonblocking(handle.get(), 1) != 0) {
    const std::string message = OneLine(PQerrorMessage(handle.get()));
    return Fail(CodeOfRefusal(handle.get(), message), "cannot connect to {}: {}", name, message);
  }
  const char* const stated = PQparameterStatus(handle.get(), "server_encoding");
  const std::string_view encoding = stated == nullptr ? "UTF8" : stated;
  if (encoding != "UTF8" && encoding != "SQL_ASCII") {
    return BadRequest("{} has the encoding {}, which cannot hold all text; use a UTF8 database",
                      name, Printable(encoding));
  }
  // By default libpq prints what the server says between statements.
  PQsetNoticeProcessor(handle.get(), [](void*, const char*) {}, nullptr);
  std::unique_ptr<Connection> connection(new Connection(std::move(handle), url, name));
  LE_TRY(connection->Script(std::string(kSessionSettings), std::chrono::seconds(10)));
  return connection;
}

Result<Rows> Connection::Run(const Statement& statement) {
  const auto count = static_cast<int>(statement.parameters.size());
  std::vector<Oid> types;
  std::vector<const char*> values;
  std::vector<int> sizes;
  const std::vector<int> binary(count, 1);
  for (const Parameter& parameter : statement.parameters) {
    types.push_back(parameter.type());
    values.push_back(parameter.data());
    sizes.push_back(parameter.size());
  }
  auto prepared = prepared_.find(statement.sql);
  if (prepared == prepared_.end()) {
    std::string name = fmt::format("s{}", prepared_.size());
    LE_TRY(Await(
        PQsendPrepare(handle_.get(), name.c_str(), statement.sql.c_str(), count, types.data()),
        statement.timeout));
    prepared = prepared_.emplace(statement.sql, std::move(name)).first;
  }
  return Await(PQsendQueryPrepared(handle_.get(), prepared->second.c_str(), count, values.data(),
                                   sizes.data(), binary.data(), 1),
               statement.timeout);
}

Result<> Connection::Script(const std::string& sql, Timeout timeout) {
  LE_TRY(Await(PQsendQuery(handle_.get(), sql.c_str()), timeout));
  return {};
}

Result<Rows> Connection::Await(int sent, Timeout timeout) {
  if (sent == 0) return Lose(OneLine(PQerrorMessage(handle_.get())));
  for (int unsent = PQflush(handle_.get()); unsent != 0; unsent = PQflush(handle_.get())) {
    if (unsent < 0) return Lose(OneLine(PQerrorMessage(handle_.get())));
    LE_TRY(AwaitSocket(POLLIN | POLLOUT, timeout));
  }
  Result<Rows> outcome = Rows(nullptr, {});
  while (true) {
    while (PQisBusy(handle_.get()) != 0) {
      const Result<> heard = AwaitSocket(POLLIN, timeout);
      if (heard) continue;
      // A server that ends a session says why first.
      const Error& cause = outcome ? heard.error() : outcome.error();
      return Failure({ErrorCode::kUnavailable, cause.message});
    }
    PGresult* const result = PQgetResult(handle_.get());
    if (result == nullptr) break;
    Rows rows(result, name_);
    if (!outcome) continue;
    const ExecStatusType status = PQresultStatus(result);
    if (status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK) {
      outcome = std::move(rows);
    } else if (const char* state = PQresultErrorField(result, PG_DIAG_SQLSTATE)) {
      const std::string message =
          name_ + ": " + OneLine(PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY));
      outcome = state == kDiskFullState ? DiskIsFull(message) : Failure({CodeOf(state), message});
    } else {
      return Lose(OneLine(PQresultErrorMessage(result)));
    }
  }
  if (PQstatus(handle_.get()) != CONNECTION_OK) return Lose(OneLine(PQerrorMessage(handle_.get())));
  return outcome;
}

Result<> Connection::AwaitSocket(short events, Timeout timeout) {
  pollfd socket{PQsocket(handle_.get()), events, 0};
  if (socket.fd < 0) return Lose(OneLine(PQerrorMessage(handle_.get())));
  const int ready =
      poll(&socket, 1, static_cast<int>(timeout.value_or(kSilenceBeforePing).count()));
  if (ready == 0 && timeout) return Lose(fmt::format("no answer for {} ms", timeout->count()));
  // The answer may have come during the ping.
  if (ready == 0 && !ServerResponds() && poll(&socket, 1, 0) == 0) {
    return Lose("the server answers neither this connection nor a new one");
  }
  if (ready < 0 && errno != EINTR) return Lose(SystemMessage(errno));
  if (PQconsumeInput(handle_.get()) == 0) return Lose(OneLine(PQerrorMessage(handle_.get())));
  return {};
}

bool Connection::ServerResponds() const {
  // Of the URL's hosts, the one that this connection has reached.
  const PGconn* const own = handle_.get();
  return Dial(PQpingParams, url_,
              {{"host", PQhost(own)}, {"hostaddr", PQhostaddr(own)}, {"port", PQport(own)}}) !=
         PQPING_NO_RESPONSE;
}

Failure Connection::Lose(std::string_view why) {
  handle_.reset();
  return Fail(ErrorCode::kUnavailable, "lost the connection to {}: {}", name_, why);
}

}  // namespace layoutenv::store::postgres
