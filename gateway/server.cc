#include "gateway/server.h"

#include "gateway/connections.h"
// After the header above, which prepares Asio.
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <csignal>
#include <deque>

#include "common/core/health.h"
#include "common/core/log.h"
#include "common/transport/file_limit.h"
#include "common/transport/limits.h"

namespace layoutenv::gateway {
namespace {

using namespace std::chrono_literals;

// OpenEnv's clients wait 60 s for a reply, and should get ours first.
constexpr client::Options kPlayTimeouts{50s, 10s, transport::kMaxInFlight, /*send_on_poll=*/true};
constexpr client::Options kProbeTimeouts{2s, 1s};
// Left for ZeroMQ, and for the broker's own clients where it shares the process.
constexpr int kSpareFiles = 2048;
constexpr int kAcceptBurst = 64;

// A connection to the broker, driven by the Asio loop.
class LoopLink final : public Link {
 public:
  LoopLink(asio::io_context& io, client::Connection connection, std::size_t max_pending)
      : io_(io), connection_(std::move(connection)), max_pending_(max_pending) {
    for (zmq::socket_t* socket : connection_.sockets()) {
      watches_.emplace_back(io_, *socket, [this] { Poll(); });
    }
  }

  void AfterTurn(std::function<void()> call) override { asio::post(io_, std::move(call)); }

  // For time-outs, resending and the choice of a broker.
  void Tick() { Poll(); }
  const Error* refusal() const { return connection_.refusal(); }

 private:
  void Poll() {
    connection_.Poll(0ms);
    for (transport::SocketWatch& watch : watches_) watch.Check();
  }

  void Transmit(transport::Op op, std::size_t field_count, std::string_view fields,
                std::string_view lane, Handler handler) override {
    // Only the requests of connections that are gone can pile up so far.
    if (connection_.pending() >= max_pending_) {
      AfterTurn([handler = std::move(handler)] {
        handler(Fail(ErrorCode::kOverloaded, "too many requests are waiting for the broker"));
      });
      return;
    }
    connection_.Send(op, field_count, fields, {std::string(lane)}, std::move(handler));
    // The requests of one turn of the loop leave together.
    if (std::exchange(poll_posted_, true)) return;
    AfterTurn([this] {
      poll_posted_ = false;
      Poll();
    });
  }

  asio::io_context& io_;
  client::Connection connection_;
  std::size_t max_pending_;
  std::deque<transport::SocketWatch> watches_;
  bool poll_posted_ = false;
};

Limits FitToFileLimit(Limits limits) {
  const int files = transport::RaiseFileLimit(limits.connections + kSpareFiles);
  if (files == limits.connections + kSpareFiles) return limits;
  const int spare = std::min(kSpareFiles, transport::CountOpenFiles() + files / 8);
  limits.connections = std::clamp(files - spare, 1, limits.connections);
  const int sessions = limits.connections - limits.connections / 16;
  if (sessions < limits.sessions) {
    log::Warning("a limit of {} open files leaves room for {} WebSocket sessions; see `ulimit -n`",
                 files, sessions);
    limits.sessions = sessions;
  }
  return limits;
}

class LoopServer final : public Server {
 public:
  LoopServer(Listener listener, const Options& options, client::Connection play,
             client::Connection quick, client::Connection probe,
             std::map<std::string, client::Connection> brokers)
      : listener_(std::move(listener)),
        token_(options.token),
        peers_(FitToFileLimit(options.limits)),
        play_(io_, std::move(play), std::size_t{2} * peers_.limits().connections),
        quick_(io_, std::move(quick), std::size_t{2} * peers_.limits().connections),
        probe_(io_, std::move(probe), std::size_t{2} * peers_.limits().connections),
        episodes_(play_, quick_, DatasetFolders(options.datasets)),
        page_(options.make_page(play_, probe_)),
        mcp_(options.make_mcp(episodes_, play_)),
        routes_(episodes_, probe_, metrics_, *page_, *mcp_,
                {options.allowed_origins, listener_.is_loopback()}) {
    for (auto& [endpoint, connection] : brokers) {
      metrics_.Watch(
          endpoint, brokers_.emplace_back(io_, std::move(connection), peers_.limits().connections));
    }
    if (options.handles_signals) {
      signals_.add(SIGTERM);
      signals_.add(SIGINT);
      signals_.async_wait([this](const beast::error_code&, int) { BeginStopping(); });
    }
  }
  LoopServer(const LoopServer&) = delete;
  LoopServer& operator=(const LoopServer&) = delete;
  // The descriptor is the listener's to close.
  ~LoopServer() override { arrivals_.release(); }  // NOLINT(bugprone-exception-escape)

