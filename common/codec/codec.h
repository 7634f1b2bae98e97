// Typed values to and from MessagePack. A struct declares its fields once:
//
//   struct Point {
//     double x = 0;
//     std::optional<std::string> label;
//
//     static constexpr bool kStrict = true;  // Optional: unknown keys are errors, not ignored.
//     static void Fields(auto& self, auto& field) {
//       field.Required("x", self.x);
//       field("label", self.label);  // Absent or nil keeps the default.
//     }
//   };
//
// Where every member is optional and has its own name, `LE_FIELDS(x, label);` says the same.
//
// Other types specialise Codec. JSON goes through the same declarations: see json.h.
#pragma once

#include <array>
#include <cmath>
#include <concepts>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/codec/value.h"
#include "common/codec/writer.h"
#include "common/core/error.h"
#include "common/core/fields.h"
#include "common/core/names.h"

namespace layoutenv::codec {

// Binary data, as opposed to text. JSON shows it in base64.
struct Bytes {
  std::string data;
  bool operator==(const Bytes&) const = default;
};

// Any value, kept as its MessagePack.
struct Packed {
  std::string data = "\xC0";
  bool operator==(const Packed&) const = default;
};

// The keys of a map that its struct does not declare. A struct that keeps them names this member
// `others`, and passes it to `field.Others`.
using OtherFields = std::map<std::string, Packed, std::less<>>;
inline constexpr std::size_t kMaxOtherFields = 64;

Failure UnknownField(std::string_view key, std::span<const std::string_view> names);

// A field that accepts any value and discards it, for keys that other code reads.
struct Ignored {};

template <class T>
struct Codec;

template <class T>
Result<> Read(const Value& value, T& out) {
  return Codec<T>::Read(value, out);
}

template <class T>
void Write(Writer& writer, const T& value) {
  Codec<T>::Write(writer, value);
}

template <class T>
Result<T> Decode(const Value& value) {
  T decoded{};
  LE_TRY(Read(value, decoded));
  return decoded;
}

template <class T>
Result<T> Unpack(std::string_view bytes) {
  Parser parser;
  return Decode<T>(LE_TRY(parser.Parse(bytes)));
}

template <class T>
std::string Pack(const T& value) {
  Writer writer;
  Write(writer, value);
  return std::move(writer).Take();
}

// Visitors of Fields.

struct FieldCounter {
  void operator()(std::string_view, const auto&) { ++count; }
  void Required(std::string_view, const auto&) { ++count; }
  void Others(const OtherFields& others) { count += others.size(); }
  std::size_t count = 0;
};

struct FieldLister {
  void operator()(std::string_view name, const auto&) { names.push_back(name); }
  void Required(std::string_view name, const auto&) { names.push_back(name); }
  void Others(const OtherFields&) {}
  std::vector<std::string_view> names;
};

struct FieldWriter {
  [[gnu::always_inline]] void operator()(std::string_view name, const auto& field) const {
    writer.Text(name);
    Write(writer, field);
  }
  [[gnu::always_inline]] void Required(std::string_view name, const auto& field) const {
    (*this)(name, field);
  }
  void Others(const OtherFields& others) const {
    for (const auto& [name, value] : others) {
      writer.Text(name);
      writer.Raw(value.data);
    }
  }
  Writer& writer;
};

class FieldReader {
 public:
  explicit FieldReader(const Value& map) : entries_(Entries(map)) {}

  void operator()(std::string_view name, auto& field) {
    if (const Value* value = Take(name, false)) Keep(name, Read(*value, field));
  }
  void Required(std::string_view name, auto& field) {
    if (const Value* value = Take(name, true)) Keep(name, Read(*value, field));
  }
  static void Others(OtherFields& others) { others.clear(); }

  bool has_other_keys() const { return taken_ != entries_.size(); }
  // Puts the keys that are not among `names` into `others`. Fails for a key that is there twice,
  // and without `others` for any that is not among the names.
  Result<> ReadOtherKeys(std::span<const std::string_view> names, OtherFields* others) const;
  Result<> Finish() && { return std::move(result_); }

 private:
  const Value* Take(std::string_view name, bool required);
  void Keep(std::string_view name, Result<> read);

