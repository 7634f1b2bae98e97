#include "broker/server.h"
#include "cli/access.h"
#include "cli/commands.h"
#include "cli/monitoring.h"
#include "common/transport/socket.h"

namespace layoutenv::cli {
namespace {

struct BrokerOptions {
  std::string bind{transport::kDefaultEndpoint};
  std::string worker_bind{transport::kDefaultWorkerEndpoint};
  ServerKeyFlags keys;
  InsecureFlag insecure;
  bool quiet = false;
  MonitoringFlags monitoring;
};

Result<> RunBroker(const BrokerOptions& options) {
  LE_TRY(options.monitoring.Apply(health::Part::kBroker, options.quiet));
  broker::Options settings{options.bind, options.worker_bind};
  settings.keys = LE_TRY(options.keys.Read(/*outside_workers=*/true));
  const bool has_keys = settings.keys.has_value();
  LE_TRY(options.insecure.CheckEndpoint("--bind", options.bind, has_keys));
  LE_TRY(options.insecure.CheckEndpoint("--worker-bind", options.worker_bind, has_keys));
  return broker::Run(settings);
}

}  // namespace

void DeclareBroker(Command program) {
  const Command command = program.Add("broker", "Route agents' requests to workers");
  BrokerOptions& options = command.Runs(RunBroker);
  command.Value("--bind", options.bind, "Where agents connect").FromEnvironment();
  command.Value("--worker-bind", options.worker_bind, "Where workers connect").FromEnvironment();
  options.keys.Declare(command, /*outside_workers=*/true);
  options.insecure.Declare(command);
  command.Flag("--quiet", options.quiet, "Log only warnings and errors").FromEnvironment();
  options.monitoring.Declare(command);
}

}  // namespace layoutenv::cli
