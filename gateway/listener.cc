#include "gateway/listener.h"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <algorithm>
#include <charconv>
#include <memory>

#include "common/core/text.h"

namespace layoutenv::gateway {
namespace {

struct HostAndPort {
  std::string host;
  std::string port;
};

Result<HostAndPort> SplitAddress(const std::string& address) {
  const std::size_t colon = address.rfind(':');
  std::string host = address.substr(0, colon);
  std::string port = colon == std::string::npos ? "" : address.substr(colon + 1);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  if (port == "*") port = "0";
  std::uint16_t number = 0;
  const auto [end, error] = std::from_chars(port.data(), port.data() + port.size(), number);
  if (host.empty() || host.find('/') != std::string::npos || error != std::errc() || *end != '\0') {
    return BadRequest("{} must be a host and a port, such as 127.0.0.1:8000", Quote(address));
  }
  return HostAndPort{host, port};
}

void SetOption(const Descriptor& socket, int level, int name, int value) {
  setsockopt(socket.get(), level, name, &value, sizeof value);
}

std::string BoundAddress(const Descriptor& socket) {
  sockaddr_storage storage{};
  socklen_t size = sizeof storage;
  auto* address = reinterpret_cast<sockaddr*>(&storage);
  std::array<char, NI_MAXHOST> host{};
  std::array<char, NI_MAXSERV> port{};
  LE_CHECK(getsockname(socket.get(), address, &size) == 0 &&
           getnameinfo(address, size, host.data(), host.size(), port.data(), port.size(),
                       NI_NUMERICHOST | NI_NUMERICSERV) == 0);
  return storage.ss_family == AF_INET6 ? fmt::format("[{}]:{}", host.data(), port.data())
                                       : fmt::format("{}:{}", host.data(), port.data());
}

using Resolved = std::unique_ptr<addrinfo, decltype(&freeaddrinfo)>;

Result<Resolved> Resolve(const std::string& address) {
  const HostAndPort wanted = LE_TRY(SplitAddress(address));
  // A name means its IPv4 address, which is where clients look for "localhost".
  const addrinfo hints{.ai_family = wanted.host.find(':') == std::string::npos ? AF_INET : AF_INET6,
                       .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(wanted.host.c_str(), wanted.port.c_str(), &hints, &found)) {
    return BadRequest("cannot serve HTTP on {}: {}", Printable(address), gai_strerror(error));
  }
  return Resolved(found, freeaddrinfo);
}

}  // namespace

Result<> CheckAddress(const std::string& address) {
  LE_TRY(SplitAddress(address));
  return {};
}

Result<bool> IsLoopback(const std::string& address) {
  const Resolved found = LE_TRY(Resolve(address));
  if (found->ai_family == AF_INET6) {
    return IN6_IS_ADDR_LOOPBACK(&reinterpret_cast<sockaddr_in6*>(found->ai_addr)->sin6_addr);
  }
  const in_addr host = reinterpret_cast<sockaddr_in*>(found->ai_addr)->sin_addr;
  return ntohl(host.s_addr) >> 24U == IN_LOOPBACKNET;
}

Result<Listener> Listener::Open(const std::string& address) {
  const Resolved found = LE_TRY(Resolve(address));
  Descriptor listening(socket(found->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
  if (listening) SetOption(listening, SOL_SOCKET, SO_REUSEADDR, 1);
  // The system shortens the backlog to its own limit.
  if (!listening || bind(listening.get(), found->ai_addr, found->ai_addrlen) != 0 ||
      listen(listening.get(), 65535) != 0) {
    const std::string cause = SystemMessage(errno);
    return Fail(ErrorCode::kUnavailable, "cannot serve HTTP on {}: {}; choose another --http",
                Printable(address), cause);
  }
  std::string bound = BoundAddress(listening);
  return Listener(std::move(listening), std::move(bound));
}

Result<Descriptor> Listener::Accept(std::chrono::seconds keepalive) const {
  Descriptor accepted;
  while (!(accepted = Descriptor(
               accept4(socket_.get(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC)))) {
    if (errno == EAGAIN) return accepted;
    if (errno != EINTR && errno != ECONNABORTED) {
      return Fail(ErrorCode::kOverloaded, "cannot accept a connection: {}", SystemMessage(errno));
    }
  }
  // Half the time in silence, and half in unanswered probes.
  constexpr int kProbes = 4;
  const int half = std::max(1, static_cast<int>(keepalive.count() / 2));
  SetOption(accepted, SOL_SOCKET, SO_KEEPALIVE, 1);
  SetOption(accepted, IPPROTO_TCP, TCP_KEEPIDLE, half);
  SetOption(accepted, IPPROTO_TCP, TCP_KEEPINTVL, std::max(1, half / kProbes));
  SetOption(accepted, IPPROTO_TCP, TCP_KEEPCNT, std::min(half, kProbes));
  SetOption(accepted, IPPROTO_TCP, TCP_NODELAY, 1);
  return accepted;
}

}  // namespace layoutenv::gateway
