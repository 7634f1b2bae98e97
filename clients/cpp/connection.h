// Connection is the untyped half of Client. It owns the sockets, resends requests until they are
// answered, and keeps each episode's requests in order. Options is part of the client's stable
// interface, and Connection is not.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "clients/cpp/brokers.h"
#include "common/codec/codec.h"
#include "common/transport/envelope.h"

namespace zmq {
class socket_t;  // NOLINT(readability-identifier-naming): cppzmq's.
}  // namespace zmq

namespace layoutenv::client {

struct Options {
  // This long after Send, a request fails with its last retryable error, or with kUnavailable. It
  // may still have been committed, and sending it again is safe.
  std::chrono::milliseconds deadline = std::chrono::seconds(60);
  // A request without any reply is sent again after this long, and at once when the connection
  // breaks.
  std::chrono::milliseconds resend_after = std::chrono::seconds(10);
  // Further requests wait in the client.
  std::size_t max_in_flight = 4096;
  // Requests leave together at the next Poll, instead of waking ZeroMQ's thread one by one.
  bool send_on_poll = false;
};

// For one thread at a time. Nothing happens between calls of Poll.
class Connection {
 public:
  // The value is valid during the call. It may send more requests, but must not poll.
  using Handler = std::function<void(const Result<codec::Value>& reply)>;

  // Whether a batch in which a part has a retryable error is delivered as it is, or sent again.
  enum class Parts : std::uint8_t { kDelivered, kRetried };

  // Does not wait for a broker to be there. While every broker refuses the keys, or the lack of
  // them, requests fail with kForbidden.
  static Result<Connection> Open(const Brokers& brokers, const Options& options = {});
  // Endpoints with commas between them, and the keys that the environment names.
  static Result<Connection> Open(const std::string& endpoints, const Options& options = {});
  Connection(Connection&&) noexcept;
  Connection& operator=(Connection&&) noexcept;
  // Requests that are still pending are dropped without a call of their handlers.
  ~Connection();

  // `fields` are the packed keys and values besides `op` and `id`. Requests that share a non-empty
  // lane run one after another, which is what makes resending them safe.
  void Send(transport::Op op, std::size_t field_count, std::string_view fields,
            std::vector<std::string> lanes, Handler handler, Parts parts = Parts::kDelivered);

  // Waits until something happens or the time is up, and calls the handlers that are due.
  void Poll(std::chrono::milliseconds timeout);

  // Requests whose handlers have not been called yet.
  std::size_t pending() const;

  // Why some broker refuses the keys or the lack of them, if one does. Valid until the next Poll.
  const Error* refusal() const;

  // An event loop may watch these sockets, but must not use them. It should call Poll(0) when one
  // has messages, and several times a second. Send and Poll can consume the readiness signals of
  // the sockets' descriptors: see transport::SocketWatch.
  const std::vector<zmq::socket_t*>& sockets() const;

 private:
  class State;
  explicit Connection(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace layoutenv::client
