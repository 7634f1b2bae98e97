// The gateway serves OpenEnv's WebSocket and HTTP routes, as an ordinary client of the broker. The
// Server owns the event loop and its links to the broker, and runs them on the thread that calls
// Run.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "clients/cpp/brokers.h"
#include "gateway/limits.h"
#include "gateway/listener.h"
#include "gateway/mcp_endpoint.h"
#include "gateway/page.h"
#include "gateway/token.h"

namespace layoutenv::gateway {

struct Options {
  Page::Factory make_page;
  McpEndpoint::Factory make_mcp;
  client::Brokers brokers;
  // Web pages that may use the gateway besides its own; see origins.h.
  std::vector<std::string> allowed_origins = {};
  // The fleet's --dataset arguments, by which `dataset_json_path` is understood.
  std::vector<std::filesystem::path> datasets = {};
  Limits limits = {};
  // Whether SIGTERM and SIGINT stop the gateway.
  bool handles_signals = false;
  // Without one, every client is served.
  std::optional<Token> token = {};
  // An in-process endpoint of the same broker. If it is given, episodes are played through it.
  std::optional<client::Brokers> shortcut = {};
};

class Server {
 public:
  // Does not wait for the broker: until that is ready, /health says so.
  static Result<std::unique_ptr<Server>> Create(Listener listener, const Options& options);

  Server() = default;
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  virtual ~Server() = default;

  // Serves on this thread until stopped, then gives requests in flight a second to finish.
  virtual void Run() = 0;
  // Any thread may call this.
  virtual void Stop() = 0;
};

}  // namespace layoutenv::gateway
