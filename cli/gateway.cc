#include "cli/commands.h"
#include "cli/gateway_flags.h"
#include "cli/monitoring.h"
#include "common/codec/json.h"
#include "gateway/mcp/endpoint.h"
#include "gateway/origins.h"
#include "web/routes.h"

namespace layoutenv::cli {
namespace {

struct GatewayOptions : GatewayFlags {
  BrokerFlags broker;
  std::vector<std::filesystem::path> datasets;
  bool json = false;
  bool quiet = false;
  MonitoringFlags monitoring;
};

Result<> RunGateway(const GatewayOptions& options) {
  LE_TRY(options.monitoring.Apply(health::Part::kGateway, options.quiet));
  gateway::Options settings = LE_TRY(options.ToOptions(options.datasets));
  settings.brokers = LE_TRY(options.broker.Read());
  gateway::Listener listener = LE_TRY(gateway::Listener::Open(options.http));
  const std::map<std::string, std::string> listening = {{"http", listener.url()}};
  settings.handles_signals = true;
  const auto server = LE_TRY(gateway::Server::Create(std::move(listener), settings));
  if (options.json) fmt::print("{}\n", codec::ToJson(listening));
  std::fflush(stdout);
  server->Run();
  return {};
}

}  // namespace

void GatewayFlags::Declare(Command command) {
  command.Value("--http", http, "Where OpenEnv's clients connect, or off; port 0 picks a free one")
      .Check([](const std::string& given) {
        return given == "off" ? Result<>() : gateway::CheckAddress(given);
      })
      .FromEnvironment();
  command.Value("--token-file", token_file, "Holds the bearer token to demand; or LAYOUTENV_TOKEN")
      .FromEnvironment();
  insecure.Declare(command);
  command
      .Value("--allow-origin", allowed_origins,
             "A site whose pages may use the gateway, or * for all; repeatable")
      .Check(gateway::CheckOrigin)
      .FromEnvironment();
  command.Value("--max-sessions", max_sessions, "WebSockets that may play at once")
      .Range(1, 1'000'000)
      .FromEnvironment();
  command.Value("--request-seconds", request_seconds, "A request that stalls this long is refused")
      .Range(1, 3600)
      .FromEnvironment();
  command.Value("--idle-seconds", idle_seconds, "A WebSocket that is silent this long is closed")
      .Range(1, 31'536'000)
      .FromEnvironment();
  command
      .Value("--keepalive-seconds", keepalive_seconds,
             "A connection whose machine has been gone this long is closed")
      .Range(2, 36'000)
      .FromEnvironment();
  command.Value("--buffer-mib", buffer_mib, "Memory for large requests, and as much for replies")
      .Range(1, 65'536)
      .FromEnvironment();
}

Result<gateway::Options> GatewayFlags::ToOptions(
    const std::vector<std::filesystem::path>& datasets) const {
  gateway::Options options{web::MakePage, mcp::MakeEndpoint, {}, allowed_origins, datasets};
  options.token = LE_TRY(gateway::Token::Read(token_file));
  LE_TRY(insecure.CheckHttp(http, options.token.has_value()));
  gateway::Limits& limits = options.limits;
  limits.connections += max_sessions - limits.sessions;
  limits.sessions = max_sessions;
  limits.request = std::chrono::seconds(request_seconds);
  limits.idle = std::chrono::seconds(idle_seconds);
  limits.keepalive = std::chrono::seconds(keepalive_seconds);
  limits.buffered_bytes = static_cast<std::size_t>(buffer_mib) << 20U;
  return options;
}

void DeclareGateway(Command program) {
  const Command command = program.Add("gateway", "Serve OpenEnv's clients from a broker");
  GatewayOptions& options = command.Runs(RunGateway);
  options.broker.Declare(command, "The broker's --bind").FromEnvironment();
  command
      .Value("--dataset", options.datasets,
             "The workers' --dataset, for a relative dataset_json_path; repeatable")
      .FromEnvironment();
  options.Declare(command);
  command.Flag("--json", options.json, "Print the address as JSON once it listens");
  command.Flag("--quiet", options.quiet, "Log only warnings and errors").FromEnvironment();
  options.monitoring.Declare(command);
}

}  // namespace layoutenv::cli
