// The private protocol between the broker and a worker. Clients never see it.
//
// Each ZeroMQ message is a frame of many records, so a busy link costs few system calls. A frame
// carries a session and a sequence number. A worker opens a new session with every hello, and
// either side ends the session at a gap in the sequence: what was in flight is then sent again.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/codec/codec.h"

namespace layoutenv::transport {

inline constexpr std::chrono::milliseconds kKeepalivePeriod{200};
inline constexpr std::chrono::milliseconds kHeartbeatPeriod{500};
// Four missed heartbeats.
inline constexpr std::chrono::milliseconds kSilenceLimit{2000};

// How many frames of replies may wait at each end before the worker must.
inline constexpr int kQueuedFrames = 32;

enum class RecordKind : std::uint8_t {
  // From a worker.
  kHello,      // payload: a Hello.
  kHeartbeat,  // name: the worker. Sent outside any session, by a thread that is never busy.
  kAcquired,   // shard
  kReleased,   // shard
  kTrouble,    // shard; payload: what keeps it from working, or nothing once that has passed.
  kReply,      // ticket, payload
  kWork,       // payload: a Work. It comes before the replies that it speaks of.
  kGoodbye,    // payload: what is wrong with it, if anything.
  // From the broker.
  kAssign,   // shard
  kRelease,  // shard
  kRequest,  // ticket, client, shard, payload; name: an episode id that the broker drew.
  kRejoin,   // The session is unknown.
  kRefuse,   // payload: why this worker can never join.
};

// A connection to the broker, for as long as it has requests in flight.
using ClientId = std::uint64_t;

// One message of the protocol. It does not own the bytes that its views point to.
struct Record {
  RecordKind kind{};
  std::uint8_t shard = 0;
  std::uint64_t ticket = 0;
  std::string_view payload = {};
  std::string_view name = {};
  ClientId client = 0;
};

struct Frame {
  std::uint64_t session = 0;
  std::uint64_t sequence = 0;
  std::vector<Record> records;
};

Result<> ReadFrame(std::string_view bytes, Frame& frame);

// The sending half of a session. A frame without records is a keepalive.
class FrameWriter {
 public:
  explicit FrameWriter(std::uint64_t session = 0);

  void Add(const Record& record);
  // Makes room for this many more records, with payloads of this size in all.
  void Reserve(std::size_t records, std::size_t bytes);
  bool has_records() const;
  std::size_t size() const { return bytes_.size(); }
  std::uint64_t session() const { return session_; }

  // Returns the frame so far, and starts the next one in the sequence.
  std::string Take();

 private:
  void Begin();

  std::uint64_t session_;
  std::uint64_t sequence_ = 0;
  std::string bytes_;
};

// What a worker did in one commit, and what its cache then holds. It is sent as raw bytes.
struct Work {
  std::uint32_t steps = 0;
  std::uint32_t episodes_started = 0;
  std::uint32_t episodes_finished = 0;
  std::uint32_t cache_hits = 0;
  std::uint32_t cache_misses = 0;
  std::uint32_t commit_failures = 0;
  std::uint32_t commit_microseconds = 0;
  std::uint32_t cache_episodes = 0;
  std::uint64_t cache_bytes = 0;
  // Of packed rows, by code. The broker sees the other errors for itself.
  std::array<std::uint32_t, Names(ErrorCode{}).size()> row_errors{};

  static std::optional<Work> From(const Record& record);
  // The record's payload points into this object.
  Record ToRecord() const;
};

// This machine's name, for a Hello.
std::string HostName();

struct Hello {
  std::string store_id;
  int shards = 0;
  int pid = 0;
  codec::Packed info;    // A map: the worker's part of the reply to `info`.
  codec::Packed limits;  // A map: the worker's part of that reply's `limits`.
  std::string host = {};

  static void Fields(auto& self, auto& field) {
    field.Required("store_id", self.store_id);
    field.Required("shards", self.shards);
    LE_VISIT(pid, info, limits, host);
  }
};

}  // namespace layoutenv::transport
