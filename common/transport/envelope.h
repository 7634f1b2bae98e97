// Reads and writes what all requests and replies share: the operation, the id and the error. The
// broker needs only this to route a request; common/wire declares each operation's own fields.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "common/codec/codec.h"

namespace layoutenv::transport {

enum class Op : std::uint8_t {
  kStep,
  kPacked,
  kReset,
  kState,
  kFork,
  kLookahead,
  kSnapshot,
  kMeasure,
  kGrade,
  kTrajectory,
  kEpisodes,
  kStandings,
  kInfo,
  kStatus,
  kBatch,
};

constexpr auto Names(Op) {
  return std::to_array<std::string_view>({"step", "packed", "reset", "state", "fork", "lookahead",
                                          "snapshot", "measure", "grade", "trajectory", "episodes",
                                          "standings", "info", "status", "batch"});
}

// A request's id as MessagePack, ready to be echoed.
using RequestId = codec::Packed;

// Returns the request's id, or nil if it has none or one that cannot be echoed.
RequestId EchoedId(const codec::Value& request);
// Returns the id of a message that the parser refused, if the message is intact as far as its id.
RequestId SalvagedId(std::string_view message);

// Checks that the request is a map with a known `op` and a well-formed `id`.
Result<Op> ReadOp(const codec::Value& request);

// Checks an episode's id, or a label.
Result<> CheckName(std::string_view name);

// A new id that lands in the same shard as `sibling`, as long as the limit on ids allows.
std::string DrawSiblingId(std::string_view sibling);

// An operation's own fields, beside `op` and `id`.
template <class Body>
struct Enveloped {
  Op op;
  RequestId id;
  Body& body;

  static constexpr bool kStrict = true;
  static void Fields(auto& self, auto& field) {
    field.Required("op", self.op);
    field("id", self.id);
    Body::Fields(self.body, field);
  }
};

template <class Body>
Result<Body> ReadRequest(const codec::Value& request) {
  Body body;
  Enveloped<Body> enveloped{Body::kOp, {}, body};
  LE_TRY(codec::Read(request, enveloped));
  return body;
}

// Starts a successful reply, to be followed by that many keys and values.
void WriteReplyHead(codec::Writer& writer, const RequestId& id, std::size_t fields);

template <class Body>
void WriteReply(codec::Writer& writer, const RequestId& id, const Body& body) {
  WriteReplyHead(writer, id, codec::CountFields(body));
  codec::WriteFields(writer, body);
}

struct ErrorBody {
  ErrorCode code = ErrorCode::kInternal;
  std::string message;
  bool retryable = false;
  std::optional<int> step;

  static ErrorBody From(const Error& error) {
    return {error.code, error.Text(), IsRetryable(error.code), error.step};
  }
  Error ToError() const { return {code, message, {}, step}; }

  static void Fields(auto& self, auto& field) {
    field.Required("code", self.code);
    field.Required("message", self.message);
    LE_VISIT(retryable, step);
  }
};

std::string ErrorReply(const RequestId& id, const Error& error);

// The error that a reply carries, if any.
Result<> ReadReplyStatus(const codec::Value& reply);

}  // namespace layoutenv::transport
