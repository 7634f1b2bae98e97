// Load for any OpenEnv server on this machine: websocket_load PORT CONNECTIONS SECONDS.
//
// Every connection is opened and reset before the first step, and keeps one step in flight. With
// SECONDS above 0 they play episode after episode for that long; with 0, one each to its end.
//
// It shares the machine with the server, so it does the least that a client can: it frames its
// three messages once, and only searches the replies.
#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <sys/socket.h>

#include <chrono>
#include <cstdio>
#include <vector>

#include "common/core/files.h"
#include "common/core/statistics.h"
#include "common/core/text.h"

namespace layoutenv {
namespace {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr char kTextFrame = '\x81';
constexpr char kPingFrame = '\x89';
constexpr char kPongFrame = '\x8A';

// For payloads below 126 bytes. A mask of zeros leaves them as they are.
std::string Frame(char kind, std::string_view payload) {
  return std::string{kind, static_cast<char>(0x80U | payload.size()), 0, 0, 0, 0}.append(payload);
}

std::string StepFrame(std::string_view direction) {
  return Frame(kTextFrame, fmt::format(R"({{"type":"step","data":{{"element_id":1,"action":"MOVE",)"
                                       R"("param":"{}","magnitude":"SMALL"}}}})",
                                       direction));
}

class Player {
 public:
  static Result<Player> Connect(std::uint16_t port) {
    Player player;
    const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    const int on = 1;
    if (!player.socket_ ||
        setsockopt(player.descriptor(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) != 0 ||
        connect(player.descriptor(), reinterpret_cast<const sockaddr*>(&address), sizeof address)) {
      return Fail(ErrorCode::kUnavailable, "cannot connect: {}", SystemMessage(errno));
    }
    LE_TRY(player.Send(
        "GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"));
    while (!player.input_.ends_with("\r\n\r\n")) LE_TRY(player.Fill());
    if (!player.input_.starts_with("HTTP/1.1 101")) return BadRequest("{}", Quote(player.input_));
    player.input_.clear();
    return player;
  }

  int descriptor() const { return socket_.get(); }
  bool is_stepping() const { return stepping_; }
  Clock::time_point asked_at() const { return asked_at_; }

  Result<> Reset() {
    static const std::string reset = Frame(kTextFrame, R"({"type":"reset","data":{}})");
    stepping_ = false;
    return Send(reset);
  }

  Result<> Step() {
    static const std::array steps = {StepFrame("LEFT"), StepFrame("RIGHT")};
    stepping_ = true;
    asked_at_ = Clock::now();
    return Send(steps[steps_++ % 2]);
  }

  // Reads once. If that completes a reply, says whether the episode is done.
  Result<std::optional<bool>> Receive() {
    LE_TRY(Fill());
    std::optional<bool> done;
    while (input_.size() >= 2) {
      const auto byte = [&](int i) -> std::size_t { return static_cast<std::uint8_t>(input_[i]); };
      if (byte(1) > 126) return BadRequest("a reply has more than 64 KiB");
      const std::size_t head = byte(1) == 126 ? 4 : 2;
      if (input_.size() < head) break;
      const std::size_t size = head == 4 ? byte(2) * 256 + byte(3) : byte(1);
      if (input_.size() < head + size) break;
      const std::string_view payload = std::string_view(input_).substr(head, size);
      if (input_[0] == kPingFrame) {
        LE_TRY(Send(Frame(kPongFrame, payload)));
      } else if (input_[0] == kTextFrame && payload.starts_with(R"({"type":"observation")")) {
        done = payload.rfind(R"("done":false)") == std::string_view::npos;
      } else {
        return BadRequest("the server said {}", Printable(payload, 300));
      }
      input_.erase(0, head + size);
    }
    return done;
  }

 private:
  Result<> Send(std::string_view bytes) const {
    if (send(descriptor(), bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes))
      return {};
    return Fail(ErrorCode::kUnavailable, "cannot send: {}", SystemMessage(errno));
  }

  Result<> Fill() {
    static std::array<char, 16384> chunk;
    const ssize_t size = recv(descriptor(), chunk.data(), chunk.size(), 0);
    if (size <= 0) return Fail(ErrorCode::kUnavailable, "the server closed a connection");
    input_.append(chunk.data(), size);
    return {};
  }

  Descriptor socket_{socket(AF_INET, SOCK_STREAM, 0)};
  std::string input_;
  bool stepping_ = false;
  unsigned steps_ = 0;
  Clock::time_point asked_at_;
};

Result<> Play(std::uint16_t port, int connections, std::chrono::seconds duration) {
  const Descriptor poller(epoll_create1(0));
  std::vector<Player> players;
  for (int i = 0; i < connections; ++i) {
    Player& player = players.emplace_back(LE_TRY(Player::Connect(port)));
    LE_TRY(player.Reset());
    while (!LE_TRY(player.Receive())) continue;
    epoll_event event{EPOLLIN, {.u32 = static_cast<std::uint32_t>(i)}};
    LE_CHECK(epoll_ctl(poller.get(), EPOLL_CTL_ADD, player.descriptor(), &event) == 0);
  }

  const bool timed = duration.count() > 0;
  const Clock::time_point start = Clock::now();
  for (Player& player : players) LE_TRY(player.Step());
  int finished = 0;
  std::vector<double> waits;
  std::array<epoll_event, 256> events{};
  while (timed ? Clock::now() < start + duration : finished < connections) {
    const int count = epoll_wait(poller.get(), events.data(), events.size(), 60'000);
    if (count == 0) return Fail(ErrorCode::kUnavailable, "no reply in 60 s");
    for (int i = 0; i < count; ++i) {
      Player& player = players[events[i].data.u32];
      const std::optional<bool> done = LE_TRY(player.Receive());
      if (!done) continue;
      if (player.is_stepping())
        waits.push_back(Milliseconds(Clock::now() - player.asked_at()).count());
      finished += *done;
      if (!*done || timed) LE_TRY(*done ? player.Reset() : player.Step());
    }
  }

  const std::chrono::duration<double> taken = Clock::now() - start;
  LE_CHECK(!waits.empty());
  fmt::print(R"({{"steps":{},"finished":{},"seconds":{:.3f},"p50_ms":{:.2f},"p99_ms":{:.2f}}})",
             waits.size(), finished, taken.count(), Quantile(waits, 0.5), Quantile(waits, 0.99));
  return {};
}

}  // namespace
}  // namespace layoutenv

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  if (argc != 4) {
    std::fputs("usage: websocket_load PORT CONNECTIONS SECONDS\n", stderr);
    return 2;
  }
  const auto played = layoutenv::Play(std::stoi(argv[1]), std::stoi(argv[2]),
                                      std::chrono::seconds(std::stoi(argv[3])));
  if (!played) fmt::print(stderr, "{}\n", played.error().Text());
  return played ? 0 : 1;
}