  std::span<const msgpack::object_kv> entries_;
  std::size_t next_ = 0;  // Keys mostly come in the declared order, so the search starts here.
  std::size_t taken_ = 0;
  Result<> result_;
};

template <class T>
concept Record = requires(T& record, FieldCounter& counter) { T::Fields(record, counter); };

template <Record T>
std::size_t CountFields(const T& record) {
  FieldCounter counter;
  T::Fields(record, counter);
  return counter.count;
}

template <Record T>
std::vector<std::string_view> FieldNames(const T& record) {
  FieldLister lister;
  T::Fields(record, lister);
  return std::move(lister.names);
}

// The keys and values alone, for a map whose header the caller writes.
template <Record T>
void WriteFields(Writer& writer, const T& record) {
  FieldWriter fields{writer};
  T::Fields(record, fields);
}

template <Record T>
struct Codec<T> {
  static Result<> Read(const Value& value, T& out) {
    if (!IsMap(value)) return Expected("a map", value);
    FieldReader reader(value);
    T::Fields(out, reader);
    if constexpr (requires { T::kStrict; }) {
      if (reader.has_other_keys()) LE_TRY(reader.ReadOtherKeys(FieldNames(out), nullptr));
    } else if constexpr (requires { FieldReader::Others(out.others); }) {
      if (reader.has_other_keys()) LE_TRY(reader.ReadOtherKeys(FieldNames(out), &out.others));
    }
    return std::move(reader).Finish();
  }
  static void Write(Writer& writer, const T& record) {
    writer.Map(CountFields(record));
    WriteFields(writer, record);
  }
};

template <>
struct Codec<bool> {
  static Result<> Read(const Value& value, bool& out) {
    if (value.type != msgpack::type::BOOLEAN) return Expected("true or false", value);
    out = value.via.boolean;
    return {};
  }
  static void Write(Writer& writer, bool value) { writer.Bool(value); }
};

template <std::integral T>
struct Codec<T> {
  static Result<> Read(const Value& value, T& out) {
    constexpr auto kMost = std::min<std::uint64_t>(std::numeric_limits<T>::max(), INT64_MAX);
    out = static_cast<T>(LE_TRY(ReadInteger(value, std::numeric_limits<T>::min(), kMost)));
    return {};
  }
  static void Write(Writer& writer, T value) {
    if constexpr (std::is_signed_v<T>) {
      writer.Integer(value);
    } else {
      writer.Unsigned(value);
    }
  }
};

// NaN stands for a number that is not known, and is written as nil.
template <>
struct Codec<double> {
  static Result<> Read(const Value& value, double& out) {
    out = LE_TRY(ReadNumber(value));
    return {};
  }
  static void Write(Writer& writer, double value) {
    std::isnan(value) ? writer.Nil() : writer.Number(value);
  }
};

// A string_view that is read points into the message.
template <class T>
  requires std::same_as<T, std::string> || std::same_as<T, std::string_view>
struct Codec<T> {
  static Result<> Read(const Value& value, T& out) {
    out = LE_TRY(ReadText(value));
    return {};
  }
  static void Write(Writer& writer, std::string_view text) { writer.Text(text); }
};

template <>
struct Codec<Bytes> {
  static Result<> Read(const Value& value, Bytes& out) {
    if (value.type != msgpack::type::BIN) return Expected("binary data", value);
    out.data.assign(value.via.bin.ptr, value.via.bin.size);
    return {};
  }
  static void Write(Writer& writer, const Bytes& bytes) { writer.Binary(bytes.data); }
};

template <>
struct Codec<Packed> {
  static Result<> Read(const Value& value, Packed& out) {
    Writer writer;
    writer.Copy(value);
    out.data = std::move(writer).Take();
    return {};
  }
  static void Write(Writer& writer, const Packed& packed) { writer.Raw(packed.data); }
};

template <>
struct Codec<Ignored> {
  static Result<> Read(const Value&, Ignored&) { return {}; }
};

template <NamedEnum T>
struct Codec<T> {
  static Result<> Read(const Value& value, T& out) {
    out = LE_TRY(ParseName<T>(LE_TRY(ReadText(value))));
    return {};
  }
  static void Write(Writer& writer, T value) { writer.Text(Name(value)); }
};

template <class T>
struct Codec<std::optional<T>> {
  static Result<> Read(const Value& value, std::optional<T>& out) {
    out.reset();
    return value.is_nil() ? Result<>() : codec::Read(value, out.emplace());
  }
  static void Write(Writer& writer, const std::optional<T>& value) {
    value ? codec::Write(writer, *value) : writer.Nil();
  }
};

struct ListCodec {
  static void Write(Writer& writer, const auto& list) {
    writer.Array(list.size());
    for (const auto& item : list) codec::Write(writer, item);
  }
};

template <class T>
struct Codec<std::vector<T>> : ListCodec {
  static Result<> Read(const Value& value, std::vector<T>& out) {
    if (!IsArray(value)) return Expected("a list", value);
    // The list grows only as items are read, so a million nils do not allocate a million structs.
    out.clear();
    out.reserve(std::min<std::size_t>(Items(value).size(), 1024));
    for (const Value& item : Items(value)) {
      LE_TRY_IN(fmt::format("[{}]", out.size() - 1), codec::Read(item, out.emplace_back()));
    }
    return {};
  }
};

template <class T, std::size_t kSize>
struct Codec<std::array<T, kSize>> : ListCodec {
  static Result<> Read(const Value& value, std::array<T, kSize>& out) {
    if (Items(value).size() != kSize) return Expected(fmt::format("a list of {}", kSize), value);
    for (std::size_t i = 0; i < kSize; ++i) {
      LE_TRY_IN(fmt::format("[{}]", i), codec::Read(Items(value)[i], out[i]));
    }
    return {};
  }
};

template <class T, class Less>
struct Codec<std::map<std::string, T, Less>> {
  static Result<> Read(const Value& value, std::map<std::string, T, Less>& out) {
    if (!IsMap(value)) return Expected("a map", value);
    for (const auto& entry : Entries(value)) {
      const std::string key(LE_TRY(ReadText(entry.key)));
      LE_TRY_IN(Printable(key, 60), codec::Read(entry.val, out[key]));
    }
    return {};
  }
  static void Write(Writer& writer, const std::map<std::string, T, Less>& map) {
    writer.Map(map.size());
    for (const auto& [key, value] : map) {
      writer.Text(key);
      codec::Write(writer, value);
    }
  }
};

}  // namespace layoutenv::codec
