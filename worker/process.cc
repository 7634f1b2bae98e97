#include "worker/process.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <csignal>
#include <future>
#include <mutex>
#include <thread>

#include "common/core/health.h"
#include "common/core/log.h"
#include "common/core/random.h"
#include "common/transport/dialer.h"
#include "common/transport/socket.h"
#include "worker/session.h"

namespace layoutenv::worker {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

// So many frames are read at most before the next turn.
constexpr int kFramesPerTurn = 1024;
constexpr auto kPaintingGrace = 400ms;
// The process exits this many heartbeats after a stop signal. Nothing is lost, since what it has
// not committed it has not answered either.
constexpr int kStopLimit = 3;
constexpr auto kStorePause = 250ms;
constexpr auto kRefusalPause = 1s;

std::atomic<bool> stop_requested = false;

void RequestStop(int) { stop_requested = true; }

// How long a worker plays before it commits and looks at who else is waiting.
class TurnClock {
 public:
  // A slow disk gets longer turns, so that most of the time still goes into playing.
  void Begin(Clock::duration last_commit) {
    end_ = Clock::now() + std::clamp(3 * last_commit, kShortest, kLongest);
  }
  bool is_over() const { return Clock::now() > end_; }

 private:
  static constexpr Clock::duration kShortest = 20ms;
  static constexpr Clock::duration kLongest = 300ms;

  Clock::time_point end_;
};

// Tells the broker that the process lives while its main thread is busy, and ends the process if
// that thread stalls.
class HeartbeatThread {
 public:
  HeartbeatThread(zmq::socket_t socket, std::string name, std::chrono::seconds stall_limit)
      : socket_(std::move(socket)),
        name_(std::move(name)),
        stall_beats_(stall_limit / transport::kHeartbeatPeriod),
        thread_([this](const std::stop_token& stop) { Beat(stop); }) {}

  void NoteProgress() { beats_without_progress_.store(0, std::memory_order_relaxed); }

 private:
  void Beat(const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any sleeper;
    int beats_since_stop = 0;
    while (!sleeper.wait_for(lock, stop, transport::kHeartbeatPeriod,
                             [&] { return stop.stop_requested(); })) {
      if (stop_requested && ++beats_since_stop >= kStopLimit) _exit(0);
      if (++beats_without_progress_ > stall_beats_) {
        log::Error("stalled; exiting so that another worker can take the shards");
        _exit(1);
      }
      transport::FrameWriter frame;
      frame.Add({.kind = transport::RecordKind::kHeartbeat, .name = name_});
      // Few enough to stay bounded: the socket takes messages only while it is connected.
      transport::TrySend(socket_, transport::ToMessage(frame.Take()));
    }
  }

  zmq::socket_t socket_;
  std::string name_;
  std::int64_t stall_beats_;
  std::atomic<std::int64_t> beats_without_progress_ = 0;
  std::jthread thread_;
};

zmq::socket_t MakeBrokerSocket(zmq::context_t& context, const std::string& name,
                               std::chrono::milliseconds linger) {
  zmq::socket_t socket = transport::MakeSocket(context, zmq::socket_type::dealer, linger);
  socket.set(zmq::sockopt::routing_id, name);
  socket.set(zmq::sockopt::immediate, true);
  socket.set(zmq::sockopt::sndhwm, transport::kQueuedFrames);
  // The broker's credits bound what it sends.
  socket.set(zmq::sockopt::rcvhwm, 0);
  return socket;
}

// Waits for a broker that is slow to read, which is what bounds the replies on their way.
bool SendPatiently(zmq::socket_t& socket, std::string frame) {
  const auto deadline = Clock::now() + transport::kSilenceLimit;
  zmq::message_t message = transport::ToMessage(std::move(frame));
  while (zmq_msg_send(message.handle(), socket.handle(), ZMQ_DONTWAIT) < 0) {
    if (stop_requested || Clock::now() > deadline) return false;
    std::array<zmq::pollitem_t, 1> writable = {{{socket.handle(), 0, ZMQ_POLLOUT, 0}}};
    transport::Poll(writable, kTick);
  }
  return true;
}

// What the threads of a worker with several brokers share.
class ThreadGroup {
 public:
  explicit ThreadGroup(const std::vector<std::string>& endpoints)
      : endpoints_(endpoints), joined_(endpoints.size()), refusals_(endpoints.size()) {}

