// Reads a URL's query into a struct that declares its Fields (see common/codec/codec.h).
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/codec/json.h"
#include "gateway/http.h"
#include "gateway/near_misses.h"

namespace layoutenv::web {

// Text and names are written bare, and other values as in JSON. An empty parameter is absent, and
// an unknown one is ignored unless it is nearly a known one.
class QueryReader {
 public:
  explicit QueryReader(const gateway::HttpRequest& request) : request_(request) {}

  void operator()(std::string_view name, auto& field) { Take(name, field); }
  void Required(std::string_view name, auto& field) {
    if (!Take(name, field) && result_) result_ = BadField(name, "missing, but required");
  }

  Result<> Finish() && { return std::move(result_); }

 private:
  bool Take(std::string_view name, auto& field) {
    const std::string text = request_.Parameter(name).value_or("");
    if (text.empty() || !result_) return false;
    if (Result<> read = Parse(text, field); !read) {
      result_ = Failure(std::move(read.error()).Within(name));
    }
    return true;
  }

  template <class T>
  static Result<> Parse(const std::string& text, std::optional<T>& field) {
    return Parse(text, field.emplace());
  }

  template <class T>
  static Result<> Parse(const std::string& text, T& field) {
    const bool bare = std::same_as<T, std::string> || NamedEnum<T>;
    // What is not JSON goes on as text, to be refused in the field's own words.
    const std::string packed = codec::Pack(text);
    field =
        LE_TRY(codec::Unpack<T>(bare ? packed : codec::JsonToMessagePack(text).value_or(packed)));
    return {};
  }

  const gateway::HttpRequest& request_;
  Result<> result_;
};

template <codec::Record T>
Result<T> ReadQuery(const gateway::HttpRequest& request) {
  LE_TRY(gateway::KeysOf<T>().CheckQuery(request));
  T record;
  QueryReader reader(request);
  T::Fields(record, reader);
  LE_TRY(std::move(reader).Finish());
  return record;
}

}  // namespace layoutenv::web
