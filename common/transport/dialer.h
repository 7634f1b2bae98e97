// Connects a ZeroMQ socket to a broker, and finds out whether a broker that does not answer is down
// or is refusing our keys.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>
#include <zmq.hpp>

#include "common/transport/keys.h"

namespace layoutenv::transport {

// Sets the socket's CURVE keys, if there are any. Call it before connecting.
void UseKeys(zmq::socket_t& socket, const std::optional<ClientKeys>& keys);

// Connects a socket and monitors its handshakes. Only the socket's thread may use it.
//
// A broker that cannot read our hello, since it has another key than we think, just hangs up. So
// does a port forwarder without a broker behind it. After such a failure we therefore open a bare
// connection, the probe, and read ZeroMQ's greeting from it. Handshakes that keep failing while
// the probe stays open are refused by a live broker.
class Dialer {
 public:
  // The context and the socket must outlive the dialer.
  static Result<std::unique_ptr<Dialer>> Start(zmq::context_t& context, zmq::socket_t& socket,
                                               const std::string& endpoint,
                                               const std::optional<ClientKeys>& keys);
  Dialer(zmq::context_t& context, zmq::socket_t& socket, std::string endpoint, bool has_keys);
  Dialer(const Dialer&) = delete;
  Dialer& operator=(const Dialer&) = delete;
  ~Dialer();

  // Processes the socket's events, and returns whether a connection broke. Call it several times a
  // second to keep is_up and refusal current.
  bool Update();

  bool is_up() const { return up_; }
  // Why the broker has just refused us, as kForbidden. The dialer keeps trying.
  const std::optional<Error>& refusal() const { return refusal_; }

 private:
  using Clock = std::chrono::steady_clock;

  struct Probe {
    zmq::socket_t socket;
    Clock::time_point expiry;
    bool connected = false;
    std::string greeting = {};
    int failures_seen = 0;
  };

  void OnSilentFailure();
  // Reads what the probe has received. Returns false if its connection has closed.
  bool ReadProbe();
  void Refuse(std::string_view reason);
  void RefuseMechanism();

  zmq::context_t& context_;
  zmq::socket_t& socket_;
  std::string endpoint_;
  bool has_keys_;
  zmq::socket_t events_;
  std::vector<zmq::message_t> parts_;
  bool up_ = false;
  std::optional<Probe> probe_;
  std::optional<Error> refusal_;
  Clock::time_point refusal_expiry_;
  std::optional<Clock::time_point> redial_at_;
};

}  // namespace layoutenv::transport