  // Each member has a name of its own, since two endpoints may lead to one broker. What comes
  // before the dot tells monitors that they are one process.
  std::string NameOf(std::size_t member) const { return fmt::format("{}.{}", id_, member); }

  // The worker is healthy while it has any broker.
  void ReportHealth(std::size_t member, bool joined) {
    const std::scoped_lock lock(mutex_);
    joined_[member] = joined;
    if (joined) refusals_[member].clear();
    health::Report(health::Part::kWorker, std::ranges::count(joined_, true) > 0);
  }

  // Fails once every broker refuses: one that is set up wrongly must not end the others' workers.
  Result<> NoteRefusal(std::size_t member, const Error& refusal) {
    ReportHealth(member, false);
    const std::scoped_lock lock(mutex_);
    const bool is_news = std::exchange(refusals_[member], refusal.Text()) != refusal.Text();
    if (std::ranges::count(refusals_, std::string()) == 0) return Failure(refusal);
    if (is_news) {
      log::Warning("cannot join {}, but will keep trying: {}", endpoints_[member], refusal.Text());
    }
    return {};
  }

  void StopAll() { stopping_ = true; }
  bool must_stop() const { return stop_requested || stopping_; }

 private:
  const std::vector<std::string>& endpoints_;
  const std::string id_ = DrawId();
  std::mutex mutex_;
  std::vector<bool> joined_;
  std::vector<std::string> refusals_;  // Empty where there has been none since the last joining.
  std::atomic<bool> stopping_ = false;
};

// Whether the store can be reached, with a line in the log for each change.
class StoreWatch {
 public:
  // Fails for what waiting will not mend.
  Result<> Note(const Result<>& reached) {
    if (!reached && reached.error().code != ErrorCode::kUnavailable) return reached;
    const std::string problem = reached ? "" : reached.error().Text();
    if (std::exchange(problem_, problem) == problem) return {};
    reached ? log::Info("the store can be reached") : log::Warning("{}; waiting for it", problem);
    return {};
  }

  bool is_up() const { return problem_.empty(); }

