// Who may connect to the broker: its side of CURVE, and a handler of ZAP (ZeroMQ's RFC 27).
#pragma once

#include <chrono>
#include <vector>
#include <zmq.hpp>

#include "broker/server.h"

namespace layoutenv::broker {

// For one thread. Without a handler libzmq admits every key, so it must be there before the sockets
// are bound, and stay while they are read.
class Authenticator {
 public:
  // `keys` must outlive it.
  Authenticator(zmq::context_t& context, const Keys& keys, zmq::socket_t& agents,
                zmq::socket_t& workers);

  // Handshakes wait until Answer is called, which is due when this has messages.
  zmq::socket_t& socket() { return requests_; }
  void Answer();

 private:
  bool Admits(std::string_view domain, std::string_view address, const zmq::message_t& key);

  const Keys& keys_;
  zmq::socket_t requests_;
  std::vector<zmq::message_t> parts_;
  std::chrono::steady_clock::time_point quiet_until_;
};

}  // namespace layoutenv::broker
