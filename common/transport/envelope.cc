#include "common/transport/envelope.h"

#include <algorithm>
#include <msgpack/adaptor/int.hpp>
#include <msgpack/null_visitor.hpp>
#include <msgpack/unpack.hpp>

#include "common/core/random.h"
#include "common/core/shard.h"
#include "common/transport/limits.h"

namespace layoutenv::transport {
namespace {

// An error whose code a later version has added.
struct LaterError {
  std::string message;
  bool retryable = false;

  Error ToError() const {
    return {retryable ? ErrorCode::kOverloaded : ErrorCode::kInternal, message};
  }

  static void Fields(auto& self, auto& field) {
    field.Required("message", self.message);
    field("retryable", self.retryable);
  }
};

bool IsRequestId(const codec::Value& id) {
  if (codec::IsText(id)) return codec::Text(id).size() <= kMaxIdBytes && IsUtf8(codec::Text(id));
  return id.type == msgpack::type::POSITIVE_INTEGER ||
         codec::ReadInteger(id, INT64_MIN, INT64_MAX).has_value();
}

// Walks a message without building it, and stops at the value of the top-level key "id".
class IdFinder : public msgpack::null_visitor {
 public:
  bool visit_positive_integer(std::uint64_t value) { return Offer(codec::Value(value)); }
  bool visit_negative_integer(std::int64_t value) { return Offer(codec::Value(value)); }
  bool visit_str(const char* data, std::uint32_t size) {
    codec::Value text;
    text.type = msgpack::type::STR;
    text.via.str = {size, data != nullptr ? data : ""};
    if (depth_ != 1 || !in_key_) return Offer(text);
    after_id_key_ = codec::Text(text) == "id";
    return true;
  }
  bool start_array(std::uint32_t size) { return depth_ > 0 && start_map(size); }
  bool start_array_item() { return ++visited_ < kMostVisited; }
  bool start_map(std::uint32_t) { return ++depth_ < kDeepest; }
  bool end_array() { return --depth_ > 0; }
  bool end_map() { return --depth_ > 0; }
  bool start_map_key() {
    in_key_ = true;
    after_id_key_ = false;
    return ++visited_ < kMostVisited;
  }
  bool end_map_key() {
    in_key_ = false;
    return true;
  }

  RequestId id;

 private:
  static constexpr int kDeepest = 1 << 20;
  // So that refusing a message takes little longer than reading one.
  static constexpr std::size_t kMostVisited = 2 * kMaxValues;

  bool Offer(const codec::Value& value) {
    if (depth_ != 1 || !after_id_key_) return true;
    if (IsRequestId(value)) id = *codec::Decode<RequestId>(value);
    return false;
  }

  int depth_ = 0;
  std::size_t visited_ = 0;
  bool in_key_ = false;
  bool after_id_key_ = false;
};

}  // namespace

RequestId EchoedId(const codec::Value& request) {
  const codec::Value* id = codec::Find(request, "id");
  return id != nullptr && IsRequestId(*id) ? *codec::Decode<RequestId>(*id) : RequestId();
}

RequestId SalvagedId(std::string_view message) {
  IdFinder finder;
  std::size_t offset = 0;
  msgpack::parse(message.data(), message.size(), offset, finder);
  return finder.id;
}

Result<Op> ReadOp(const codec::Value& request) {
  if (!codec::IsMap(request)) return codec::Expected("a map with the field op", request);
  if (const codec::Value* id = codec::Find(request, "id"); id != nullptr && !IsRequestId(*id)) {
    return BadField("id", "expected an integer, or text of up to {} bytes, got {}", kMaxIdBytes,
                    codec::Describe(*id));
  }
  const codec::Value* op = codec::Find(request, "op");
  if (op == nullptr) return BadField("op", "missing; it is one of {}", Join(Names(Op{})));
  return LE_TRY_IN("op", codec::Decode<Op>(*op));
}

Result<> CheckName(std::string_view name) {
  const auto is_control = [](unsigned char c) { return c < 0x20 || c == 0x7F; };
  if (name.empty() || name.size() > kMaxIdBytes || std::ranges::any_of(name, is_control)) {
    return BadRequest("{} must be 1 to {} bytes without control characters", Quote(name),
                      kMaxIdBytes);
  }
  return {};
}

std::string DrawSiblingId(std::string_view sibling) {
  const std::string id = fmt::format("{}:{}", ShardKey(sibling), DrawId());
  return id.size() <= kMaxIdBytes ? id : DrawId();
}

void WriteReplyHead(codec::Writer& writer, const RequestId& id, std::size_t fields) {
  writer.Map(2 + fields);
  codec::FieldWriter field{writer};
  field("id", id);
  field("ok", true);
}

std::string ErrorReply(const RequestId& id, const Error& error) {
  codec::Writer writer;
  writer.Map(3);
  codec::FieldWriter field{writer};
  field("id", id);
  field("ok", false);
  ErrorBody body = ErrorBody::From(error);
  if (!IsUtf8(body.message)) body.message = Printable(body.message);
  field("error", body);
  return std::move(writer).Take();
}

Result<> ReadReplyStatus(const codec::Value& reply) {
  const codec::Value* ok = codec::Find(reply, "ok");
  if (ok != nullptr && codec::Decode<bool>(*ok).value_or(false)) return {};
  if (const codec::Value* error = codec::Find(reply, "error")) {
    if (const auto body = codec::Decode<ErrorBody>(*error)) return Failure(body->ToError());
    if (const auto body = codec::Decode<LaterError>(*error)) return Failure(body->ToError());
  }
  return Fail(ErrorCode::kInternal, "the reply is not LayoutEnv's: {}", codec::Describe(reply));
}

}  // namespace layoutenv::transport