 private:
  std::string problem_;
};

Result<std::unique_ptr<store::Store>> AwaitStore(const Options& options) {
  for (StoreWatch watch;; std::this_thread::sleep_for(kStorePause)) {
    auto store = options.shards ? store::Store::OpenOrCreate(options.store, *options.shards)
                                : store::Store::Open(options.store);
    if (store || !store::IsDatabaseUrl(options.store)) return store;
    LE_TRY(watch.Note(Failure(store.error())));
  }
}

// `on_tick` says whether the worker is fit to have shards.
Result<> Serve(zmq::socket_t& socket, Session& session, const Painter& painter, const Meter& meter,
               HeartbeatThread& heartbeat, TurnClock& turn, const ThreadGroup& group,
               const std::function<Result<bool>()>& on_tick) {
  std::vector<zmq::message_t> parts;
  auto next_tick = Clock::now();
  bool fit = true;
  std::optional<Clock::time_point> leave_by;
  while (!leave_by || (session.is_painting() && Clock::now() < *leave_by)) {
    const int awaited = ZMQ_POLLIN | (fit && !session.has_said_hello() ? ZMQ_POLLOUT : 0);
    std::array<zmq::pollitem_t, 3> items = {{{nullptr, painter.descriptor(), ZMQ_POLLIN, 0},
                                             {nullptr, session.descriptor(), ZMQ_POLLIN, 0},
                                             {socket.handle(), 0, static_cast<short>(awaited), 0}}};
    const auto wait = !leave_by && session.has_work() ? 0ms : next_tick - Clock::now();
    transport::Poll(std::span(items).first(leave_by ? 2 : 3),
                    std::chrono::ceil<std::chrono::milliseconds>(wait));
    if (leave_by) {
      session.Collect();
    } else {
      if ((items[2].revents & ZMQ_POLLOUT) != 0) session.Join();
      for (int i = 0; i < kFramesPerTurn && transport::TryReceive(socket, parts); ++i) {
        LE_TRY(session.OnFrame(parts.back().to_string_view()));
      }
      turn.Begin(meter.last_commit());
      session.Turn();
    }
    heartbeat.NoteProgress();
    if (Clock::now() >= next_tick) {
      fit = LE_TRY(on_tick());
      // Other workers may be able to do better.
      if (!fit && session.has_said_hello()) session.Leave("it cannot reach the store");
      session.Tick();
      next_tick = Clock::now() + kTick;
    }
    if (group.must_stop() && !leave_by) leave_by = Clock::now() + kPaintingGrace;
  }
  session.Leave();
  return {};
}

// Serves one broker, with a store connection and a cache of its own, until the group must stop or
// the broker refuses this worker.
Result<> WorkForBroker(const Options& options, std::size_t member, const store::Store& store,
                       const Catalog& catalog, ThreadGroup& group) {
  const std::string name = group.NameOf(member);
  const std::string& endpoint = options.broker_endpoints[member];
  zmq::context_t context;
  zmq::socket_t socket = MakeBrokerSocket(context, name, 200ms);
  const auto dialer = LE_TRY(transport::Dialer::Start(context, socket, endpoint, options.keys));
  zmq::socket_t heartbeat_socket = MakeBrokerSocket(context, name + " heart", 0ms);
  transport::UseKeys(heartbeat_socket, options.keys);
  LE_TRY(transport::Connect(heartbeat_socket, endpoint));
  HeartbeatThread heartbeat(std::move(heartbeat_socket), name, options.stall_limit);
  Settings settings = options.settings;
  settings.cache_bytes /= options.broker_endpoints.size();
  settings.on_progress = [&] { heartbeat.NoteProgress(); };
  Service service(store, catalog, settings);
  Painter painter;
  TurnClock turn;
  const auto send = [&](std::string frame) { return SendPatiently(socket, std::move(frame)); };
  Session session(service, painter, send, [&] {
    heartbeat.NoteProgress();
    return turn.is_over();
  });
  StoreWatch watch;
  Result<> store_health;
  const Result<> served = Serve(socket, session, painter, service.episodes().meter(), heartbeat,
                                turn, group, [&]() -> Result<bool> {
                                  dialer->Update();
                                  if (dialer->refusal()) return Failure(*dialer->refusal());
                                  store_health = watch.Note(store.Ping());
                                  LE_TRY(store_health);
                                  group.ReportHealth(member, watch.is_up() && session.is_joined());
                                  return watch.is_up();
                                });
  LE_TRY(store_health);
  return served ? Result<>() : group.NoteRefusal(member, served.error());
}

Result<> WorkUntilStopped(const Options& options, std::size_t member, const store::Store& store,
                          const Catalog& catalog, ThreadGroup& group) {
  log::Info("working on {} for the broker at {}", store::Describe(options.store),
            options.broker_endpoints[member]);
  while (!group.must_stop()) {
    LE_TRY(WorkForBroker(options, member, store, catalog, group));
    const auto retry_at = Clock::now() + kRefusalPause;
    while (!group.must_stop() && Clock::now() < retry_at) std::this_thread::sleep_for(kTick);
  }
  return {};
}

}  // namespace

Result<> Run(const Options& options) {
  const std::size_t brokers = options.broker_endpoints.size();
  LE_CHECK(brokers > 0);
  if (brokers > 1 && !store::IsDatabaseUrl(options.store)) {
    return BadRequest(
        "--connect names {} brokers, but a store that is a folder can have only one; several need "
        "a postgresql:// store",
        brokers);
  }
  // Until there is something to drain, a signal simply ends the process.
  for (const int number : {SIGTERM, SIGINT}) std::signal(number, [](int) { _exit(0); });
  // A write past `ulimit -f`, as to the far end of a scratch file, then only fails.
  std::signal(SIGXFSZ, SIG_IGN);
  const Catalog catalog = LE_TRY(Catalog::Open(options.datasets));
  std::vector<std::unique_ptr<store::Store>> stores(brokers);
  for (auto& store : stores) store = LE_TRY(AwaitStore(options));
  for (const int number : {SIGTERM, SIGINT}) std::signal(number, RequestStop);

  ThreadGroup group(options.broker_endpoints);
  const auto work = [&](std::size_t member) {
    Result<> worked = WorkUntilStopped(options, member, *stores[member], catalog, group);
    group.StopAll();
    return worked;
  };
  std::vector<std::future<Result<>>> others;
  for (std::size_t member = 1; member < brokers; ++member) {
    others.push_back(std::async(std::launch::async, work, member));
  }
  LE_TRY(work(0));
  for (auto& other : others) LE_TRY(other.get());
  return {};
}

}  // namespace layoutenv::worker
