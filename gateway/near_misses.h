// Detects misspelt keys. Unknown keys are ignored, because requests may carry the columns of a
// trainer's dataset. A key that is nearly one of ours is refused instead, since ignoring it would
// silently use the default.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/codec/codec.h"
#include "gateway/http.h"

namespace layoutenv::gateway {

// The keys of one kind of map. It is filled as a visitor of a record's Fields.
class KnownKeys {
 public:
  template <class T>
  void operator()(std::string_view name, const T&) {
    Add(name, [](const codec::Value& value) { return codec::Decode<T>(value).has_value(); });
  }
  void Required(std::string_view name, const auto& field) { (*this)(name, field); }

  // Each fails for a key that is none of these but nearly one, and names that one.
  Result<> Check(const codec::Value& map) const;
  Result<> CheckQuery(const HttpRequest& request) const;

 private:
  struct Key {
    std::string_view name;
    std::string letters;
    bool (*accepts)(const codec::Value&);
  };

  void Add(std::string_view name, bool (*accepts)(const codec::Value&));
  // A key of a query has no `value`.
  Result<> CheckKey(std::string_view key, const codec::Value* value) const;

  std::vector<Key> keys_;
};

template <codec::Record T>
const KnownKeys& KeysOf() {
  static const KnownKeys keys = [] {
    KnownKeys found;
    T record;
    T::Fields(record, found);
    return found;
  }();
  return keys;
}

}  // namespace layoutenv::gateway