  void Run() override {
    log::Info("listening for OpenEnv's clients on {}", listener_.url());
    Tick();
    io_.run();
    peers_.CutAll();
  }

  void Stop() override {
    asio::post(io_, [this] { BeginStopping(); });
  }

 private:
  void Accept() {
    if (stopping_) return;
    for (int i = 0; i < kAcceptBurst; ++i) {
      Result<Descriptor> accepted = listener_.Accept(peers_.limits().keepalive);
      if (!accepted) {
        if (!std::exchange(starved_, true)) log::Warning("{}", accepted.error().Text());
        accepting_ = false;  // Until the next tick.
        return;
      }
      if (!*accepted) {
        arrivals_.async_wait(asio::posix::descriptor_base::wait_read,
                             [this](const beast::error_code&) { Accept(); });
        return;
      }
      starved_ = false;
      Welcome(std::move(*accepted));
    }
    asio::post(io_, [this] { Accept(); });
  }

  void Welcome(Descriptor accepted) {
    if (!peers_.MakeRoom()) {
      constexpr std::string_view kFull =
          "HTTP/1.1 503 Service Unavailable\r\nRetry-After: 1\r\nContent-Length: 0\r\n"
          "Connection: close\r\n\r\n";
      send(accepted.get(), kFull.data(), kFull.size(), MSG_NOSIGNAL);
      return;
    }
    Socket socket(io_.get_executor());
    beast::error_code error;
    std::ignore = socket.assign(listener_.is_ipv6() ? asio::ip::tcp::v6() : asio::ip::tcp::v4(),
                                accepted.get(), error);
    if (error) return;
    accepted.Release();
    ServeHttp(std::move(socket), {peers_, routes_, episodes_, token_});
  }

  void Tick() {
    peers_.Tick();
    play_.Tick();
    quick_.Tick();
    probe_.Tick();
    ReportRefusal();
    for (LoopLink& broker : brokers_) broker.Tick();
    health::Report(health::Part::kGateway, !stopping_);
    if (stopping_ && peers_.size() == 0) io_.stop();
    if (!std::exchange(accepting_, true)) Accept();
    timer_.expires_after(Peers::kTick);
    timer_.async_wait([this](const beast::error_code& error) {
      if (!error) Tick();
    });
  }

  // Once for each reason, as the broker is asked again and again.
  void ReportRefusal() {
    const Error* refusal = play_.refusal();
    if (refusal == nullptr || refusal->message == reported_refusal_) return;
    reported_refusal_ = refusal->message;
    log::Error("{}", reported_refusal_);
  }

  void BeginStopping() {
    if (std::exchange(stopping_, true)) return;
    peers_.DismissAll();
    if (peers_.size() == 0) io_.stop();
  }

  // Pending operations own the connections, so the order matters: they need the peers to the last,
  // and their sockets need the loop.
  Listener listener_;
  std::optional<Token> token_;
  Peers peers_;
  asio::io_context io_{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE_IO};  // Other threads only post.
  asio::posix::stream_descriptor arrivals_{io_, listener_.descriptor()};
  asio::steady_timer timer_{io_};
  asio::signal_set signals_{io_};
  LoopLink play_;
  LoopLink quick_;
  LoopLink probe_;
  std::deque<LoopLink> brokers_;  // One to each, where those above fail over.
  Metrics metrics_{peers_};
  Episodes episodes_;
  std::unique_ptr<Page> page_;
  std::unique_ptr<McpEndpoint> mcp_;
  Routes routes_;
  std::string reported_refusal_;
  bool accepting_ = false;
  bool starved_ = false;
  bool stopping_ = false;
};

}  // namespace

Result<std::unique_ptr<Server>> Server::Create(Listener listener, const Options& options) {
  const client::Brokers nearest = options.shortcut.value_or(options.brokers);
  auto play = LE_TRY(client::Connection::Open(nearest, kPlayTimeouts));
  auto quick = LE_TRY(client::Connection::Open(nearest, kPlayTimeouts));
  auto probe = LE_TRY(client::Connection::Open(options.brokers, kProbeTimeouts));
  std::map<std::string, client::Connection> brokers;
  for (const std::string& endpoint : options.brokers.endpoints) {
    const client::Brokers alone{{endpoint}, options.brokers.keys};
    brokers.emplace(endpoint, LE_TRY(client::Connection::Open(alone, kProbeTimeouts)));
  }
  return std::make_unique<LoopServer>(std::move(listener), options, std::move(play),
                                      std::move(quick), std::move(probe), std::move(brokers));
}

}  // namespace layoutenv::gateway
