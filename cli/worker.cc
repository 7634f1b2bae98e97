#include "cli/access.h"
#include "cli/commands.h"
#include "cli/fleet.h"
#include "cli/monitoring.h"
#include "common/transport/socket.h"
#include "worker/process.h"

namespace layoutenv::cli {
namespace {

struct WorkerOptions : WorkerFlags {
  std::vector<std::string> connect{std::string(transport::kDefaultWorkerEndpoint)};
  KeyFlags keys;
  bool existing_store = false;
  MonitoringFlags monitoring;
};

Result<> RunWorker(const WorkerOptions& options) {
  LE_TRY(options.monitoring.Apply(health::Part::kWorker, options.quiet));
  const worker::Settings settings{
      LE_TRY(FindRuleset(options.rules)), !options.no_oracles, options.durability,
      static_cast<std::size_t>(options.cache_mib) << 20U, options.ToRetention()};
  std::optional<int> shards;
  if (!options.existing_store) shards = options.shards.value_or(kDefaultShards);
  const std::vector<std::string> brokers = transport::SplitEndpoints(Join(options.connect, ","));
  return worker::Run({brokers, options.store, shards, options.datasets, settings,
                      std::chrono::seconds(options.stall_seconds), LE_TRY(options.keys.Read())});
}

}  // namespace

void DeclareWorker(Command program) {
  const Command command = program.Add("worker", "Play and store episodes for a broker");
  WorkerOptions& options = command.Runs(RunWorker);
  command
      .Value("--connect", options.connect,
             "The broker's --worker-bind; with PostgreSQL, any number, repeated or with commas")
      .FromEnvironment();
  options.keys.Declare(command);
  options.Declare(command);
  options.monitoring.Declare(command);
  command.Flag("--existing-store", options.existing_store, "Fail rather than create the store")
      .FromEnvironment();
}

}  // namespace layoutenv::cli
