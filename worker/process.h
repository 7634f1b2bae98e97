// A worker as a process: its sockets, its clock, its heartbeat and its signals.
#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

#include "worker/service.h"

namespace layoutenv::worker {

struct Options {
  std::string broker_endpoint;
  std::string store;
  int shards = 4;  // For a store that does not exist yet.
  std::vector<std::filesystem::path> datasets;
  Settings settings;
  // The process ends itself when one round of requests takes longer, to free its shards' locks.
  std::chrono::seconds stall_limit{60};
};

// Serves until SIGTERM or SIGINT, then commits and answers what it has begun.
Result<> Run(const Options& options);

}  // namespace layoutenv::worker
