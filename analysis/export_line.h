// Builds one line of JSON Lines or CSV from a struct's Fields (see common/codec/codec.h). It owns
// its buffer, and reuses it from line to line.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "common/codec/json.h"

namespace layoutenv::analysis {

class ExportLine {
 public:
  // kCsvHeader writes the fields' names in place of their values.
  enum class Syntax : std::uint8_t { kJson, kCsv, kCsvHeader };

  explicit ExportLine(Syntax syntax) : syntax_(syntax) {}

  // In CSV, a list or a record is a cell of JSON.
  void operator()(std::string_view name, const auto& value) {
    if (Open(name)) Put(value);
  }

  // Lines that begin with the same fields write those once: Rewind to the size after them.
  std::size_t size() const { return text_.size(); }
  void Rewind(std::size_t kept = 0) { text_.resize(kept); }
  // With its line break. Valid until Rewind, which must come next.
  std::string_view Finish();

 private:
  // Whether the value is wanted.
  bool Open(std::string_view name);

  template <class T>
  void Put(const std::optional<T>& value) {
    value ? Put(*value) : PutNull();
  }
  template <class T>
  void Put(const T& value) {
    if constexpr (std::same_as<T, bool>) {
      text_ += value ? "true" : "false";
    } else if constexpr (std::integral<T>) {
      PutInteger(static_cast<std::int64_t>(value));
    } else if constexpr (std::same_as<T, double>) {
      PutNumber(value);
    } else if constexpr (NamedEnum<T>) {
      PutText(Name(value));
    } else if constexpr (std::convertible_to<T, std::string_view>) {
      PutText(value);
    } else {
      PutJson(codec::ToJson(value));
    }
  }
  void PutNull();
  void PutInteger(std::int64_t value);
  void PutNumber(double value);
  void PutText(std::string_view text);
  void PutJson(std::string_view json);

  Syntax syntax_;
  std::string text_;
};

}  // namespace layoutenv::analysis
