// A Database owns a SQLite connection and its prepared statements, and converts values to and from
// C++ types. Only one thread at a time may use it.
#pragma once

#include <sqlite3.h>

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <variant>

#include "common/core/names.h"

namespace layoutenv::store::sqlite {

namespace fs = std::filesystem;

struct Blob {
  std::string_view bytes;
};

// Reads the current row of a query. The views that it gives are valid until the next row.
class Row {
 public:
  explicit Row(sqlite3_stmt* statement) : statement_(statement) {}

  // Reads the next columns. A value of the wrong type or range marks the row as damaged.
  void Read(auto&... values) { (ReadOne(values), ...); }
  // Returns the name of the first damaged column, or null.
  const char* damaged() const { return damaged_; }

 private:
  bool NextIs(int type) const { return sqlite3_column_type(statement_, column_) == type; }
  void Advance(bool good) {
    if (!good && damaged_ == nullptr) damaged_ = sqlite3_column_name(statement_, column_);
    ++column_;
  }

  template <std::integral T>
  void ReadOne(T& value) {
    const bool typed = NextIs(SQLITE_INTEGER);
    const std::int64_t stored = sqlite3_column_int64(statement_, column_);
    value = static_cast<T>(stored);
    Advance(typed && static_cast<std::int64_t>(value) == stored);
  }
  void ReadOne(double& value);
  void ReadOne(std::string_view& value);
  void ReadOne(std::string& value);
  template <NamedEnum E>
  void ReadOne(E& value) {
    const Result<E> parsed = ParseName<E>(Bytes());
    value = parsed.value_or(E{});
    Advance(parsed.has_value());
  }
  template <class T>
  void ReadOne(std::optional<T>& value) {
    value.reset();
    NextIs(SQLITE_NULL) ? Advance(true) : ReadOne(value.emplace());
  }
  void ReadOne(std::variant<std::int64_t, std::string>& value) {
    NextIs(SQLITE_INTEGER) ? ReadOne(value.emplace<0>()) : ReadOne(value.emplace<1>());
  }
  std::string_view Bytes() const;

  sqlite3_stmt* statement_;
  int column_ = 0;
  const char* damaged_ = nullptr;
};

class Database {
 public:
  enum class Access : std::uint8_t {
    kCreate,
    kWrite,
    kRead,
    kImmutable,  // Reads the main file alone, and touches nothing.
  };

  static Result<Database> Open(const std::filesystem::path& path, Access access);

  // Runs any number of statements that have no parameters.
  Result<> Script(const std::string& sql);

  // Calls `visit(Row&) -> Result<>` for each row. The statement is prepared once and kept under
  // the address of `sql`, which must therefore be a constant. A tuple, or a span of tuples, stands
  // for its members.
  Result<> Query(const char* sql, auto visit, const auto&... parameters) {
    const Running statement(LE_TRY(Prepare(sql)));
    [[maybe_unused]] int index = 0;
    (BindNext(statement.get(), index, parameters), ...);
    int status = sqlite3_step(statement.get());
    for (; status == SQLITE_ROW; status = sqlite3_step(statement.get())) {
      Row row(statement.get());
      Result<> visited = visit(row);
      if (row.damaged() != nullptr) return Damaged(fmt::format("a bad value of {}", row.damaged()));
      if (!visited) return visited;
    }
    return status == SQLITE_DONE ? Result<>() : LastFailure();
  }

  Result<> Execute(const char* sql, const auto&... parameters) {
    return Query(sql, [](Row&) { return Result<>(); }, parameters...);
  }

  // Returns the first column of the last row, if there is one.
  template <class T>
  Result<std::optional<T>> Select(const char* sql, const auto&... parameters) {
    std::optional<T> value;
    const auto keep = [&](Row& row) {
      row.Read(value);
      return Result<>();
    };
    LE_TRY(Query(sql, keep, parameters...));
    return value;
  }

