#include "common/transport/socket.h"

#include <arpa/inet.h>

#include <algorithm>
#include <cerrno>
#include <memory>

#include "common/core/random.h"
#include "common/core/text.h"

namespace layoutenv::transport {
namespace {

Failure EndpointFailure(std::string_view verb, std::string_view endpoint) {
  const int error = zmq_errno();
  if (error == EADDRINUSE) {
    return BadRequest("cannot {} {}: {}; stop the server that is there, or choose another port",
                      verb, Quote(endpoint), zmq_strerror(error));
  }
  const bool malformed = error == EINVAL || error == EPROTONOSUPPORT || error == ENODEV;
  return BadRequest("cannot {} {}: {}{}", verb, Quote(endpoint), zmq_strerror(error),
                    malformed ? fmt::format("; an endpoint looks like {}", kDefaultEndpoint) : "");
}

// ZeroMQ would silently wrap port 70000 around to 4464.
Result<> CheckPort(std::string_view endpoint) {
  const std::string_view port = endpoint.substr(endpoint.rfind(':') + 1);
  const bool is_number = port.find_first_not_of("0123456789") == std::string_view::npos;
  if (endpoint.starts_with("tcp://") && is_number &&
      (port.size() > 5 || (port.size() == 5 && port > "65535"))) {
    return BadRequest("the port of {} is above 65535", Quote(endpoint));
  }
  return {};
}

}  // namespace

zmq::socket_t MakeSocket(zmq::context_t& context, zmq::socket_type type,
                         std::chrono::milliseconds linger) {
  zmq::socket_t socket(context, type);
  socket.set(zmq::sockopt::linger, static_cast<int>(linger.count()));
  socket.set(zmq::sockopt::sndhwm, 0);
  socket.set(zmq::sockopt::reconnect_ivl, 25);
  socket.set(zmq::sockopt::reconnect_ivl_max, 200);
  // Reclaims the connections of peers that vanished without closing them.
  socket.set(zmq::sockopt::tcp_keepalive, 1);
  socket.set(zmq::sockopt::tcp_keepalive_idle, 60);
  socket.set(zmq::sockopt::tcp_keepalive_intvl, 10);
  if (type == zmq::socket_type::router) {
    socket.set(zmq::sockopt::router_mandatory, true);
    socket.set(zmq::sockopt::router_handover, true);
    socket.set(zmq::sockopt::backlog, 4096);
  } else {
    // Once either end's address has changed, nobody resets the connection, and TCP by itself would
    // resend for a quarter of an hour before the name is looked up and dialled again.
    constexpr int kUnacknowledgedMilliseconds = 3000;
    socket.set(zmq::sockopt::tcp_maxrt, kUnacknowledgedMilliseconds);
    socket.set(zmq::sockopt::connect_timeout, kUnacknowledgedMilliseconds);
  }
  return socket;
}

Result<std::string> Bind(zmq::socket_t& socket, const std::string& endpoint) {
  LE_TRY(CheckPort(endpoint));
  socket.set(zmq::sockopt::ipv6, endpoint.starts_with("tcp://["));
  // ZeroMQ resolves no host names when binding, and would take "localhost" for a network interface.
  constexpr std::string_view kLocalhost = "tcp://localhost:";
  const std::string address = endpoint.starts_with(kLocalhost)
                                  ? "tcp://127.0.0.1:" + endpoint.substr(kLocalhost.size())
                                  : endpoint;
  if (zmq_bind(socket.handle(), address.c_str()) != 0)
    return EndpointFailure("listen on", endpoint);
  return socket.get(zmq::sockopt::last_endpoint);
}

Result<> Connect(zmq::socket_t& socket, const std::string& endpoint) {
  LE_TRY(CheckPort(endpoint));
  socket.set(zmq::sockopt::ipv6, endpoint.starts_with("tcp://["));
  if (zmq_connect(socket.handle(), endpoint.c_str()) == 0) return {};
  return EndpointFailure("connect to", endpoint);
}

std::vector<std::string> SplitEndpoints(std::string_view list) {
  std::vector<std::string> endpoints;
  for (std::size_t start = 0; start <= list.size();) {
    std::string_view next = list.substr(start, list.find(',', start) - start);
    start += next.size() + 1;
    next.remove_prefix(std::min(next.find_first_not_of(' '), next.size()));
    endpoints.emplace_back(next.substr(0, next.find_last_not_of(' ') + 1));
  }
  return endpoints;
}

bool IsBeyondLoopback(std::string_view endpoint) {
  // A malformed endpoint is left for Bind to report.
  if (endpoint.find("://") == std::string_view::npos) return false;
  if (endpoint.starts_with("ipc://") || endpoint.starts_with("inproc://")) return false;
  if (!endpoint.starts_with("tcp://")) return true;
  endpoint.remove_prefix(std::string_view("tcp://").size());
  const std::string host(endpoint.substr(0, endpoint.rfind(':')));
  if (in_addr address{}; inet_pton(AF_INET, host.c_str(), &address) == 1) {
    return ntohl(address.s_addr) >> 24U != IN_LOOPBACKNET;
  }
  return host != "[::1]" && host != "lo" && host != "localhost";
}

std::string DrawLocalEndpoint() { return "ipc://@layoutenv-" + DrawId(); }

zmq::message_t ToMessage(std::string bytes) {
  if (bytes.size() < 1024) return {bytes.data(), bytes.size()};
  auto* owned = std::make_unique<std::string>(std::move(bytes)).release();
  const auto release = [](void*, void* hint) { delete static_cast<std::string*>(hint); };
  return {owned->data(), owned->size(), release, owned};
}

bool TrySend(zmq::socket_t& socket, zmq::message_t message, bool more) {
  const int flags = ZMQ_DONTWAIT | (more ? ZMQ_SNDMORE : 0);
  while (zmq_msg_send(message.handle(), socket.handle(), flags) < 0) {
    if (zmq_errno() != EINTR) return false;
  }
  return true;
}

bool TryReceive(zmq::socket_t& socket, std::vector<zmq::message_t>& parts) {
  constexpr std::size_t kMostParts = 16;
  parts.clear();
  while (parts.empty() || parts.back().more()) {
    zmq::message_t part;
    if (zmq_msg_recv(part.handle(), socket.handle(), ZMQ_DONTWAIT) >= 0) {
      if (parts.size() == kMostParts) parts.pop_back();
      parts.push_back(std::move(part));
    } else if (zmq_errno() != EINTR) {
      return false;
    }
  }
  return true;
}

void Poll(std::span<zmq::pollitem_t> items, std::chrono::milliseconds timeout) {
  zmq_poll(items.data(), static_cast<int>(items.size()), std::max<long>(timeout.count(), 0));
}

}  // namespace layoutenv::transport
