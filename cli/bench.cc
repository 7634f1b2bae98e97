#include <algorithm>

#include "bench/load.h"
#include "bench/relay.h"
#include "cli/commands.h"
#include "cli/fleet.h"
#include "cli/table.h"
#include "common/codec/json.h"
#include "common/core/files.h"
#include "common/core/shard.h"

namespace layoutenv::cli {
namespace {

enum class Workload : std::uint8_t { kRelay, kSingle, kPacked };

struct BenchCase {
  std::string_view name;
  std::string_view description;
  Workload workload;
  int in_flight;
  std::string_view floor = {};  // The case whose rate this one is compared with.
};

constexpr auto kBenchCases = std::to_array<BenchCase>({
    {"relay-1", "bare relay, 1 in flight", Workload::kRelay, 1},
    {"single-1", "single steps, 1 in flight", Workload::kSingle, 1, "relay-1"},
    {"relay-256", "bare relay, 256 in flight", Workload::kRelay, 256},
    {"single-256", "single steps, 256 in flight", Workload::kSingle, 256, "relay-256"},
    {"packed-1", "packed steps, 1 × 256 in flight", Workload::kPacked, 1, "relay-256"},
    {"packed-8", "packed steps, 8 × 256 in flight", Workload::kPacked, 8, "relay-256"},
});

struct BenchOptions {
  std::vector<std::string> cases;
  double seconds = 1.5;
  int rounds = 3;
  int workers = 1;
  store::Durability durability = store::Durability::kFull;
  std::filesystem::path folder = ".";
  std::optional<std::string> broker;
  bool json = false;
};

struct BenchResult : bench::Rate {
  std::string_view description;
  std::optional<double> share_of_relay;

  static void Fields(auto& self, auto& field) {
    field("description", self.description);
    bench::Rate::Fields(self, field);
    field("share_of_relay", self.share_of_relay);
  }
};

Result<bench::Rate> MeasureCase(const BenchCase& chosen, const std::string& endpoint,
                                bench::MessageSizes sizes, bench::Seconds duration) {
  if (chosen.workload == Workload::kRelay) return MeasureRelay(sizes, chosen.in_flight, duration);
  const auto measure =
      chosen.workload == Workload::kSingle ? bench::MeasureSteps : bench::MeasurePacked;
  return measure(endpoint, chosen.in_flight, duration);
}

// The cases take turns, so that a change in the machine's load hits them all; each reports its
// median round.
Result<std::map<std::string, BenchResult>> MeasureCases(const BenchOptions& options,
                                                        const std::string& endpoint) {
  const bench::MessageSizes sizes = LE_TRY(bench::MeasureSizes(endpoint));
  std::map<std::string_view, std::vector<bench::Rate>> rounds;
  for (int round = 0; round < options.rounds; ++round) {
    for (const BenchCase& next : kBenchCases) {
      if (!options.cases.empty() && std::ranges::count(options.cases, next.name) == 0) continue;
      rounds[next.name].push_back(
          LE_TRY(MeasureCase(next, endpoint, sizes, bench::Seconds(options.seconds))));
    }
  }
  std::map<std::string, BenchResult> results;
  for (const BenchCase& next : kBenchCases) {
    std::vector<bench::Rate>& rates = rounds[next.name];
    if (rates.empty()) continue;
    std::ranges::sort(rates, {}, &bench::Rate::steps_per_second);
    BenchResult result{rates[rates.size() / 2], next.description};
    if (const auto floor = results.find(std::string(next.floor)); floor != results.end()) {
      result.share_of_relay = result.steps_per_second / floor->second.steps_per_second;
    }
    results.emplace(next.name, result);
  }
  return results;
}

Result<> RunBench(const BenchOptions& options) {
  std::optional<TemporaryFolder> scratch;
  std::unique_ptr<PrivateFleet> fleet;
  if (!options.broker) {
    scratch.emplace(LE_TRY(TemporaryFolder::Create(options.folder)));
    fleet = LE_TRY(PrivateFleet::Start(
        {.store = scratch->path() / "store", .durability = options.durability}, options.workers));
  }
  const std::string endpoint = fleet ? fleet->endpoint() : *options.broker;
  LE_TRY(AwaitFleet(endpoint));
  const auto results = LE_TRY(MeasureCases(options, endpoint));
  if (options.json) {
    fmt::print("{}\n", codec::ToJson(results, codec::JsonStyle::kIndented));
    return {};
  }
  Table table({"case", "", "steps/s", "p50 µs", "p99 µs", "of the relay"}, 2);
  for (const BenchCase& next : kBenchCases) {
    const auto found = results.find(std::string(next.name));
    if (found == results.end()) continue;
    const BenchResult& r = found->second;
    table.AddRow(
        {found->first, std::string(r.description), fmt::format("{:.0f}", r.steps_per_second),
         fmt::format("{:.0f}", r.p50_microseconds), fmt::format("{:.0f}", r.p99_microseconds),
         r.share_of_relay ? fmt::format("{:.0f}%", 100 * *r.share_of_relay) : ""});
  }
  table.Print();
  return {};
}

}  // namespace

void DeclareBench(Command program) {
  const Command command =
      program.Add("bench", "Measure durable steps beside a bare ZeroMQ relay on this machine");
  BenchOptions& options = command.Runs(RunBench);
  std::vector<std::string> names;
  names.reserve(kBenchCases.size());
  for (const BenchCase& next : kBenchCases) names.emplace_back(next.name);
  command.Value("--case", options.cases, "Repeatable; all by default").OneOf(names);
  command.Value("--seconds", options.seconds, "For each round of a case").Range(0.05, 3600);
  command.Value("--rounds", options.rounds, "The median round is reported").Range(1, 100);
  const Option broker =
      command.Value("--broker", options.broker, "Use this fleet, not a private one");
  command.Value("--workers", options.workers, "The private fleet's workers")
      .Range(1, kMaxShards)
      .Excludes(broker);
  command.Value("--durability", options.durability, "The private fleet's").Excludes(broker);
  command.Value("--folder", options.folder, "Where its store is made, and then removed")
      .Excludes(broker);
  command.Json(options.json);
}

}  // namespace layoutenv::cli
