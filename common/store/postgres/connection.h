// Wraps a libpq connection to PostgreSQL, so that a call fails if the server stops responding.
#pragma once

#include <libpq-fe.h>

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "common/store/postgres/values.h"

namespace layoutenv::store::postgres {

// A timeout for a silent server. Without one, a statement may take any time, as long as its server
// still answers new connections.
using Timeout = std::optional<std::chrono::milliseconds>;

struct Statement {
  std::string sql;
  std::vector<Parameter> parameters = {};
  Timeout timeout = {};
};

// Owns the result of a statement.
class Rows {
 public:
  Rows(PGresult* result, std::string store) : result_(result, PQclear), store_(std::move(store)) {}

  int size() const { return PQntuples(result_.get()); }

  // Calls `visit(Row&) -> Result<>` for each row.
  Result<> ForEach(auto visit) const {
    for (int index = 0; index < size(); ++index) {
      Row row(result_.get(), index);
      Result<> visited = visit(row);
      if (row.damaged() != nullptr) return Damaged(fmt::format("a bad value of {}", row.damaged()));
      if (!visited) return visited;
    }
    return {};
  }

  // Reads a result of exactly one row.
  Result<> Read(auto&... values) const {
    if (size() != 1) return Damaged(fmt::format("{} rows where one belongs", size()));
    return ForEach([&](Row& row) {
      row.Read(values...);
      return Result<>();
    });
  }

  Failure Damaged(std::string_view what) const {
    return Fail(ErrorCode::kInternal, "{} is damaged: {}", store_, what);
  }

 private:
  std::unique_ptr<PGresult, decltype(&PQclear)> result_;
  std::string store_;
};

// A duplicate key is reported as kConflict, a missing privilege or wrong password as kForbidden,
// and a transient failure as kUnavailable. Only one thread at a time may use a connection.
class Connection {
 public:
  // Needs a URL that CheckUrl accepts.
  static Result<std::unique_ptr<Connection>> Open(const std::string& url);

  // Prepares the statement the first time that it sees its text.
  Result<Rows> Run(const Statement& statement);
  // Runs any number of statements that have no parameters.
  Result<> Script(const std::string& sql, Timeout timeout = {});

  // After a connection is lost, it is unknown whether its last statement took effect.
  bool is_lost() const { return handle_ == nullptr; }
  void Close() { handle_.reset(); }
  const std::string& name() const { return name_; }

 private:
  using Handle = std::unique_ptr<PGconn, decltype(&PQfinish)>;

  Connection(Handle handle, std::string url, std::string name)
      : handle_(std::move(handle)), url_(std::move(url)), name_(std::move(name)) {}

  // `sent` is what one of libpq's PQsend functions returned.
  Result<Rows> Await(int sent, Timeout timeout);
  Result<> AwaitSocket(short events, Timeout timeout);
  bool ServerResponds() const;
  Failure Lose(std::string_view why);

  Handle handle_;
  std::string url_;
  std::string name_;
  std::unordered_map<std::string, std::string> prepared_;  // Maps SQL to its statement's name.
};

}  // namespace layoutenv::store::postgres
