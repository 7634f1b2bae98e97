// Keeps a connection to each of a store's brokers, and chooses the one that gets the requests.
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

// It uses one broker until that disconnects, falls silent or answers `unavailable`, and then moves
// to the next that is connected. It owns the sockets, and is for one thread at a time.
class BrokerFailover {
 public:
  using Clock = std::chrono::steady_clock;

  // The least time between two changes of broker. It also gives the first broker time to connect.
  static constexpr std::chrono::milliseconds kShortestStay{250};

  explicit BrokerFailover(std::chrono::milliseconds resend_after);
  Result<> Connect(const Brokers& brokers);

  // A broker that we have left may still answer, so all are read.
  const std::vector<zmq::socket_t*>& sockets() const { return sockets_; }
  zmq::socket_t& current() { return *sockets_[current_]; }

  // Call this when the current broker has answered, or has had no request to answer until now.
  void NoteResponsive() { heard_ = true; }
  void NoteUnavailable() { unavailable_ = true; }

  // Returns whether what was sent must be sent again: the connection broke, or the broker changed.
  bool Update(Clock::time_point now);

  // Returns the first refusal of our keys, or null. With `all`, it is null unless every broker
  // refuses.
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
