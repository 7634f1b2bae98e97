#include "tools/bench/testbed.h"

#include <algorithm>
#include <thread>

#include "common/core/interruption.h"
#include "tools/bench/bare_store.h"
#include "tools/bench/process_usage.h"
#include "tools/bench/scratch_database.h"

namespace layoutenv::bench {
namespace {

constexpr int kPackedInFlight = 8;
constexpr std::int64_t kMostBytesPerStep = 150;

Result<Figures> WithMemory(Figures figures, const ServedFleet* fleet) {
  if (fleet != nullptr) figures[kMemory] = LE_TRY(fleet->ResidentMegabytes());
  return figures;
}

Result<> Rest(Seconds duration) {
  const auto end = Clock::now() + duration;
  while (Clock::now() < end) {
    LE_TRY(CheckNotInterrupted());
    std::this_thread::sleep_for(std::min(Seconds(end - Clock::now()), Seconds(1)));
  }
  return {};
}

double BytesIn(const std::filesystem::path& folder) {
  std::uintmax_t bytes = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) bytes += entry.file_size();
  }
  return static_cast<double>(bytes);
}

std::string StoreIn(const TemporaryFolder& folder) { return folder.path() / "store"; }

// What one store may grow by, however long a round is.
std::int64_t MostGrowth(const std::filesystem::path& folder) {
  std::error_code ignored;
  const std::uintmax_t free = std::filesystem::space(folder, ignored).available;
  return static_cast<std::int64_t>(std::clamp<std::uintmax_t>(free / 3, 10'000'000, 1'000'000'000));
}

// Gives the workers' logs and caches their usual size.
Result<> WarmUp(const ServedFleet& fleet, Seconds duration) {
  LE_TRY(MeasurePacked(fleet.brokers(), kPackedInFlight, kPackedInFlight, Stopwatch(duration)));
  return {};
}

}  // namespace

Result<Figures> Testbed::Time(const Kernel& kernel) const {
  kernel();
  const Seconds started = ThreadCpuTime();
  Seconds used{};
  std::int64_t steps = 0;
  // Reading this clock costs as much as a step, so it is read ever more seldom.
  for (std::int64_t calls = 1; used < duration() / 4; calls += calls / 8 + 1) {
    for (std::int64_t call = 0; call < calls; ++call) steps += kernel();
    used = ThreadCpuTime() - started;
    LE_TRY(CheckNotInterrupted());
  }
  const double rate = static_cast<double>(steps) / used.count();
  return Figures{{kRate, rate}, {kCpu, 1e6 / rate}};
}

Result<Figures> Testbed::Relay(int in_flight) {
  if (!sizes_) sizes_ = LE_TRY(MeasureSizes(LE_TRY(SharedBrokers())));
  return MeasureRelay(*sizes_, in_flight, duration());
}

Result<Figures> Testbed::Appends(int rows_per_commit) const {
  return MeasureAppends(settings_.folder, settings_.durability, rows_per_commit, duration(),
                        MostGrowth(settings_.folder));
}

Result<Figures> Testbed::Steps(const Players& players, const Players& others) {
  const client::Brokers brokers = LE_TRY(SharedBrokers());
  const ServedFleet* fleet = shared_ ? shared_->fleet.get() : nullptr;
  // The fleet's CPU time cannot be shared out between the two.
  const Stopwatch stopwatch = Watch(others.episodes > 0 ? nullptr : fleet);
  return WithMemory(LE_TRY(MeasureSteps(brokers, players, others, stopwatch)), fleet);
}

Result<Figures> Testbed::Packed(int in_flight) {
  const client::Brokers brokers = LE_TRY(SharedBrokers());
  const ServedFleet* fleet = shared_ ? shared_->fleet.get() : nullptr;
  return WithMemory(LE_TRY(MeasurePacked(brokers, in_flight, in_flight, Watch(fleet))), fleet);
}

Result<Figures> Testbed::PackedAmong(std::int64_t live_episodes) const {
  const FleetFolder site = LE_TRY(NewSite());
  const auto groups = static_cast<int>((live_episodes + kPackedRows - 1) / kPackedRows);
  return WarmPacked(*site.fleet, groups, 4);
}

Result<Figures> Testbed::PackedOnPostgres() const {
  const auto database = LE_TRY(ScratchDatabase::Create(settings_.postgres.value_or("")));
  const std::unique_ptr<ServedFleet> fleet = LE_TRY(Serve(database->url()));
  return WarmPacked(*fleet, kPackedInFlight, kPackedInFlight);
}

Result<Figures> Testbed::PackedOn(StoreSize stock) {
  const FleetFolder site = LE_TRY(SiteWith(stock));
  return WarmPacked(*site.fleet, kPackedInFlight, kPackedInFlight);
}

Result<Figures> Testbed::FullCache() const {
  // An episode takes about 4 kB, so half of them overfill the cache threefold.
  const std::int64_t half = settings_.live_episodes / 2;
  const std::int64_t megabytes = std::max<std::int64_t>(half / 800 / settings_.workers, 1);
  const FleetFolder site = LE_TRY(NewSite({fmt::format("--cache-mib={}", megabytes)}));
  LE_TRY(Fill(site.fleet->brokers(), half, 1));
  const double when_full = LE_TRY(site.fleet->ResidentMegabytes());
  LE_TRY(Fill(site.fleet->brokers(), 2 * half, 1));
  return WithMemory({{kMemoryWhenFull, when_full}}, site.fleet.get());
}

Result<Figures> Testbed::Disk() const {
  const auto episodes = std::clamp<std::int64_t>(settings_.stored_steps / 5000, 32, 2048);
  const TemporaryFolder folder = LE_TRY(TemporaryFolder::Create(settings_.folder));
  double size = 0;
  // A fleet that has stopped has folded its logs into the files.
  const auto growth_per_episode = [&](int steps) -> Result<double> {
    {
      const std::unique_ptr<ServedFleet> fleet =
          LE_TRY(Serve(StoreIn(folder), {}, 2 * episodes * kLoadTask.max_steps));
      LE_TRY(Fill(fleet->brokers(), episodes, steps));
    }
    const double before = std::exchange(size, BytesIn(folder.path()));
    return (size - before) / static_cast<double>(episodes);
  };
  LE_TRY(growth_per_episode(0));
  const double unplayed = LE_TRY(growth_per_episode(0));
  const double played = LE_TRY(growth_per_episode(kLoadTask.max_steps));
  return Figures{{kBytesPerEpisode, unplayed},
                 {kBytesPerStep, (played - unplayed) / kLoadTask.max_steps}};
}

Result<Figures> Testbed::Idle(StoreSize stock) {
  const FleetFolder site = LE_TRY(SiteWith(stock));
  const ServedFleet& fleet = *site.fleet;
  LE_TRY(Rest(duration() / 4));
  const Clock::time_point started = Clock::now();
  const Seconds used = fleet.CpuTime();
  LE_TRY(Rest(duration()));
  const double share = (fleet.CpuTime() - used) / (Clock::now() - started);
  return WithMemory({{kIdleCpu, 100 * share}, {kReady, fleet.time_to_ready().count()}}, &fleet);
}

Result<std::unique_ptr<ServedFleet>> Testbed::Serve(const std::string& store,
                                                    std::vector<std::string> flags,
                                                    std::int64_t stocked_steps) const {
  flags.push_back(fmt::format("--workers={}", settings_.workers));
  flags.push_back(fmt::format("--durability={}", Name(settings_.durability)));
  const std::int64_t bytes = MostGrowth(settings_.folder) + stocked_steps * kMostBytesPerStep;
  flags.push_back(fmt::format("--retain-size={}kB", bytes / 1000));
  return ServedFleet::Start(store, std::move(flags));
}

Result<Testbed::FleetFolder> Testbed::NewSite(std::vector<std::string> flags,
                                              std::int64_t stocked_steps) const {
  FleetFolder site{LE_TRY(TemporaryFolder::Create(settings_.folder))};
  site.fleet = LE_TRY(Serve(StoreIn(*site.folder), std::move(flags), stocked_steps));
  return site;
}

Result<Testbed::FleetFolder> Testbed::SiteWith(StoreSize stock) {
  if (stock == StoreSize::kEmpty) return NewSite();
  if (!big_store_) {
    FleetFolder site = LE_TRY(NewSite({}, settings_.stored_steps));
    const int steps = kLoadTask.max_steps;
    LE_TRY(Fill(site.fleet->brokers(), (settings_.stored_steps + steps - 1) / steps, steps));
    big_store_.emplace(std::move(*site.folder));
  }
  return FleetFolder{std::nullopt, LE_TRY(Serve(StoreIn(*big_store_), {}, settings_.stored_steps))};
}

Result<client::Brokers> Testbed::SharedBrokers() {
  if (settings_.broker) return *settings_.broker;
  if (!shared_) {
    shared_.emplace(LE_TRY(NewSite()));
    LE_TRY(WarmUp(*shared_->fleet, duration()));
  }
  return shared_->fleet->brokers();
}

Stopwatch Testbed::Watch(const ServedFleet* fleet) const {
  if (fleet == nullptr) return Stopwatch(duration());
  return Stopwatch(duration(), [fleet] { return fleet->CpuTime(); });
}

Result<Figures> Testbed::WarmPacked(const ServedFleet& fleet, int groups, int in_flight) const {
  LE_TRY(WarmUp(fleet, duration()));
  return WithMemory(LE_TRY(MeasurePacked(fleet.brokers(), groups, in_flight, Watch(&fleet))),
                    &fleet);
}

}  // namespace layoutenv::bench
