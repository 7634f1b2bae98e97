// Runs a worker process. Run owns the sockets, the clock and the signal handlers. For each broker
// it drives a Session on one thread, with one more thread for heartbeats and one for pictures.
#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

#include "common/transport/keys.h"
#include "worker/service.h"

namespace layoutenv::worker {

struct Options {
  // Each is served on a thread of its own. Only a store in PostgreSQL can have more than one.
  std::vector<std::string> broker_endpoints;
  std::string store;
  std::optional<int> shards;  // For a store that does not exist yet; without, none is created.
  std::vector<std::filesystem::path> datasets;
  Settings settings;
  // The process ends itself when one request or commit takes longer, to free its shards' locks.
  std::chrono::seconds stall_limit{60};
  // The worker fails if all of its brokers refuse them, or the lack of them.
  std::optional<transport::ClientKeys> keys = {};
};

// Serves until SIGTERM or SIGINT, then commits and answers what it has begun. Waits for a shared
// store that cannot be reached, and leaves the brokers meanwhile.
Result<> Run(const Options& options);

}  // namespace layoutenv::worker
