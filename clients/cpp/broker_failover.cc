#include "clients/cpp/broker_failover.h"

#include <algorithm>

namespace layoutenv::client {
namespace {

// A broker that owes replies and sends none for this long counts as frozen.
constexpr std::chrono::milliseconds kLongestSilence{3000};

}  // namespace

BrokerFailover::BrokerFailover(std::chrono::milliseconds resend_after)
    : silence_limit_(std::min(resend_after, kLongestSilence)) {}

Result<> BrokerFailover::Connect(const Brokers& brokers) {
  if (brokers.endpoints.empty()) return BadRequest("no broker's endpoint is given");
  for (const std::string& endpoint : brokers.endpoints) {
    // Each broker gets its own context, since a slow name lookup blocks the context's I/O thread.
    DialedBroker& broker = brokers_.emplace_back(
        DialedBroker{brokers.context ? brokers.context : std::make_shared<zmq::context_t>()});
    zmq::socket_t& socket = *sockets_.emplace_back(&broker.socket);
    // The socket takes nothing while there is no broker, so nothing stale waits in it for the next.
    socket.set(zmq::sockopt::immediate, true);
    socket.set(zmq::sockopt::rcvhwm, 0);
    // libzmq's own thread sends and answers these, however busy either program is.
    socket.set(zmq::sockopt::heartbeat_ivl, 5'000);
    socket.set(zmq::sockopt::heartbeat_timeout, 20'000);
    broker.dialer =
        LE_TRY(transport::Dialer::Start(*broker.context, socket, endpoint, brokers.keys));
  }
  return {};
}

bool BrokerFailover::Update(Clock::time_point now) {
  bool broke = false;
  for (DialedBroker& broker : brokers_) {
    broke |= broker.dialer->Update() && &broker == &brokers_[current_];
  }
  if (std::exchange(heard_, false)) heard_at_ = now;
  if (now - chosen_at_ < kShortestStay) return broke;
  const bool failing = std::exchange(unavailable_, false) || !brokers_[current_].dialer->is_up() ||
                       now - heard_at_ >= silence_limit_;
  for (std::size_t ahead = 1; failing && ahead < brokers_.size(); ++ahead) {
    const std::size_t next = (current_ + ahead) % brokers_.size();
    if (!brokers_[next].dialer->is_up()) continue;
    current_ = next;
    chosen_at_ = heard_at_ = now;
    return true;
  }
  return broke;
}

const Error* BrokerFailover::Refusal(bool all) const {
  const auto refuses = [](const DialedBroker& broker) {
    return broker.dialer->refusal().has_value();
  };
  const auto first = std::ranges::find_if(brokers_, refuses);
  if (first == brokers_.end() || (all && !std::ranges::all_of(brokers_, refuses))) return nullptr;
  return &*first->dialer->refusal();
}

}  // namespace layoutenv::client
