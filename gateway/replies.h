// Translates the broker's replies into the JSON that OpenEnv's clients read.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/codec/value.h"

namespace layoutenv::gateway {

// A map of values that live elsewhere, to be printed without copying them.
class MapView {
 public:
  void Add(std::string_view key, const codec::Value& value);
  void AddText(std::string_view key, std::optional<std::string_view> text);
  // Adds nil where `map` has no such key.
  void AddFrom(std::string_view key, const codec::Value& map, std::string_view its_key);

  // Valid until the next addition.
  codec::Value value();

 private:
  std::vector<msgpack::object_kv> entries_;
};

// Where a client is in an episode.
struct Cursor {
  std::string episode_id;
  std::optional<std::string> label = {};  // The client's own name for it.
  std::optional<std::string> image_path = {};
  int step = 0;
  bool may_have_pictures = true;
};

// The step of the observation in a reply.
int StepOf(const codec::Value& reply);
bool HasPicture(const codec::Value& reply);

// `{observation, reward, done, metadata}`, and with `is_reset` also `episode_id`. `metadata` holds
// whatever else the reply has.
Result<std::string> TurnJson(const codec::Value& reply, const Cursor& cursor, bool is_reset);

// OpenEnv's state, from a reply to `state`.
Result<std::string> StateJson(const codec::Value& reply, const Cursor& cursor);
// The same before any reset.
std::string EmptyStateJson();

// The reply's own fields.
Result<std::string> BodyJson(const codec::Value& reply);

}  // namespace layoutenv::gateway
