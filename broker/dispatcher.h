// The broker's side of its workers. It assigns shards to workers, queues each request for the owner
// of its shard, and sends unanswered requests again when a shard changes owner.
#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "broker/status_counters.h"
#include "common/transport/link.h"

namespace layoutenv::broker {

// Timeouts are counted in ticks, so a broker that was suspended does not take its workers for dead.
inline constexpr std::chrono::milliseconds kTick{100};
// Requests up to this size may exceed the shared limits: the limit on connections bounds them.
inline constexpr std::size_t kSmallRequestBytes = std::size_t{16} << 10U;

using Ticket = std::uint64_t;
using transport::ClientId;

// A state machine without sockets or clocks, for one thread. The port must outlive it. Every
// request is answered exactly once, through Port::Answer or Port::Refuse, and a client's requests
// for one shard run in their tickets' order. A worker has a limited number of requests in flight,
// its credits, which clients take turns to use.
class Dispatcher {
 public:
  struct Limits {
    std::size_t credits = 4096;  // Requests in flight at one worker.
    std::size_t credit_bytes = std::size_t{64} << 20U;
    // A client may have this many small requests at a shard whatever others have taken.
    std::size_t own_credits = 16;
    int unserved_ticks = 30;  // How long a request waits for a shard that nobody serves.
    int deliveries = 3;       // A request is refused once this many workers died holding it.
  };

  class Port {
   public:
    virtual ~Port() = default;
    // False if the worker is not connected.
    virtual bool SendToWorker(const std::string& worker, std::string frame) = 0;
    // These two may call Submit.
    virtual void Answer(Ticket ticket, std::string_view reply) = 0;
    virtual void Refuse(Ticket ticket, const Error& error) = 0;
    // The worker stopped sending heartbeats, and may still hold its locks.
    virtual void OnSilentWorker(int pid) = 0;
  };

  Dispatcher(Port& port, const Limits& limits) : port_(port), limits_(limits) {}

  // Tickets must rise. Without a shard hash any shard will do. The views must stay valid until the
  // request is answered.
  void Submit(Ticket ticket, ClientId client, std::optional<std::uint64_t> shard_hash,
              std::string_view request, std::string_view drawn_id);
  void OnFrame(const std::string& sender, std::string_view bytes);
  void Tick();
  // Sends what the calls above have queued, as far as credits allow.
  void Flush();
  void RefuseAll(const Error& error);

  bool ready() const;
  std::size_t worker_count() const { return workers_.size(); }
  // The hello of the worker that joined last, which describes the store and what workers offer.
  const transport::Hello& fleet() const { return fleet_; }
  StatusCounters& counters() { return counters_; }
  // Fills in everything except `queued`, which only the ClientFrontend knows.
  transport::Status Describe() const;

 private:
  struct Worker {
    int pid = 0;
    transport::FrameWriter outgoing;
    std::uint64_t next_sequence = 1;
    int silent_ticks = 0;
    bool needs_keepalive = true;
    std::size_t in_flight = 0;
    std::size_t in_flight_bytes = 0;
    std::string host = {};
    transport::Work last_work = {};
  };
  using Workers = std::map<std::string, Worker>;

  struct Shard;
  // One client's requests for one shard.
  struct Flow {
    explicit Flow(Shard* home) : shard(home) {}

    Shard* shard;
    std::deque<Ticket> waiting;
    std::size_t in_flight = 0;
    bool has_turn = false;  // Is among turns_.
  };

  enum class Phase : std::uint8_t { kUnowned, kAcquiring, kServed, kReleasing };
  struct Shard {
    Phase phase = Phase::kUnowned;
    Worker* owner = nullptr;
    std::string trouble;  // As its owner last reported it.
    std::unordered_map<ClientId, Flow> flows;
  };

  struct Job {
    ClientId client;
    std::uint64_t shard_hash;
    std::string_view request;
    std::string_view drawn_id;
    Flow* flow = nullptr;
    Worker* worker = nullptr;  // Where it is in flight.
    int deliveries = 0;
    int waited_ticks = 0;
  };

  void OnHello(const std::string& name, std::uint64_t session, std::string_view hello_bytes);
  void Tell(const std::string& name, std::uint64_t session, const transport::Record& record);
  void Apply(Worker& worker, const transport::Record& record);
  void Remove(Workers::iterator worker, std::string_view why, bool suspect_requests);
  void Unassign(Shard& shard, bool suspect_requests);
  void Rebalance();
  void Expire(Shard& shard);
  void Enqueue(Ticket ticket, Job& job);
  void Dispatch();
  bool SendNext(Flow& flow);
  static void Recall(Job& job);
  std::vector<Ticket> AllTickets() const;
  std::string NoWorkerCause() const;
  void Refuse(const std::vector<Ticket>& tickets, const Error& error);
  Shard& ShardOf(const Job& job) { return shards_[job.shard_hash % shards_.size()]; }
  std::uint8_t IndexOf(const Shard& shard) const { return &shard - shards_.data(); }

  Port& port_;
  Limits limits_;
  transport::Hello fleet_;
  StatusCounters counters_;
  Workers workers_;
  // One shard stands in until a worker says how many there are.
  std::vector<Shard> shards_ = std::vector<Shard>(1);
  std::unordered_map<Ticket, Job> jobs_;
  std::vector<Flow*> turns_;   // Every flow that has requests waiting, the next to be served first.
  std::vector<Flow*> served_;  // Scratch space for Dispatch, kept to avoid allocations.
  std::size_t last_drawn_shard_ = 0;
  std::string last_worker_trouble_;  // What was wrong with the last worker to leave.
  std::uint64_t ticks_ = 0;
  Uptime last_tick_{};
  transport::Frame frame_;
};

}  // namespace layoutenv::broker
