#include "tests/fuzz/fleet.h"

#include <poll.h>
#include <sodium.h>

#include <fstream>
#include <map>

#include "analysis/verify.h"
#include "common/codec/json.h"
#include "common/core/hash.h"
#include "common/core/log.h"
#include "common/core/random.h"
#include "dataset/saliency/npy.h"
#include "tests/fuzz/properties.h"
#include "tests/fuzz/script.h"

namespace layoutenv::fuzz {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kWorkerName = "worker";

// A finding must repeat, and the entropy behind ids and seeds would keep it from that.
void RewindEntropy() {
  static Random random(0);
  static randombytes_implementation seeded = {.buf = [](void* bytes, std::size_t size) {
    for (char& byte : std::span(static_cast<char*>(bytes), size)) {
      byte = static_cast<char>(random.Next());
    }
  }};
  random = Random(0);
  randombytes_set_implementation(&seeded);
}

// One for all fleets, since each thread loads the fonts anew.
worker::Painter& SharedPainter() {
  static worker::Painter painter;
  return painter;
}

std::map<fs::path, std::string> PlayFirstEpisodes(const fs::path& folder, int shards) {
  log::Configure("fuzz", log::Level::kError);
  {
    Fleet fleet(Demand(store::Store::OpenOrCreate(folder, shards)));
    const std::string first = R"({"op": "reset", "episode_id": "a", "seed": 1, "noise": 0.1,
        "mode": "vlm", "image": false, "run": "r", "sample": {"canvas_size": [4, 3], "elements": [
          {"type": "Title", "text": "Hello", "bbox": [0.1, 0.1, 0.9, 0.3]},
          {"type": "Logo", "bbox": [0.4, 0.6, 0.6, 0.8]}]}, "saliency": "hex:)" +
                              Hex(saliency::EncodeNpy(2, 2, "0abz")) + "\"}";
    for (const char* request : {
             first.c_str(),
             R"({"op": "step", "episode_id": "a", "step": 0, "action": 5, "note": {"reply": "x"}})",
             R"({"op": "step", "episode_id": "a", "step": 1, "action": {"action": "JUMP"}})",
             R"({"op": "reset", "episode_id": "b", "seed": 2, "rules": "classic"})",
             R"({"op": "step", "episode_id": "b", "step": 0, "action": 0})",
         }) {
      Demand(CheckReply(fleet.Ask(ToMessagePack(request))));
    }
  }
  std::map<fs::path, std::string> files;
  for (const fs::path& file : fs::directory_iterator(folder)) files[file] = Demand(ReadFile(file));
  return files;
}

std::unique_ptr<Fleet>& KeptFleet() {
  SharedPainter();
  static std::unique_ptr<Fleet> fleet;
  return fleet;
}

}  // namespace

const fs::path& RestoreStore(int shards) {
  static const TemporaryFolder scratch = Demand(TemporaryFolder::Create());
  static std::map<int, std::map<fs::path, std::string>> files;
  KeptFleet().reset();
  for (const fs::path& file : fs::directory_iterator(scratch.path())) fs::remove(file);
  if (!files.contains(shards)) {
    RewindEntropy();
    files[shards] = PlayFirstEpisodes(scratch.path(), shards);
  }
  for (const auto& [file, bytes] : files[shards]) std::ofstream(file) << bytes;
  RewindEntropy();
  return scratch.path();
}

Fleet::Fleet(std::unique_ptr<store::Store> store)
    : store_(std::move(store)),
      service_(store_, Demand(Catalog::Open({})), {.durability = store::Durability::kNormal}),
      session_(
          service_, SharedPainter(),
          [this](std::string frame) { return SendToBroker(std::move(frame)); },
          [this] { return ++requests_run_ % 3 == 0; }) {
  session_.Join();
  Commit();
}

Fleet::~Fleet() { Commit(); }

Fleet& Fleet::For(std::string_view input) {
  constexpr int kShards = 2;
  static const fs::path& folder = RestoreStore(kShards);
  std::unique_ptr<Fleet>& fleet = KeptFleet();
  if (!fleet || fleet->is_forged_ || (fleet->store_.commits && fleet->has_written_)) {
    RestoreStore(kShards);
    fleet = std::make_unique<Fleet>(Demand(store::Store::Open(folder)));
  } else if (std::exchange(fleet->has_written_, false)) {
    for (int shard = 0; shard < kShards; ++shard) {
      fleet->service_.episodes().Close(shard);
      LE_CHECK(Demand(fleet->service_.episodes().Open(shard)));
    }
  }
  fleet->store_.commits = StableHash(input) % 8 == 0;
  RewindEntropy();
  return *fleet;
}

