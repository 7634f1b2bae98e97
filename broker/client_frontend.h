// The broker's side of its clients. It checks each request's envelope and the client's limits,
// splits batches, answers `info` and `status` itself, and submits the rest to the Dispatcher.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "broker/dispatcher.h"
#include "common/transport/envelope.h"
#include "common/transport/limits.h"

namespace layoutenv::broker {

// The bytes of replies that a client has not taken yet. The socket's thread counts them down.
using UnreadBytes = std::shared_ptr<std::atomic<std::size_t>>;

// The frames that came before a request, and so must come before its reply.
struct Preamble {
  std::optional<std::uint32_t> correlation;  // That of ZMQ_REQ_CORRELATE.
  bool delimited = false;                    // An empty frame.
};

struct ReturnAddress {
  std::string routing_id;
  Preamble preamble = {};
};

// A state machine without sockets or clocks, for one thread. It owns each request's bytes until the
// request is answered. The port and the dispatcher must outlive it.
class ClientFrontend {
 public:
  struct Limits {
    std::size_t client_requests = transport::kMaxInFlight;
    std::size_t client_bytes = std::size_t{128} << 20U;  // Of requests; and again of replies.
    std::size_t all_requests = std::size_t{1} << 18U;
    std::size_t all_bytes = std::size_t{256} << 20U;
    std::size_t all_reply_bytes = std::size_t{512} << 20U;
    std::size_t clients = 16384;  // With requests in flight.
  };

  class Port {
   public:
    virtual ~Port() = default;
    virtual void SendToClient(const ReturnAddress& address, std::string_view reply,
                              const UnreadBytes& unread) = 0;
  };

  ClientFrontend(Port& port, Dispatcher& dispatcher, const Limits& limits)
      : port_(port), dispatcher_(dispatcher), limits_(limits) {}

  void OnMessage(const ReturnAddress& address, std::string_view message);
  // For a message that is not one frame.
  void OnMalformed(const ReturnAddress& address, const Error& error);

  // The dispatcher's port calls one of these two when a submitted request ends.
  void Answer(Ticket ticket, std::string_view reply);
  void Refuse(Ticket ticket, const Error& error);

  // Forgets the clients that have nothing outstanding.
  void Tick();
  // From now on, new requests are answered `unavailable`.
  void Close() { closed_ = true; }
  bool idle() const { return request_count_ == 0; }

 private:
  struct Batch {
    transport::RequestId id;
    std::vector<std::string> replies;
    std::size_t missing = 0;
    std::size_t bytes = 0;
    // The replies to `info` and `status`, with a nil id. Each is costly, so a batch makes it once.
    std::map<transport::Op, std::string> own_replies = {};
  };

  struct Client;

  // Where a reply goes: to the client, or into a batch.
  struct Destination {
    Client* client = nullptr;
    Preamble preamble = {};
    Uptime arrival = {};
    std::optional<transport::Op> op = {};
    transport::RequestId id = {};
    std::shared_ptr<Batch> batch = {};
    std::size_t index = 0;
  };

  struct Request {
    Destination destination;
    std::string message;
    std::string drawn_id = {};
    std::optional<std::uint64_t> shard_hash = {};
    // A fork into another shard. Only running it alone keeps it in order with its parent's steps.
    bool runs_alone = false;
  };

  struct Client {
    std::string routing_id;
    ClientId id;
    UnreadBytes unread = std::make_shared<UnreadBytes::element_type>(0);
    std::deque<Request> held = {};
    std::size_t running = 0;
    bool running_alone = false;
    std::size_t request_bytes = 0;
    std::size_t batch_bytes = 0;
    std::size_t excess_bytes = 0;  // Sent since its unread replies passed the limit.
    bool warned = false;

    std::size_t request_count() const { return running + held.size(); }
    std::size_t reply_bytes() const { return *unread + batch_bytes; }
  };

  Destination DestinationOf(const ReturnAddress& address);
  Result<> Accept(Destination& destination, const codec::Value& request, std::string_view message);
  Result<> Split(const Destination& destination, const codec::Value& request, std::size_t bytes);
  Result<> CheckRoom(const Client& client, std::size_t requests, std::size_t bytes) const;
  std::size_t ReplyAllowance() const;
  static void Route(transport::Op op, const codec::Value& value, Request& request);
  void Start(Request request);
  void StartHeld(Client& client);
  void Deliver(const Destination& destination, std::string_view reply);
  void Reject(const Destination& destination, const Error& error);
  void Send(const Destination& destination, std::string_view reply);
  std::string OwnReply(const Destination& destination, transport::Op op) const;
  std::string InfoReply(const transport::RequestId& id) const;
  std::string StatusReply(const transport::RequestId& id) const;

  Port& port_;
  Dispatcher& dispatcher_;
  StatusCounters& counters_ = dispatcher_.counters();
  Limits limits_;
  codec::Parser parser_{transport::kMaxValues};
  std::unordered_map<std::string, Client> clients_;
  std::unordered_map<Ticket, Request> running_;
  Ticket next_ticket_ = 1;
  std::size_t request_count_ = 0;  // Running or held.
  std::size_t request_bytes_ = 0;
  std::size_t reply_bytes_ = 0;  // As of the last tick, and all that have come since.
  std::size_t busy_clients_ = 0;
  ClientId next_client_ = 1;
  bool closed_ = false;
};

}  // namespace layoutenv::broker
