// Opens the gateway's listening socket, and accepts connections from it.
#pragma once

#include <chrono>
#include <string>

#include "common/core/files.h"

namespace layoutenv::gateway {

// Accepts HOST:PORT, with an IPv6 host in brackets.
Result<> CheckAddress(const std::string& address);

// Whether only this machine could reach a listener there.
Result<bool> IsLoopback(const std::string& address);

// Owns the listening socket. Unlike Asio's, its sockets are closed on exec: otherwise the workers
// that `serve` starts would inherit them and keep closed connections open. They never block.
class Listener {
 public:
  // Port 0 or * picks a free one.
  static Result<Listener> Open(const std::string& address);

  int descriptor() const { return socket_.get(); }
  bool is_ipv6() const { return address_.starts_with('['); }
  bool is_loopback() const { return address_.starts_with("127.") || address_.starts_with("[::1]"); }
  // Numeric, with the port that was picked.
  const std::string& address() const { return address_; }
  std::string url() const { return "http://" + address_; }

  // No descriptor if nobody is waiting. The system drops the connection once the peer's machine has
  // been silent for `keepalive`. Fails when the process is out of descriptors or memory.
  Result<Descriptor> Accept(std::chrono::seconds keepalive) const;

 private:
  Listener(Descriptor socket, std::string address)
      : socket_(std::move(socket)), address_(std::move(address)) {}

  Descriptor socket_;
  std::string address_;
};

}  // namespace layoutenv::gateway
