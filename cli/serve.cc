#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "cli/commands.h"
#include "cli/fleet.h"
#include "cli/gateway_flags.h"
#include "cli/monitoring.h"
#include "common/codec/json.h"
#include "common/core/log.h"
#include "common/core/shard.h"
#include "common/transport/socket.h"

namespace layoutenv::cli {
namespace {

struct ServeOptions {
  WorkerFlags worker;
  GatewayFlags gateway;
  ServerKeyFlags keys;
  MonitoringFlags monitoring;
  // One worker a pair of cores leaves the rest to the broker and the agents.
  int workers = std::clamp(static_cast<int>(std::thread::hardware_concurrency()) / 2, 1, 8);
  std::string bind{transport::kDefaultEndpoint};
  bool json = false;
  bool until_stdin_closes = false;
};

void StopWhenInputEnds() {
  std::thread([] {
    for (char ignored = 0; read(STDIN_FILENO, &ignored, 1) > 0 || errno == EINTR;) errno = 0;
    kill(getpid(), SIGTERM);
  }).detach();
}

// A gateway that serves for as long as the object lives.
class GatewayThread {
 public:
  explicit GatewayThread(std::unique_ptr<gateway::Server> server)
      : server_(std::move(server)), thread_([this] { server_->Run(); }) {}
  GatewayThread(const GatewayThread&) = delete;
  GatewayThread& operator=(const GatewayThread&) = delete;
  ~GatewayThread() { server_->Stop(); }

 private:
  std::unique_ptr<gateway::Server> server_;
  std::jthread thread_;
};

Result<> RunServe(const ServeOptions& options) {
  LE_TRY(options.monitoring.Apply(health::Part::kBroker, options.worker.quiet));
  std::optional<broker::Keys> keys = LE_TRY(options.keys.Read(/*outside_workers=*/false));
  LE_TRY(options.gateway.insecure.CheckEndpoint("--bind", options.bind, keys.has_value()));
  std::map<std::string, std::string> addresses;
  gateway::Options settings;
  std::optional<gateway::Listener> listener;
  if (options.gateway.http != "off") {
    settings = LE_TRY(options.gateway.ToOptions(options.worker.datasets));
    if (keys) settings.brokers.keys = AllowOwnKey(*keys, keys->agents);
    if (keys && !settings.token) {
      log::Warning("the gateway has no token, so its clients need no key; see --token-file");
    }
    listener = LE_TRY(gateway::Listener::Open(options.gateway.http));
    addresses["http"] = listener->url();
  }
  broker::Options fleet =
      LE_TRY(PrepareFleet(options.worker, options.workers, options.bind, std::move(keys)));
  std::optional<GatewayThread> serving;
  fleet.on_listening = [&](const std::string& endpoint, std::shared_ptr<zmq::context_t> context) {
    if (!listener) return;
    // Only a malformed endpoint could fail, and this one is bound.
    settings.brokers.endpoints = {endpoint};
    settings.shortcut = {{broker::kInProcessEndpoint}, {}, std::move(context)};
    serving.emplace(gateway::Server::Create(std::move(*listener), settings).value());
  };
  fleet.on_ready = [&](const std::string& endpoint) {
    addresses["endpoint"] = endpoint;
    const std::string places = serving ? endpoint + " and " + addresses["http"] : endpoint;
    // A container's log holds standard output too.
    const bool json = options.json || log::ConfiguredFormat() == log::Format::kJson;
    fmt::print("{}\n", json ? codec::ToJson(addresses) : "LayoutEnv is ready at " + places);
    std::fflush(stdout);
  };
  if (options.until_stdin_closes) StopWhenInputEnds();
  return broker::Run(fleet);
}

}  // namespace

void DeclareServe(Command program) {
  const Command command =
      program.Add("serve", "Run a broker, its workers and a gateway on this machine");
  ServeOptions& options = command.Runs(RunServe);
  command.Value("--bind", options.bind, "Where agents connect; port * picks a free one")
      .FromEnvironment();
  command.Value("--workers", options.workers, "Worker processes")
      .Range(1, kMaxShards)
      .FromEnvironment();
  options.worker.Declare(command);
  options.keys.Declare(command, /*outside_workers=*/false);
  options.gateway.Declare(command);
  options.monitoring.Declare(command);
  command.Flag("--json", options.json, "Print the addresses as JSON when ready");
  command.Flag("--until-stdin-closes", options.until_stdin_closes,
               "Stop when standard input ends, so as to end with the program that started it");
}

}  // namespace layoutenv::cli
