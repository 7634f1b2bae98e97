#include "clients/cpp/connection.h"

#include <algorithm>
#include <deque>
#include <unordered_map>

#include "clients/cpp/broker_failover.h"
#include "common/core/random.h"
#include "common/transport/limits.h"
#include "common/transport/socket.h"
#include "common/wire/replies.h"

namespace layoutenv::client {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

// Time-outs and pauses are looked at this often, which spares each request a timer of its own.
constexpr auto kSweepPeriod = 10ms;
constexpr auto kLongestPause = 1000ms;
// Stands in for longer waits, such as milliseconds::max(), which a time point cannot hold.
constexpr std::chrono::milliseconds kForever = std::chrono::years(30);

Options Bounded(Options options) {
  options.deadline = std::min(options.deadline, kForever);
  options.resend_after = std::min(options.resend_after, kForever);
  return options;
}

// The rows of a packed request fail one by one. Repeating those that succeeded is harmless.
Result<> CheckNoRowIsRetryable(const codec::Value& reply) {
  const codec::Value* rows = codec::Find(reply, "errors");
  if (rows == nullptr) return {};
  for (const wire::RowError& row : LE_TRY(codec::Decode<std::vector<wire::RowError>>(*rows))) {
    if (IsRetryable(row.error.code)) return Failure(row.error.ToError());
  }
  return {};
}

// The requests of a batch also fail one by one.
Result<> CheckNoPartIsRetryable(const codec::Value& reply) {
  const codec::Value* parts = codec::Find(reply, "replies");
  if (parts == nullptr) return {};
  for (const codec::Value& part : codec::Items(*parts)) {
    Result<> status = transport::ReadReplyStatus(part);
    if (status) status = CheckNoRowIsRetryable(part);
    if (!status && IsRetryable(status.error().code)) return status;
  }
  return {};
}

// Returns whether this is a reply to `info` from a broker that is not ready.
bool SaysNotReady(const codec::Value& reply) {
  const codec::Value* ready = codec::Find(reply, "ready");
  return ready != nullptr && !codec::Decode<bool>(*ready).value_or(true);
}

}  // namespace

class Connection::State {
 public:
  explicit State(const Options& options) : options_(options), brokers_(options.resend_after) {}

  Result<> Connect(const Brokers& brokers) {
    endpoints_ = Join(brokers.endpoints);
    return brokers_.Connect(brokers);
  }

  void Send(transport::Op op, std::size_t field_count, std::string_view fields,
            std::vector<std::string> lanes, Handler handler, Parts parts) {
    const std::uint64_t id = next_id_++;
    writer_.Clear();
    writer_.Map(2 + field_count);
    codec::FieldWriter field{writer_};
    field("op", op);
    field("id", id);
    writer_.Raw(fields);
    Request& request = requests_[id];
    std::erase(lanes, "");
    request = {std::string(writer_.bytes()), std::move(lanes), std::move(handler), parts,
               Clock::now() + options_.deadline};
    for (const std::string& lane : request.lanes) {
      const std::uint64_t before = std::exchange(last_in_lane_[lane], id);
      if (before == 0 || before == id) continue;
      requests_.at(before).followers.push_back(id);
      ++request.blockers;
    }
    if (request.blockers > 0) return;
    ready_.push_back(id);
    if (!options_.send_on_poll) Launch();
  }

  void Poll(std::chrono::milliseconds timeout) {
    if (options_.send_on_poll) Launch();
    if (!Receive() && timeout > 0ms) {
      awaited_.clear();
      for (zmq::socket_t* socket : sockets()) {
        const bool sending = !unsent_.empty() && socket == &brokers_.current();
        const int events = ZMQ_POLLIN | (sending ? ZMQ_POLLOUT : 0);
        awaited_.push_back({socket->handle(), 0, static_cast<short>(events), 0});
      }
      transport::Poll(awaited_, requests_.empty() ? timeout : std::min(timeout, kSweepPeriod));
      Receive();
    }
    if (const auto now = Clock::now(); now >= next_sweep_) {
      Sweep(now);
      next_sweep_ = now + kSweepPeriod;
    }
    Launch();
  }

  std::size_t pending() const { return requests_.size(); }
  const Error* refusal() const { return brokers_.Refusal(/*all=*/false); }
  const std::vector<zmq::socket_t*>& sockets() const { return brokers_.sockets(); }

