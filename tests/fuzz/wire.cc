// The input is a script. Each part is a client's message or, if it has the field `link`, a Forgery.
// They pass through a broker, a worker and a SQLite store. Each message must get one reply, with
// finite numbers and no `internal` error, and the store must still verify.
#include "common/codec/json.h"
#include "tests/fuzz/fleet.h"
#include "tests/fuzz/properties.h"
#include "tests/fuzz/script.h"
#include "tests/fuzz/targets.h"

namespace layoutenv::fuzz {

struct ForgedRecord {
  std::uint8_t kind = 0;
  std::uint8_t shard = 0;
  std::uint64_t ticket = 0;
  std::optional<codec::Packed> payload;  // A hello without one is the real worker's.
  std::string name;
  std::uint8_t client = 0;

  static void Fields(auto& self, auto& field) {
    field("kind", self.kind);
    field("shard", self.shard);
    field("ticket", self.ticket);
    field("payload", self.payload);
    field("name", self.name);
    field("client", self.client);
  }
};

// Records on the link between broker and workers that no side would send.
struct Forgery {
  std::string link;  // "to_worker", "to_broker", or else from another worker.
  std::vector<ForgedRecord> records;
  codec::Bytes tail;  // Follows the records.
  std::uint8_t ticks = 0;

  static void Fields(auto& self, auto& field) {
    field.Required("link", self.link);
    field("records", self.records);
    field("tail", self.tail);
    field("ticks", self.ticks);
  }
};

namespace {

void Forge(const Forgery& forgery, transport::FrameWriter& stranger, Fleet& fleet) {
  transport::FrameWriter own;
  const std::size_t header = own.size();
  const bool is_own = forgery.link == "to_worker" || forgery.link == "to_broker";
  for (const ForgedRecord& forged : forgery.records) {
    const auto kind = static_cast<transport::RecordKind>(forged.kind);
    const bool greets = kind == transport::RecordKind::kHello && !forged.payload;
    std::string payload = greets ? codec::Pack(fleet.hello()) : codec::Pack(forged.payload);
    if (const auto bytes = codec::Unpack<codec::Bytes>(payload)) payload = bytes->data;
    (is_own ? own : stranger)
        .Add({kind, forged.shard, forged.ticket, payload, forged.name, forged.client});
  }
  const std::string records = own.Take().substr(header) + forgery.tail.data;
  if (forgery.link == "to_worker") fleet.ForgeToWorker(records);
  if (forgery.link == "to_broker") fleet.ForgeToBroker(records);
  if (!is_own) fleet.ForgeFromStranger(stranger.Take() + forgery.tail.data);
  for (unsigned tick = 0; tick < forgery.ticks; ++tick) fleet.Tick();
}

// What the parser accepts survives being copied and, where JSON can hold it, being printed.
void CheckCodec(std::string_view message) {
  const Result<codec::Packed> copy = codec::Unpack<codec::Packed>(message);
  if (!copy) return;
  LE_CHECK(Demand(codec::Unpack<codec::Packed>(copy->data)).data == copy->data);
  const std::string json = codec::MessagePackToJson(copy->data, codec::JsonStyle::kOneLine);
  const std::string again = Demand(codec::JsonToMessagePack(json));
  Demand(codec::MessagePackToJson(again, codec::JsonStyle::kOneLine) == json, json);
}

}  // namespace

bool Wire(std::string_view input) {
  Fleet& fleet = Fleet::For(input);
  transport::FrameWriter stranger(1);
  for (const std::string_view part : Parts(input)) {
    const std::string message = ToMessagePack(part);
    if (const Result<Forgery> forgery = codec::Unpack<Forgery>(message)) {
      Forge(*forgery, stranger, fleet);
    } else {
      CheckCodec(message);
      fleet.Send(message);
    }
  }
  const std::vector<std::string> replies = fleet.Settle();
  // A worker is trusted with what it answers, so then only their number counts.
  if (fleet.is_forged()) return !replies.empty();
  bool accepted = !replies.empty();
  for (const std::string& reply : replies) {
    const Result<> status = CheckReply(reply);
    if (status) continue;
    accepted = false;
    const ErrorCode code = status.error().code;
    Demand(code != ErrorCode::kInternal && code != ErrorCode::kUnavailable, status.error().message);
  }
  fleet.CheckStore();
  return accepted;
}

}  // namespace layoutenv::fuzz
