// Encodes parameters and decodes rows in PostgreSQL's binary format, which keeps doubles exact.
#pragma once

#include <libpq-fe.h>

#include <concepts>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "common/core/names.h"

namespace layoutenv::store::postgres {

struct Bytea {
  std::string_view bytes;
};

// Owns a copy of one value, or of an array. A text column cannot hold NUL or invalid UTF-8, so such
// text is sent as U+0001 followed by its bytes in hexadecimal, and Row turns it back.
class Parameter {
 public:
  template <class T>
  Parameter(const T& value) : type_(TypeOf(value).scalar) {  // NOLINT(*-explicit-*)
    Append(value);
  }

  // Returns the array of `field(item)` for each item.
  static Parameter Array(const auto& items, auto field) {
    using Value = std::remove_cvref_t<decltype(std::invoke(field, *items.begin()))>;
    Parameter array(TypeOf(Value{}), items.size());
    for (const auto& item : items) array.Append(std::invoke(field, item));
    return array;
  }

  Oid type() const { return type_; }
  // Returns a null pointer for SQL's NULL.
  const char* data() const;
  int size() const;

 private:
  struct Type {
    Oid scalar;
    Oid array;
  };

  Parameter(Type element, std::size_t count);

  // The numbers are those of the catalog pg_type, and never change.
  static Type TypeOf(std::same_as<bool> auto) { return {16, 1000}; }
  static Type TypeOf(Bytea) { return {17, 1001}; }
  static Type TypeOf(std::int64_t) { return {20, 1016}; }
  static Type TypeOf(std::int32_t) { return {23, 1007}; }
  static Type TypeOf(std::string_view) { return {25, 1009}; }
  static Type TypeOf(double) { return {701, 1022}; }
  template <class T>
  static Type TypeOf(const std::optional<T>&) {
    return TypeOf(T{});
  }

  // Each value follows its length, as in an array.
  void Append(std::same_as<bool> auto value) { Append(Bytea{{value ? "\1" : "\0", 1}}); }
  void Append(Bytea value);
  void Append(std::int64_t value);
  void Append(std::int32_t value);
  void Append(std::string_view value);
  void Append(double value);
  template <class T>
  void Append(const std::optional<T>& value) {
    value ? Append(*value) : AppendWord(-1);
  }
  void AppendWord(std::int32_t word);

  Oid type_;
  bool is_array_ = false;
  std::string bytes_;
};

// Reads one row of a result. The result must outlive the row and the views that are read from it.
class Row {
 public:
  Row(const PGresult* result, int row) : result_(result), row_(row) {}

  // Reads the next columns. A NULL or a value out of range marks the row as damaged.
  void Read(auto&... values) { (ReadOne(values), ...); }
  // Returns the name of the first damaged column, or null.
  const char* damaged() const { return damaged_; }

 private:
  bool NextIsNull() const { return PQgetisnull(result_, row_, column_) != 0; }
  std::string_view Next();
  std::int64_t NextInteger();
  void Require(bool good);

  template <std::integral T>
  void ReadOne(T& value) {
    const std::int64_t stored = NextInteger();
    value = static_cast<T>(stored);
    Require(static_cast<std::int64_t>(value) == stored);
  }
  void ReadOne(double& value);
  void ReadOne(std::string_view& bytea) { bytea = Next(); }
  void ReadOne(std::string& value);
  template <NamedEnum E>
  void ReadOne(E& value) {
    const Result<E> parsed = ParseName<E>(Next());
    value = parsed.value_or(E{});
    Require(parsed.has_value());
  }
  template <class T>
  void ReadOne(std::optional<T>& value) {
    value.reset();
    NextIsNull() ? static_cast<void>(++column_) : ReadOne(value.emplace());
  }

  const PGresult* result_;
  int row_;
  int column_ = 0;
  const char* damaged_ = nullptr;
};

}  // namespace layoutenv::store::postgres
