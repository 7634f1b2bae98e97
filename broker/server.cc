#include "broker/server.h"

#include "common/transport/socket_watch.h"
// After the header above, which prepares Asio.
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <csignal>
#include <cstring>
#include <optional>
#include <utility>

#include "broker/authenticator.h"
#include "broker/client_frontend.h"
#include "broker/dispatcher.h"
#include "broker/supervisor.h"
#include "common/core/health.h"
#include "common/core/log.h"
#include "common/transport/file_limit.h"
#include "common/transport/socket.h"

namespace layoutenv::broker {
namespace {

constexpr std::chrono::milliseconds kBrokerLinger{100};
constexpr int kDrainTicks = 8;
// For idle connections too, and for a gateway in the same process.
constexpr int kWantedFiles = 1 << 16;

// How much one socket may deliver before the other, and the timer, get their turn.
class Burst {
 public:
  explicit Burst(std::chrono::steady_clock::time_point start) : end_(start + kLongest) {}

  // Counts a message that has been handled, and says whether another may follow.
  bool GoesOnAfter(std::size_t bytes) {
    if (++messages_ == kMostMessages) return false;
    untimed_bytes_ += bytes;
    if (untimed_bytes_ < kQuickBytes) return true;
    untimed_bytes_ = 0;
    return std::chrono::steady_clock::now() < end_;
  }

 private:
  static constexpr int kMostMessages = 1024;
  static constexpr std::chrono::milliseconds kLongest{5};
  // Handled too quickly to be worth a look at the clock.
  static constexpr std::size_t kQuickBytes = 1024;

  std::chrono::steady_clock::time_point end_;
  int messages_ = 0;
  std::size_t untimed_bytes_ = 0;
};

// Of a client's message, whose first part is its routing id.
Preamble PreambleOf(std::span<const zmq::message_t> parts) {
  if (parts.size() == 4 && parts[1].size() == sizeof(std::uint32_t) && parts[2].empty()) {
    std::uint32_t correlation = 0;
    std::memcpy(&correlation, parts[1].data(), sizeof correlation);
    return {correlation, true};
  }
  return {{}, parts.size() > 2 && parts[1].empty()};
}

// A reply on its way out, in one allocation. It counts as unread until ZeroMQ has written it.
class CountedReply {
 public:
  static zmq::message_t Message(std::string_view reply, const UnreadBytes& unread) {
    void* memory = ::operator new(sizeof(CountedReply) + reply.size());
    auto* counted = new (memory) CountedReply(unread, reply.size() + kOverhead);
    void* bytes =
        std::memcpy(static_cast<char*>(memory) + sizeof(CountedReply), reply.data(), reply.size());
    return {bytes, reply.size(), Release, counted};
  }

 private:
  // What ZeroMQ and the allocator add to a queued message.
  static constexpr std::size_t kOverhead = 256;

  CountedReply(UnreadBytes unread, std::size_t bytes) : unread_(std::move(unread)), bytes_(bytes) {
    *unread_ += bytes_;
  }

  static void Release(void*, void* hint) {
    auto* counted = static_cast<CountedReply*>(hint);
    *counted->unread_ -= counted->bytes_;
    std::destroy_at(counted);
    ::operator delete(hint);
  }

  UnreadBytes unread_;
  std::size_t bytes_;
};

class Server final : Dispatcher::Port, ClientFrontend::Port {
 public:
  explicit Server(const Options& options) : options_(options) {
    clients_.set(zmq::sockopt::maxmsgsize, static_cast<std::int64_t>(transport::kMaxFrameBytes));
    workers_.set(zmq::sockopt::rcvhwm, transport::kQueuedFrames);
    if (!options.keys) return;
    authenticator_.emplace(*context_, *options.keys, clients_, workers_);
    door_watch_.emplace(io_, authenticator_->socket(), [this] { authenticator_->Answer(); });
  }

  Result<> Run() {
    boost::asio::signal_set signals(io_);
    if (options_.stop == nullptr) {
      signals.add(SIGTERM);
      signals.add(SIGINT);
      signals.async_wait([this](const boost::system::error_code&, int) { BeginStopping(); });
    }
    endpoint_ = LE_TRY(transport::Bind(clients_, options_.client_endpoint));
    LE_TRY(transport::Bind(clients_, kInProcessEndpoint));
    const std::string inner = LE_TRY(transport::Bind(workers_, options_.worker_endpoint));
    log::Info("listening for agents on {} and for workers on {}", endpoint_, inner);
    if (options_.on_listening) options_.on_listening(endpoint_, context_);
    Tick();
    io_.run();
    // Stop the workers while the signal handlers still exist, so a second signal cannot cut it
    // short.
    supervisor_.reset();
    return outcome_;
  }

 private:
  std::chrono::steady_clock::time_point ReadClock() {
    const auto now = std::chrono::steady_clock::now();
    dispatcher_.counters().AdvanceTo(now - started_);
    return now;
  }

