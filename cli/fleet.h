// Holds the flags and the set-up code that the commands which start workers share.
#pragma once

#include <atomic>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "broker/server.h"
#include "cli/command.h"
#include "clients/cpp/brokers.h"
#include "common/store/store.h"

namespace layoutenv::cli {

inline constexpr int kDefaultShards = 4;

Option DeclareStore(Command command, std::string& store);
Result<> CheckRules(const std::string& name);

struct WorkerFlags {
  std::string store{store::kDefaultLocation};
  std::optional<int> shards;
  std::vector<std::filesystem::path> datasets;
  std::string rules = "standard";
  store::Durability durability = store::Durability::kFull;
  bool no_oracles = false;
  int cache_mib = 512;
  int stall_seconds = 60;
  std::optional<std::string> retain_size;
  std::optional<std::string> retain_age;
  bool quiet = false;

  void Declare(Command command);
  // Needs values that passed the flags' checks.
  store::Retention ToRetention() const;
};

// Creates the store if need be, and returns the options of a broker that runs its own workers.
Result<broker::Options> PrepareFleet(const WorkerFlags& flags, int workers,
                                     const std::string& endpoint,
                                     std::optional<broker::Keys> keys = {});

// Generates a key pair for a worker or gateway that the broker starts, and adds it to `list`.
transport::ClientKeys AllowOwnKey(const broker::Keys& keys, transport::AllowList& list);

// Runs a broker on its own thread and a free loopback port, with its workers, until destroyed.
class PrivateFleet {
 public:
  // Returns once the fleet is ready.
  static Result<std::unique_ptr<PrivateFleet>> Start(const WorkerFlags& flags, int workers);
  PrivateFleet() = default;
  PrivateFleet(const PrivateFleet&) = delete;
  PrivateFleet& operator=(const PrivateFleet&) = delete;
  ~PrivateFleet() { stop_ = true; }

  client::Brokers brokers() const { return {{endpoint_}}; }

 private:
  std::string endpoint_;
  std::atomic<bool> stop_ = false;
  std::jthread thread_;
};

// Fails, with advice, unless a fleet there is ready within a few seconds.
Result<> AwaitFleet(const client::Brokers& brokers);

}  // namespace layoutenv::cli