 private:
  enum class Phase : std::uint8_t { kQueued, kUnsent, kSent, kPausing };

  struct Request {
    std::string message;
    std::vector<std::string> lanes;
    Handler handler;
    Parts parts = Parts::kDelivered;
    Clock::time_point deadline = {};
    std::vector<std::uint64_t> followers = {};  // Once for each lane in which they are next.
    int blockers = 0;
    Phase phase = Phase::kQueued;
    Clock::time_point send_at = {};
    std::chrono::milliseconds pause = 5ms;
    std::optional<Error> refusal = {};  // The latest retryable error.
    std::size_t brokers_asked = 1;

    bool WasSent() const { return phase == Phase::kSent || phase == Phase::kPausing; }
  };

  // Starts the requests that are first in their lanes, as far as the window allows.
  void Launch() {
    const auto now = Clock::now();
    for (; !ready_.empty() && in_flight_ < options_.max_in_flight; ready_.pop_front()) {
      const auto found = requests_.find(ready_.front());
      if (found == requests_.end()) continue;  // Its time ran out while it waited.
      Request& request = found->second;
      if (in_flight_++ == 0) brokers_.NoteResponsive();
      request.phase = Phase::kUnsent;
      if (request.message.size() <= transport::kMaxMessageBytes) {
        unsent_.push_back(ready_.front());
      } else {
        // The broker might silently disconnect on such a message, so the next sweep fails it
        // instead.
        request.deadline = now;
        request.refusal = {ErrorCode::kTooLarge,
                           fmt::format("the request has {} bytes, and the limit is {}",
                                       request.message.size(), transport::kMaxMessageBytes)};
      }
    }
    for (; !unsent_.empty(); unsent_.pop_front()) {
      const auto found = requests_.find(unsent_.front());
      if (found == requests_.end() || found->second.phase != Phase::kUnsent) continue;
      Request& request = found->second;
      if (!transport::TrySend(brokers_.current(), zmq::message_t(request.message))) break;
      request.phase = Phase::kSent;
      request.send_at = now + options_.resend_after;
    }
  }

  bool Receive() {
    bool received = false;
    for (zmq::socket_t* socket : sockets()) received |= ReceiveFrom(*socket);
    return received;
  }

  bool ReceiveFrom(zmq::socket_t& socket) {
    const bool is_current = &socket == &brokers_.current();
    std::size_t count = 0;
    for (; count < options_.max_in_flight && transport::TryReceive(socket, parts_); ++count) {
      const Result<codec::Value> reply = parser_.Parse(parts_.back().to_string_view());
      const codec::Value* id = reply ? codec::Find(*reply, "id") : nullptr;
      if (id == nullptr) continue;
      // An unknown id is a second reply to a request that was sent twice.
      const auto found = requests_.find(codec::Decode<std::uint64_t>(*id).value_or(0));
      if (found == requests_.end() || found->second.phase == Phase::kQueued) continue;
      Result<> status = transport::ReadReplyStatus(*reply);
      if (status) status = CheckNoRowIsRetryable(*reply);
      if (status && found->second.parts == Parts::kRetried) status = CheckNoPartIsRetryable(*reply);
      if (status && found->second.brokers_asked < sockets().size() && SaysNotReady(*reply)) {
        // Another broker may be ready. The change to it sends the request again.
        ++found->second.brokers_asked;
        found->second.send_at = Clock::now() + 2 * BrokerFailover::kShortestStay;
        brokers_.NoteUnavailable();
      } else if (status) {
        Finish(found->first, reply);
      } else if (!IsRetryable(status.error().code)) {
        Finish(found->first, Failure(std::move(status.error())));
      } else {
        if (is_current && status.error().code == ErrorCode::kUnavailable) {
          brokers_.NoteUnavailable();
        }
        Pause(found->second, std::move(status.error()));
      }
    }
    if (count == 0) return false;
    if (is_current) brokers_.NoteResponsive();
    last_reply_ = Clock::now();
    return true;
  }

  void Pause(Request& request, Error refusal) {
    request.refusal = std::move(refusal);
    request.phase = Phase::kPausing;
    request.pause = std::min(2 * request.pause, kLongestPause);
    // Spread out, so that refused clients do not all come back together.
    request.send_at = Clock::now() + request.pause * jitter_.Between(50, 100) / 100;
  }

