// Decides who may connect to the broker. It turns on CURVE encryption for both sockets, and answers
// libzmq's authentication requests (ZAP, ZeroMQ's RFC 27) from the lists of allowed keys.
#pragma once

#include <chrono>
#include <vector>
#include <zmq.hpp>

#include "broker/server.h"

namespace layoutenv::broker {

// Only the broker's thread may use it. Create it before the sockets are bound and keep it while
// they are read, because libzmq admits every key when there is no handler.
class Authenticator {
 public:
  // `keys` must outlive it.
  Authenticator(zmq::context_t& context, const Keys& keys, zmq::socket_t& agents,
                zmq::socket_t& workers);

  // Call Answer whenever this socket has messages. Handshakes wait until then.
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
