#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "cli/commands.h"
#include "cli/fleet.h"
#include "common/codec/json.h"
#include "common/core/log.h"
#include "common/core/shard.h"
#include "common/transport/socket.h"

namespace layoutenv::cli {
namespace {

struct ServeOptions {
  WorkerFlags worker;
  // One worker a pair of cores leaves the rest to the broker and the agents.
  int workers = std::clamp(static_cast<int>(std::thread::hardware_concurrency()) / 2, 1, 8);
  std::string bind{transport::kDefaultEndpoint};
  std::string http = "off";
  bool json = false;
  bool until_stdin_closes = false;
};

void StopWhenInputEnds() {
  std::thread([] {
    for (char ignored = 0; read(STDIN_FILENO, &ignored, 1) > 0 || errno == EINTR;) errno = 0;
    kill(getpid(), SIGTERM);
  }).detach();
}

Result<> RunServe(const ServeOptions& options) {
  log::Configure("broker", options.worker.quiet ? log::Level::kWarning : log::Level::kInfo);
  broker::Options fleet = LE_TRY(PrepareFleet(options.worker, options.workers, options.bind));
  fleet.on_ready = [&](const std::string& endpoint) {
    const std::map<std::string, std::string> ready = {{"endpoint", endpoint}};
    fmt::print("{}\n", options.json ? codec::ToJson(ready) : "LayoutEnv is ready at " + endpoint);
    std::fflush(stdout);
  };
  if (options.until_stdin_closes) StopWhenInputEnds();
  return broker::Run(fleet);
}

}  // namespace

void DeclareServe(Command program) {
  const Command command = program.Add("serve", "Run a broker and its workers on this machine");
  ServeOptions& options = command.Runs(RunServe);
  command.Value("--bind", options.bind, "Where agents connect; port * picks a free one")
      .FromEnvironment();
  command.Value("--workers", options.workers, "Worker processes")
      .Range(1, kMaxShards)
      .FromEnvironment();
  command.Value("--http", options.http, "This version serves no HTTP")
      .OneOf({"off"})
      .FromEnvironment();
  options.worker.Declare(command);
  command.Flag("--json", options.json, "Print the endpoint as JSON when ready");
  command.Flag("--until-stdin-closes", options.until_stdin_closes,
               "Stop when standard input ends, so as to end with the program that started it");
}

}  // namespace layoutenv::cli
