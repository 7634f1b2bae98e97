// A worker as a process: its sockets, its clock, its heartbeat and its signals.
#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

#include "common/transport/keys.h"
#include "worker/service.h"

namespace layoutenv::worker {

struct Options {
  std::string broker_endpoint;
  std::string store;
  std::optional<int> shards;  // For a store that does not exist yet; without, none is created.
  std::vector<std::filesystem::path> datasets;
  Settings settings;
  // The process ends itself when one request or commit takes longer, to free its shards' locks.
  std::chrono::seconds stall_limit{60};
  // The worker fails if the broker refuses them, or the lack of them.
  std::optional<transport::ClientKeys> keys = {};
};

// Serves until SIGTERM or SIGINT, then commits and answers what it has begun.
Result<> Run(const Options& options);

}  // namespace layoutenv::worker
