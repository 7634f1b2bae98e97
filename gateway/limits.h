// The gateway's limits on connections, time and memory. Peers enforces most of them.
#pragma once

#include <chrono>
#include <cstddef>

namespace layoutenv::gateway {

inline constexpr std::size_t kMaxHeadBytes = std::size_t{32} << 10U;
// Of an HTTP body or a WebSocket message.
inline constexpr std::size_t kMaxBodyBytes = std::size_t{16} << 20U;
inline constexpr std::size_t kMaxJsonValues = std::size_t{1} << 19U;

struct Limits {
  // WebSockets that have a session.
  int sessions = 16384;
  // All connections: sessions, HTTP, and WebSockets that have no session.
  int connections = 20480;
  // For a request's head, and for any pause in its body.
  std::chrono::seconds request{10};
  // A body that arrives more slowly than this eventually exceeds the `request` timeout.
  std::size_t slowest_bytes_per_second = std::size_t{32} << 10U;
  // Between HTTP requests. Longer than proxies keep theirs, so that they close first.
  std::chrono::seconds reuse{75};
  // For a WebSocket that sends nothing, not even a ping. A long model call looks like that.
  std::chrono::seconds idle{3600};
  // For a peer whose machine has stopped answering TCP's probes.
  std::chrono::seconds keepalive{120};
  // For the large requests of all connections together, and again for their unread replies.
  std::size_t buffered_bytes = std::size_t{128} << 20U;
};

}  // namespace layoutenv::gateway
