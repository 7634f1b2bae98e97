// Runs a broker. Run owns the sockets, the timer and the signal handlers, and drives the
// ClientFrontend, the Dispatcher and the Supervisor on the calling thread.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/core/error.h"
#include "common/core/files.h"
#include "common/transport/keys.h"

namespace zmq {
class context_t;  // NOLINT(readability-identifier-naming): cppzmq's.
}  // namespace zmq

namespace layoutenv::broker {

// Threads that share the broker's context can connect here, bypassing keys and ZeroMQ's I/O thread.
inline constexpr const char* kInProcessEndpoint = "inproc://agents";

struct Keys {
  transport::KeyPair own;
  transport::AllowList agents;
  transport::AllowList workers;
};

struct Options {
  std::string client_endpoint;
  std::string worker_endpoint;

  // Workers to keep running as child processes, and the arguments that start one.
  int workers = 0;
  std::vector<std::string> worker_arguments = {};
  // As NAME=value, in place of this process's variables of those names.
  std::vector<std::string> worker_environment = {};
  // Kept open for those workers to inherit.
  std::shared_ptr<Descriptor> worker_key_file = {};

  // With keys, both endpoints are encrypted, and each admits only those on its list.
  std::optional<Keys> keys = {};

  // Called on the broker's thread once it listens, with the clients' endpoint and its context.
  std::function<void(const std::string& endpoint, std::shared_ptr<zmq::context_t>)> on_listening =
      {};
  // Called there once, when its own workers have all joined and every shard is served.
  std::function<void(const std::string& endpoint)> on_ready = {};

  // When given, the broker stops once this is true, and leaves signals to the caller.
  const std::atomic<bool>* stop = nullptr;
};

// Serves until SIGTERM or SIGINT, then gives requests in flight a second to finish.
Result<> Run(const Options& options);

}  // namespace layoutenv::broker