  void Sweep(Clock::time_point now) {
    if (in_flight_ == 0) brokers_.NoteResponsive();
    const bool broken = brokers_.Update(now);
    const Error* locked_out = brokers_.Refusal(/*all=*/true);
    std::vector<std::uint64_t> expired;
    for (auto& [id, request] : requests_) {
      if (locked_out != nullptr) request.refusal = *locked_out;
      if (locked_out != nullptr || now >= request.deadline) {
        expired.push_back(id);
      } else if (request.WasSent() && (broken || now >= request.send_at)) {
        request.phase = Phase::kUnsent;
        unsent_.push_back(id);
      }
    }
    // Deadlines rise with the ids, so in this order each is first in its lanes when it ends.
    std::ranges::sort(expired);
    for (const std::uint64_t id : expired) {
      Finish(id, Failure(requests_.at(id).refusal.value_or(Silence(now))));
    }
  }

  Error Silence(Clock::time_point now) const {
    std::string_view cause = "is `layoutenv serve` running there?";
    if (refusal() != nullptr) cause = refusal()->message;
    if (last_reply_ && now - *last_reply_ < options_.deadline / 2) {
      cause = "it answers other requests, so send fewer at once or raise the deadline";
    }
    return {ErrorCode::kUnavailable, fmt::format("no reply from {} in {} s; {}", endpoints_,
                                                 options_.deadline / 1.0s, cause)};
  }

  void Finish(std::uint64_t id, const Result<codec::Value>& reply) {
    const auto node = requests_.extract(id);
    const Request& request = node.mapped();
    if (request.phase != Phase::kQueued) --in_flight_;
    for (const std::uint64_t follower : request.followers) {
      if (--requests_.at(follower).blockers == 0) ready_.push_back(follower);
    }
    for (const std::string& lane : request.lanes) {
      const auto last = last_in_lane_.find(lane);
      if (last != last_in_lane_.end() && last->second == id) last_in_lane_.erase(last);
    }
    request.handler(reply);
  }

  std::string endpoints_;
  Options options_;
  BrokerFailover brokers_;
  std::vector<zmq::pollitem_t> awaited_;
  std::unordered_map<std::uint64_t, Request> requests_;
  std::unordered_map<std::string, std::uint64_t> last_in_lane_;
  std::deque<std::uint64_t> ready_;
  std::deque<std::uint64_t> unsent_;
  std::size_t in_flight_ = 0;
  std::uint64_t next_id_ = 1;
  Clock::time_point next_sweep_;
  std::optional<Clock::time_point> last_reply_;
  Random jitter_{DrawSeed()};
  codec::Writer writer_;
  codec::Parser parser_{SIZE_MAX};
  std::vector<zmq::message_t> parts_;
};

Result<Connection> Connection::Open(const std::string& endpoints, const Options& options) {
  auto keys = LE_TRY(transport::ClientKeysFromEnvironment());
  return Open(Brokers{transport::SplitEndpoints(endpoints), std::move(keys)}, options);
}

Result<Connection> Connection::Open(const Brokers& brokers, const Options& options) {
  if (options.max_in_flight == 0) return BadField("max_in_flight", "0 must be at least 1");
  if (options.resend_after <= 0ms) {
    return BadField("resend_after", "{} ms must be above 0", options.resend_after.count());
  }
  auto state = std::make_unique<State>(Bounded(options));
  LE_TRY(state->Connect(brokers));
  return Connection(std::move(state));
}

Connection::Connection(std::unique_ptr<State> state) : state_(std::move(state)) {}
Connection::Connection(Connection&&) noexcept = default;
Connection& Connection::operator=(Connection&&) noexcept = default;
Connection::~Connection() = default;

void Connection::Send(transport::Op op, std::size_t field_count, std::string_view fields,
                      std::vector<std::string> lanes, Handler handler, Parts parts) {
  state_->Send(op, field_count, fields, std::move(lanes), std::move(handler), parts);
}

void Connection::Poll(std::chrono::milliseconds timeout) { state_->Poll(timeout); }

std::size_t Connection::pending() const { return state_->pending(); }

const Error* Connection::refusal() const { return state_->refusal(); }

const std::vector<zmq::socket_t*>& Connection::sockets() const { return state_->sockets(); }

}  // namespace layoutenv::client
