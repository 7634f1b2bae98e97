#include "gateway/replies.h"

#include "common/codec/json.h"

namespace layoutenv::gateway {
namespace {

codec::Value FieldOrNil(const codec::Value& map, std::string_view key) {
  const codec::Value* found = codec::Find(map, key);
  return found != nullptr ? *found : codec::Value();
}

bool IsEnvelope(std::string_view key) { return key == "id" || key == "ok"; }

}  // namespace

void MapView::Add(std::string_view key, const codec::Value& value) {
  if (entries_.empty()) entries_.reserve(16);
  entries_.push_back({codec::TextValue(key), value});
}

void MapView::AddText(std::string_view key, std::optional<std::string_view> text) {
  Add(key, text ? codec::TextValue(*text) : codec::Value());
}

void MapView::AddFrom(std::string_view key, const codec::Value& map, std::string_view its_key) {
  Add(key, FieldOrNil(map, its_key));
}

codec::Value MapView::value() {
  codec::Value map;
  map.type = msgpack::type::MAP;
  map.via.map = {static_cast<std::uint32_t>(entries_.size()), entries_.data()};
  return map;
}

int StepOf(const codec::Value& reply) {
  return codec::Decode<int>(FieldOrNil(FieldOrNil(reply, "observation"), "step")).value_or(0);
}

bool HasPicture(const codec::Value& reply) {
  return !FieldOrNil(FieldOrNil(reply, "observation"), "image").is_nil();
}

Result<std::string> TurnJson(const codec::Value& reply, const Cursor& cursor, bool is_reset) {
  MapView observation;
  for (const auto& [name, value] : codec::Entries(FieldOrNil(reply, "observation"))) {
    const std::string_view key = codec::Text(name);
    observation.Add(key == "image" ? "rendered_image_base64" : key, value);
  }
  observation.AddText("image_path", cursor.image_path);

  MapView metadata;
  if (is_reset) metadata.AddText("episode_id", cursor.episode_id);
  for (const auto& [name, value] : codec::Entries(reply)) {
    const std::string_view key = codec::Text(name);
    const bool placed =
        key == "observation" || key == "reward" || key == "done" || key == "episode_id";
    if (!placed && !IsEnvelope(key)) metadata.Add(key, value);
  }

  MapView turn;
  if (is_reset) turn.AddText("episode_id", cursor.episode_id);
  turn.Add("observation", observation.value());
  turn.AddFrom("reward", reply, "reward");
  turn.AddFrom("done", reply, "done");
  turn.Add("metadata", metadata.value());
  return codec::ValueToJson(turn.value());
}

Result<std::string> StateJson(const codec::Value& reply, const Cursor& cursor) {
  const codec::Value observation = FieldOrNil(reply, "observation");
  MapView state;
  state.AddText("episode_id", cursor.label ? *cursor.label : cursor.episode_id);
  state.AddFrom("step_count", observation, "step");
  state.AddFrom("elements", observation, "elements");
  // What the next step's reward is measured from.
  state.AddFrom("previous_quality", observation, "quality_score");
  state.AddFrom("initial_quality", observation, "initial_quality_score");
  state.AddFrom("done", reply, "done");
  state.AddText("resume", cursor.episode_id);
  return codec::ValueToJson(state.value());
}

std::string EmptyStateJson() {
  return R"({"episode_id":null,"step_count":0,"elements":[],"previous_quality":0.0,)"
         R"("initial_quality":0.0,"done":false,"resume":null})";
}

Result<std::string> BodyJson(const codec::Value& reply) {
  MapView body;
  for (const auto& [name, value] : codec::Entries(reply)) {
    if (!IsEnvelope(codec::Text(name))) body.Add(codec::Text(name), value);
  }
  return codec::ValueToJson(body.value());
}

}  // namespace layoutenv::gateway
