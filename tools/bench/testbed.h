// A Testbed takes the benchmark's measurements. It owns the fleets and stores, which it creates
// when they are first needed. Only one thread at a time may use it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "common/store/store.h"
#include "tools/bench/kernels.h"
#include "tools/bench/load.h"
#include "tools/bench/served_fleet.h"

namespace layoutenv::bench {

struct Settings {
  double seconds = 1;  // For one round of a case.
  int rounds = 3;
  int workers = 1;
  store::Durability durability = store::Durability::kFull;
  std::filesystem::path folder = ".";  // Where the stores are made.
  std::int64_t live_episodes = 100'000;
  std::int64_t stored_steps = 10'000'000;
  std::optional<client::Brokers> broker;  // A fleet to use instead of the shared one.
  std::optional<std::string> postgres;    // A server's URL.

  // These fields are only printed, so they leave out the URL, which may hold a password.
  static void Fields(const auto& self, auto& field) {
    LE_VISIT(seconds, rounds, workers, durability, live_episodes, stored_steps);
    field("broker", self.broker ? self.broker->endpoints : std::vector<std::string>());
  }
};

inline constexpr const char* kBytesPerStep = "bytes_per_step";
inline constexpr const char* kBytesPerEpisode = "bytes_per_episode";
inline constexpr const char* kReady = "ready_seconds";
inline constexpr const char* kIdleCpu = "percent_of_a_core";
inline constexpr const char* kMemoryWhenFull = "megabytes_when_full";

class Testbed {
 public:
  explicit Testbed(Settings settings) : settings_(std::move(settings)) {}

  const Settings& settings() const { return settings_; }

  // Times the kernel in this thread's CPU time, for a quarter of a round.
  Result<Figures> Time(const Kernel& kernel) const;

  // These measure the baselines: bare ZeroMQ and bare SQLite.
  Result<Figures> Relay(int in_flight);
  Result<Figures> Appends(int rows_per_commit) const;

  // These share one fleet.
  Result<Figures> Steps(const Players& players, const Players& others = {});
  Result<Figures> Packed(int in_flight);

  // These have a fleet of their own.
  Result<Figures> PackedAmong(std::int64_t live_episodes) const;
  Result<Figures> PackedOnPostgres() const;
  Result<Figures> FullCache() const;
  Result<Figures> Disk() const;

  enum class StoreSize : std::uint8_t { kEmpty, kBig };
  Result<Figures> PackedOn(StoreSize stock);
  Result<Figures> Idle(StoreSize stock);

 private:
  // Holds a fleet, and its store's folder if that is to be removed with it.
  struct FleetFolder {
    std::optional<TemporaryFolder> folder;
    std::unique_ptr<ServedFleet> fleet;
  };

  Seconds duration() const { return Seconds(settings_.seconds); }
  // Retention bounds the store, and leaves room for `stocked_steps` beside what a round writes.
  Result<std::unique_ptr<ServedFleet>> Serve(const std::string& store,
                                             std::vector<std::string> flags = {},
                                             std::int64_t stocked_steps = 0) const;
  Result<FleetFolder> NewSite(std::vector<std::string> flags = {},
                              std::int64_t stocked_steps = 0) const;
  Result<FleetFolder> SiteWith(StoreSize stock);
  Result<client::Brokers> SharedBrokers();

  // Without a fleet, there are no figures of CPU time and memory.
  Stopwatch Watch(const ServedFleet* fleet) const;
  Result<Figures> WarmPacked(const ServedFleet& fleet, int groups, int in_flight) const;

  Settings settings_;
  std::optional<FleetFolder> shared_;
  std::optional<TemporaryFolder> big_store_;
  std::optional<MessageSizes> sizes_;
};

}  // namespace layoutenv::bench
