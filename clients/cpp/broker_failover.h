// A connection to each broker, and the choice of the one that gets the requests.
#pragma once

#include <chrono>
#include <deque>
#include <memory>
#include <vector>
#include <zmq.hpp>

#include "clients/cpp/brokers.h"
#include "common/transport/dialer.h"
#include "common/transport/socket.h"

namespace layoutenv::client {

// It stays with a broker for as long as that serves, and then takes the next that is connected.
class BrokerFailover {
 public:
  using Clock = std::chrono::steady_clock;

  // It stays at least this long, which also gives the first broker the time to connect.
  static constexpr std::chrono::milliseconds kShortestStay{250};

  explicit BrokerFailover(std::chrono::milliseconds resend_after);
  Result<> Connect(const Brokers& brokers);

  // A broker that we have left may still answer, so all are read.
  const std::vector<zmq::socket_t*>& sockets() const { return sockets_; }
  zmq::socket_t& current() { return *sockets_[current_]; }

  // The current broker has answered, or has owed nothing until now.
  void NoteResponsive() { heard_ = true; }
  void NoteUnavailable() { unavailable_ = true; }

  // Returns whether what was sent must be sent again: the connection broke, or the broker changed.
  bool Update(Clock::time_point now);

  // The first broker's refusal of our keys, if `all` of the brokers refuse, or else if any does.
  const Error* Refusal(bool all) const;

 private:
  struct DialedBroker {
    std::shared_ptr<zmq::context_t> context;
    zmq::socket_t socket = transport::MakeSocket(*context, zmq::socket_type::dealer, {});
    std::unique_ptr<transport::Dialer> dialer = {};
  };

  std::chrono::milliseconds silence_limit_;
  std::deque<DialedBroker> brokers_;
  std::vector<zmq::socket_t*> sockets_;
  std::size_t current_ = 0;
  bool heard_ = false;
  bool unavailable_ = false;
  Clock::time_point chosen_at_ = Clock::now();
  Clock::time_point heard_at_ = chosen_at_;
};

}  // namespace layoutenv::client