  void ReadClients() {
    for (Burst burst(ReadClock()); transport::TryReceive(clients_, parts_);) {
      const Preamble preamble = PreambleOf(parts_);
      const ReturnAddress address{parts_[0].to_string(), preamble};
      if (parts_.size() - preamble.delimited - preamble.correlation.has_value() == 2) {
        frontend_.OnMessage(address, parts_.back().to_string_view());
      } else {
        frontend_.OnMalformed(
            address, {ErrorCode::kBadRequest, "a request is one frame, and this message has more"});
      }
      if (!burst.GoesOnAfter(parts_.back().size())) break;
    }
    Settle();
  }

  void ReadWorkers() {
    for (Burst burst(ReadClock()); transport::TryReceive(workers_, parts_); ReadClock()) {
      dispatcher_.OnFrame(parts_[0].to_string(), parts_.back().to_string_view());
      if (!burst.GoesOnAfter(parts_.back().size())) break;
    }
    // A worker that joined later would take shards over, which makes the fleet unready again.
    if (!was_ready_ && dispatcher_.ready() &&
        std::cmp_greater_equal(dispatcher_.worker_count(), options_.workers)) {
      was_ready_ = true;
      if (options_.on_ready) options_.on_ready(endpoint_);
    }
    Settle();
  }

  void Tick() {
    if (options_.stop != nullptr && *options_.stop) BeginStopping();
    ReadClock();
    // A broker that runs its own workers is healthy only while they serve every shard.
    health::Report(health::Part::kBroker, options_.workers == 0 || dispatcher_.ready());
    dispatcher_.Tick();
    frontend_.Tick();
    if (!drain_ticks_left_) {
      outcome_ = supervisor_->StartMissing(was_ready_);
      if (!outcome_) BeginStopping();
    } else if (--*drain_ticks_left_ <= 0) {
      dispatcher_.RefuseAll({ErrorCode::kUnavailable, "the broker is shutting down"});
    }
    Settle();
    timer_.expires_after(kTick);
    timer_.async_wait([this](const boost::system::error_code& error) {
      if (!error) Tick();
    });
  }

  void BeginStopping() {
    if (drain_ticks_left_) return;
    log::Info("stopping");
    drain_ticks_left_ = kDrainTicks;
    frontend_.Close();
    Settle();
  }

  // Every event handler calls this last.
  void Settle() {
    dispatcher_.Flush();
    client_watch_.Check();
    worker_watch_.Check();
    if (drain_ticks_left_ && frontend_.idle()) io_.stop();
  }

  void SendToClient(const ReturnAddress& address, std::string_view reply,
                    const UnreadBytes& unread) override {
    // The reply to a disconnected client is dropped. The client resends if it still wants one.
    if (!transport::TrySend(clients_, zmq::message_t(address.routing_id), true)) return;
    if (const auto& correlation = address.preamble.correlation) {
      transport::TrySend(clients_, {&*correlation, sizeof *correlation}, true);
    }
    if (address.preamble.delimited) transport::TrySend(clients_, {}, true);
    transport::TrySend(clients_, CountedReply::Message(reply, unread));
  }

  bool SendToWorker(const std::string& worker, std::string frame) override {
    return transport::TrySend(workers_, zmq::message_t(worker), true) &&
           transport::TrySend(workers_, transport::ToMessage(std::move(frame)));
  }

  void Answer(Ticket ticket, std::string_view reply) override { frontend_.Answer(ticket, reply); }
  void Refuse(Ticket ticket, const Error& error) override { frontend_.Refuse(ticket, error); }
  void OnSilentWorker(int pid) override { supervisor_->Kill(pid); }

  const Options& options_;
  const std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  boost::asio::io_context io_{1};
  boost::asio::steady_timer timer_{io_};
  std::shared_ptr<zmq::context_t> context_ = std::make_shared<zmq::context_t>();
  std::optional<Authenticator> authenticator_;
  std::optional<transport::SocketWatch> door_watch_;
  zmq::socket_t clients_ =
      transport::MakeSocket(*context_, zmq::socket_type::router, kBrokerLinger);
  zmq::socket_t workers_ = transport::MakeSocket(*context_, zmq::socket_type::router, {});
  transport::SocketWatch client_watch_{io_, clients_, [this] { ReadClients(); }};
  transport::SocketWatch worker_watch_{io_, workers_, [this] { ReadWorkers(); }};
  Dispatcher dispatcher_{*this, {}};
  ClientFrontend frontend_{*this, dispatcher_, {}};
  std::optional<Supervisor> supervisor_{std::in_place, options_.worker_arguments,
                                        options_.worker_environment, options_.workers};
  std::vector<zmq::message_t> parts_;
  std::string endpoint_;
  bool was_ready_ = false;
  std::optional<int> drain_ticks_left_;
  Result<> outcome_;
};

}  // namespace

Result<> Run(const Options& options) {
  transport::RaiseFileLimit(kWantedFiles);
  return Server(options).Run();
}

}  // namespace layoutenv::broker
