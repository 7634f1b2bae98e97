#include "tools/bench/relay.h"

#include <deque>
#include <thread>

#include "common/core/interruption.h"
#include "common/transport/socket.h"

namespace layoutenv::bench {
namespace {

// Runs a loop of blocking socket calls, and ends it by shutting its context down.
class SocketThread {
 public:
  SocketThread() = default;
  SocketThread(const SocketThread&) = delete;
  SocketThread& operator=(const SocketThread&) = delete;
  ~SocketThread() { context_.shutdown(); }

  zmq::socket_t& Add(zmq::socket_type type) {
    return sockets_.emplace_back(transport::MakeSocket(context_, type, {}));
  }
  void Start(auto loop) { thread_ = std::jthread(loop); }

 private:
  zmq::context_t context_;
  std::deque<zmq::socket_t> sockets_;
  std::jthread thread_;
};

// False once the context is shut down.
bool Receive(zmq::socket_t& socket, zmq::message_t& part) {
  while (zmq_msg_recv(part.handle(), socket.handle(), 0) < 0) {
    if (zmq_errno() != EINTR) return false;
  }
  return true;
}

void Echo(zmq::socket_t& socket, const std::string& reply) {
  zmq::message_t part;
  while (Receive(socket, part)) {
    const bool more = part.more();
    transport::TrySend(socket, more ? std::exchange(part, {}) : zmq::message_t(reply), more);
  }
}

}  // namespace

Result<Figures> MeasureRelay(MessageSizes sizes, int in_flight, Seconds duration) {
  SocketThread relay;
  SocketThread echo;
  SocketThread client;
  zmq::socket_t& front = relay.Add(zmq::socket_type::router);
  zmq::socket_t& back = relay.Add(zmq::socket_type::dealer);
  zmq::socket_t& server = echo.Add(zmq::socket_type::dealer);
  zmq::socket_t& socket = client.Add(zmq::socket_type::dealer);
  // The same kinds of connection as a fleet has.
  LE_TRY(transport::Connect(socket, LE_TRY(transport::Bind(front, "tcp://127.0.0.1:*"))));
  LE_TRY(transport::Connect(server, LE_TRY(transport::Bind(back, transport::DrawLocalEndpoint()))));
  relay.Start([&] {
    while (zmq_proxy(front.handle(), back.handle(), nullptr) < 0 && zmq_errno() == EINTR) {
    }
  });
  echo.Start([&] { Echo(server, std::string(sizes.reply, 'r')); });

  const std::string request(sizes.request, 'q');
  std::deque<Clock::time_point> sent;
  const auto send = [&] {
    sent.push_back(Clock::now());
    transport::TrySend(socket, zmq::message_t(request));
  };
  Stopwatch stopwatch(duration);
  zmq::message_t reply;
  // As the fleet's load does, it reads all that has come, and then sends in a burst.
  for (int owed = in_flight; owed > 0 || !sent.empty();) {
    LE_TRY(CheckNotInterrupted());
    for (; owed > 0; --owed) send();
    if (!Receive(socket, reply)) break;
    do {
      owed += stopwatch.Count(sent.front(), 1) ? 1 : 0;
      sent.pop_front();
    } while (!sent.empty() && zmq_msg_recv(reply.handle(), socket.handle(), ZMQ_DONTWAIT) >= 0);
  }
  return stopwatch.Read();
}

}  // namespace layoutenv::bench
