#include "gateway/session.h"

#include <algorithm>

#include "common/codec/json.h"
#include "gateway/near_misses.h"

namespace layoutenv::gateway {
namespace {

constexpr std::array<std::string_view, 5> kMessageTypes = {"reset", "step", "state", "grade",
                                                           "close"};

// Only for its keys.
struct SocketMessage {
  std::string type;
  codec::Ignored data;

  LE_FIELDS(type, data);
};

std::string Message(std::string_view type, std::string_view data) {
  std::string message;
  message.reserve(data.size() + 32);
  message.append(R"({"type":")").append(type).append(R"(","data":)").append(data).append("}");
  return message;
}

std::string CodedError(std::string_view code, const Error& error) {
  const std::map<std::string, std::string> data = {{"code", std::string(code)},
                                                   {"message", error.Text()},
                                                   {"reason", std::string(Name(error.code))}};
  return Message("error", codec::ToJson(data));
}

Episodes::Done ReplyAs(std::string_view type, Session::Reply reply) {
  return [type, reply = std::move(reply)](const Result<std::string>& json) {
    reply(json ? Message(type, *json) : Session::ErrorMessage(json.error()));
  };
}

}  // namespace

std::string Session::ErrorMessage(const Error& error) {
  if (error.code == ErrorCode::kOverloaded) return CodedError("CAPACITY_REACHED", error);
  const bool invalid = error.code == ErrorCode::kBadRequest || error.code == ErrorCode::kTooLarge;
  return CodedError(invalid ? "VALIDATION_ERROR" : "EXECUTION_ERROR", error);
}

void Session::Handle(std::string_view message, const Reply& reply) {
  codec::JsonParser parser;
  const Result<codec::Value> request = parser.Parse(message, kClientJson);
  if (!request) {
    reply(CodedError("INVALID_JSON", request.error()));
    return;
  }
  if (!codec::IsMap(*request)) {
    reply(ErrorMessage(codec::Expected("a map with a type", *request).value()));
    return;
  }
  const codec::Value* type = codec::Find(*request, "type");
  if (const Result<> keys = KeysOf<SocketMessage>().Check(*request); !keys) {
    reply(type != nullptr ? ErrorMessage(keys.error()) : CodedError("UNKNOWN_TYPE", keys.error()));
    return;
  }
  if (type == nullptr || std::ranges::count(kMessageTypes, codec::Text(*type)) == 0) {
    Failure unknown =
        codec::Expected("one of " + Join(kMessageTypes), type ? *type : codec::Value());
    reply(CodedError("UNKNOWN_TYPE", std::move(unknown.value()).Within("type")));
    return;
  }
  const codec::Value* data = codec::Find(*request, "data");
  const Result<> started = Start(codec::Text(*type), data ? *data : codec::Value(), reply);
  if (!started) reply(ErrorMessage(started.error()));
}

Result<> Session::Start(std::string_view type, const codec::Value& data, const Reply& reply) {
  const auto need_episode = [&]() -> Result<> {
    if (!cursor_.episode_id.empty()) return {};
    return Fail(ErrorCode::kNotFound,
                "this connection has no episode; reset first, or if an earlier connection dropped, "
                "reset with `resume` and the episode's id");
  };
  if (type == "step") {
    ParsedAction move = LE_TRY_IN("data", ReadAction(data));
    LE_TRY(need_episode());
    episodes_.Step(std::move(move), cursor_, ReplyAs("observation", reply));
  } else if (type == "reset") {
    ParsedReset parsed = LE_TRY(ReadReset(data, carried_, episodes_.folders()));
    auto done = [this, carried = parsed.carried,
                 answer = ReplyAs("observation", reply)](auto json) {
      if (json) carried_ = carried;
      answer(std::move(json));
    };
    episodes_.Open(std::move(parsed), cursor_, std::move(done));
  } else if (type == "state" && cursor_.episode_id.empty()) {
    reply(Message("state", EmptyStateJson()));
  } else if (type == "state") {
    episodes_.State(cursor_, ReplyAs("state", reply));
  } else if (type == "grade") {
    LE_TRY(need_episode());
    episodes_.Grade(cursor_, ReplyAs("grade", reply));
  } else {
    reply(std::nullopt);
  }
  return {};
}

}  // namespace layoutenv::gateway
