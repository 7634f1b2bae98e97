#include "broker/server.h"
#include "cli/commands.h"
#include "cli/monitoring.h"
#include "common/transport/socket.h"

namespace layoutenv::cli {
namespace {

struct BrokerOptions {
  std::string bind{transport::kDefaultEndpoint};
  std::string worker_bind{transport::kDefaultWorkerEndpoint};
  bool quiet = false;
  MonitoringFlags monitoring;
};

Result<> RunBroker(const BrokerOptions& options) {
  LE_TRY(options.monitoring.Apply(health::Part::kBroker, options.quiet));
  return broker::Run({options.bind, options.worker_bind});
}

}  // namespace

void DeclareBroker(Command program) {
  const Command command = program.Add("broker", "Route agents' requests to workers");
  BrokerOptions& options = command.Runs(RunBroker);
  command.Value("--bind", options.bind, "Where agents connect").FromEnvironment();
  command.Value("--worker-bind", options.worker_bind, "Where workers connect").FromEnvironment();
  command.Flag("--quiet", options.quiet, "Log only warnings and errors").FromEnvironment();
  options.monitoring.Declare(command);
}

}  // namespace layoutenv::cli