  // While a Reading lives, queries see a single snapshot. Within a transaction it does nothing.
  struct EndReading {
    void operator()(Database* database) const { database->RollBack(); }
  };
  using ReadTransaction = std::unique_ptr<Database, EndReading>;
  Result<ReadTransaction> BeginReading();

  // Does nothing outside a transaction.
  void RollBack();

  // Moves the write-ahead log's commits into the file. Returns false if a reader holds some back.
  Result<bool> Checkpoint();
  // Until this is called, closing leaves the file and its log as they are, since the log may be
  // another file's.
  void RemoveLogOnClosing();

  sqlite3* handle() const { return connection_.get(); }
  // Changes with every commit that this connection has made or seen.
  unsigned data_version() const;
  bool ran_out_of_space() const { return ran_out_of_space_; }
  bool in_transaction() const { return sqlite3_get_autocommit(connection_.get()) == 0; }
  // SQLite rolls a transaction back by itself after some errors, even those of a read.
  Result<> CheckInTransaction() const;
  // Whether the file has been removed or renamed since it was opened.
  bool HasMoved() const;
  std::int64_t last_key() const { return sqlite3_last_insert_rowid(connection_.get()); }
  std::filesystem::path path() const { return sqlite3_db_filename(connection_.get(), "main"); }
  const std::string& name() const { return name_; }

  Failure Damaged(std::string_view what) const;

 private:
  template <auto kFunction>
  struct Calling {
    void operator()(auto* handle) const { kFunction(handle); }
  };
  using Statement = std::unique_ptr<sqlite3_stmt, Calling<sqlite3_finalize>>;
  using Running = std::unique_ptr<sqlite3_stmt, Calling<sqlite3_reset>>;

  Database() = default;
  Result<sqlite3_stmt*> Prepare(const char* sql);
  Failure LastFailure();

  static void Bind(sqlite3_stmt* s, int i, std::integral auto value) {
    sqlite3_bind_int64(s, i, static_cast<std::int64_t>(value));
  }
  static void Bind(sqlite3_stmt* s, int i, double value) { sqlite3_bind_double(s, i, value); }
  static void Bind(sqlite3_stmt* s, int i, std::string_view text) {
    sqlite3_bind_text64(s, i, text.empty() ? "" : text.data(), text.size(), nullptr, SQLITE_UTF8);
  }
  static void Bind(sqlite3_stmt* s, int i, Blob blob) {
    sqlite3_bind_blob64(s, i, blob.bytes.empty() ? "" : blob.bytes.data(), blob.bytes.size(),
                        nullptr);
  }
  static void Bind(sqlite3_stmt* s, int i, NamedEnum auto value) { Bind(s, i, Name(value)); }
  template <class T>
  static void Bind(sqlite3_stmt* s, int i, const std::optional<T>& value) {
    value ? Bind(s, i, *value) : static_cast<void>(sqlite3_bind_null(s, i));
  }
  template <class... Ts>
  static void Bind(sqlite3_stmt* s, int i, const std::variant<Ts...>& value) {
    std::visit([&](const auto& held) { Bind(s, i, held); }, value);
  }

  static void BindNext(sqlite3_stmt* s, int& i, const auto& value) { Bind(s, ++i, value); }
  template <class... Ts>
  static void BindNext(sqlite3_stmt* s, int& i, const std::tuple<Ts...>& row) {
    std::apply([&](const auto&... values) { (Bind(s, ++i, values), ...); }, row);
  }
  template <class T>
  static void BindNext(sqlite3_stmt* s, int& i, std::span<const T> rows) {
    for (const T& row : rows) BindNext(s, i, row);
  }

  std::string name_;
  bool ran_out_of_space_ = false;
  std::unique_ptr<sqlite3, Calling<sqlite3_close_v2>> connection_;
  std::unordered_map<const char*, Statement> statements_;
};

}  // namespace layoutenv::store::sqlite