void Fleet::Send(std::string_view message) {
  ++sent_;
  frontend_.OnMessage({"client"}, message);
  Exchange();
}

std::vector<std::string> Fleet::Settle() {
  constexpr int kPatience = 10'000;
  Commit();
  for (int ticks = 0; !frontend_.idle(); ++ticks) {
    LE_CHECK(ticks < kPatience);
    Tick();
  }
  requests_run_ = 0;
  LE_CHECK(replies_.size() == std::exchange(sent_, 0));
  return std::exchange(replies_, {});
}

std::string Fleet::Ask(std::string_view message) {
  Send(message);
  return Settle().back();
}

void Fleet::Tick() {
  dispatcher_.Tick();
  frontend_.Tick();
  session_.Tick();
  session_.Join();
  Commit();
}

void Fleet::ForgeToWorker(std::string_view records) {
  is_forged_ = true;
  forged_to_worker_ += records;
}

void Fleet::ForgeToBroker(std::string_view records) {
  is_forged_ = true;
  forged_to_broker_ += records;
}

void Fleet::ForgeFromStranger(std::string_view frame) {
  is_forged_ = true;
  dispatcher_.OnFrame("stranger", frame);
  Exchange();
}

void Fleet::CheckStore() const {
  if (!has_written_ || !store_.commits) return;
  const analysis::Verdict verdict = analysis::Verify(store_);
  Demand(verdict.ok, codec::ToJson(verdict));
}

void Fleet::SendToClient(const broker::ReturnAddress&, std::string_view reply,
                         const broker::UnreadBytes&) {
  replies_.emplace_back(reply);
}

bool Fleet::SendToWorker(const std::string& worker, std::string frame) {
  if (worker == kWorkerName) to_worker_.push_back(frame + std::exchange(forged_to_worker_, {}));
  return true;
}

void Fleet::Answer(broker::Ticket ticket, std::string_view reply) {
  frontend_.Answer(ticket, reply);
}

void Fleet::Refuse(broker::Ticket ticket, const Error& error) { frontend_.Refuse(ticket, error); }

bool Fleet::SendToBroker(std::string frame) {
  transport::Frame read;
  Demand(transport::ReadFrame(frame, read));
  for (const transport::Record& record : read.records) {
    if (record.kind != transport::RecordKind::kWork) continue;
    const transport::Work work = transport::Work::From(record).value();
    has_written_ |= work.steps + work.episodes_started > 0;
  }
  to_broker_.push_back(std::move(frame.append(std::exchange(forged_to_broker_, {}))));
  return true;
}

void Fleet::Exchange() {
  do {
    for (; !to_worker_.empty(); to_worker_.pop_front()) {
      LE_CHECK(session_.OnFrame(to_worker_.front()) || is_forged_);
    }
    for (; !to_broker_.empty(); to_broker_.pop_front()) {
      dispatcher_.OnFrame(std::string(kWorkerName), to_broker_.front());
    }
    dispatcher_.Flush();
  } while (!to_worker_.empty());
}

void Fleet::Commit() {
  do {
    Exchange();
    session_.Turn();
    session_.Flush();
    while (session_.is_painting()) {
      pollfd finished{SharedPainter().descriptor(), POLLIN};
      poll(&finished, 1, -1);
      session_.Flush();
    }
  } while (!to_broker_.empty() || session_.has_work());
}

Result<> CheckReply(std::string_view reply) {
  codec::Parser parser;
  const codec::Value value = Demand(parser.Parse(reply));
  Demand(codec::ValueToJson(value));
  Result<> status = transport::ReadReplyStatus(value);
  if (!status) CheckMessage(status.error().message);
  if (const codec::Value* parts = codec::Find(value, "replies")) {
    for (const codec::Value& part : codec::Items(*parts)) {
      Result<> inner = CheckReply(Demand(codec::Decode<codec::Packed>(part)).data);
      if (!inner && inner.error().code == ErrorCode::kInternal) return inner;
    }
  }
  return status;
}

}  // namespace layoutenv::fuzz
