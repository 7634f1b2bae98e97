#include "cli/access.h"

#include "common/core/log.h"
#include "common/core/text.h"
#include "common/transport/socket.h"
#include "gateway/listener.h"

namespace layoutenv::cli {
namespace {

Result<transport::AllowList> ReadAllowLists(const std::vector<std::filesystem::path>& paths) {
  transport::AllowList allowed;
  for (const std::filesystem::path& path : paths) {
    transport::AllowList more = LE_TRY(transport::ReadAllowList(path));
    allowed.merge(more);
  }
  return allowed;
}

Result<> AllowOpenPort(bool insecure, std::string_view flag, std::string_view address,
                       std::string_view remedy) {
  if (!insecure) {
    return BadRequest(
        "{} {} would serve anyone who can reach it; give {} (see `layoutenv keygen`), or "
        "--insecure on a network that you trust",
        flag, Printable(address), remedy);
  }
  log::Warning("--insecure: anyone who can reach {} {} is served", flag, Printable(address));
  return {};
}

}  // namespace

void KeyFlags::Declare(Command command) {
  command.Value("--key", key, "One's own .key_secret file, for a broker that has keys")
      .FromEnvironment();
  command.Value("--broker-key", broker_key, "The broker's .key file, unless --key names its key")
      .FromEnvironment();
}

Result<std::optional<transport::ClientKeys>> KeyFlags::Read() const {
  return transport::ReadClientKeys(key, broker_key);
}

Option BrokerFlags::Declare(Command command, const std::string& help) {
  const Option broker =
      command.Value("--broker", endpoints, help + "; for several, repeat it or use commas");
  keys.Declare(command);
  return broker;
}

Result<client::Brokers> BrokerFlags::Read() const {
  const std::string list = given() ? Join(endpoints) : std::string(transport::kDefaultEndpoint);
  return client::Brokers{transport::SplitEndpoints(list), LE_TRY(keys.Read())};
}

void ServerKeyFlags::Declare(Command command, bool outside_workers) {
  command.Value("--server-key", server_key, "broker.key_secret; then only listed keys are served")
      .FromEnvironment();
  command.Value("--agent-keys", agent_keys, "Agents' .key file, or a folder of them; repeatable")
      .FromEnvironment();
  if (!outside_workers) return;
  command.Value("--worker-keys", worker_keys, "Workers' .key file, or a folder of them; repeatable")
      .FromEnvironment();
}

Result<std::optional<broker::Keys>> ServerKeyFlags::Read(bool outside_workers) const {
  if (server_key.empty()) {
    if (agent_keys.empty() && worker_keys.empty()) return std::nullopt;
    return BadRequest("a list of allowed keys needs --server-key");
  }
  if (agent_keys.empty()) return BadRequest("--server-key needs --agent-keys");
  if (outside_workers && worker_keys.empty()) return BadRequest("--server-key needs --worker-keys");
  broker::Keys keys;
  keys.own = LE_TRY_IN("--server-key", transport::ReadKeyPair(server_key));
  keys.agents = LE_TRY_IN("--agent-keys", ReadAllowLists(agent_keys));
  keys.workers = LE_TRY_IN("--worker-keys", ReadAllowLists(worker_keys));
  for (const std::string& key : keys.workers) {
    if (keys.agents.contains(key)) {
      return BadRequest("the public key {} is in both --agent-keys and --worker-keys", key);
    }
  }
  return keys;
}

void InsecureFlag::Declare(Command command) {
  command.Flag("--insecure", insecure, "Listen beyond loopback even without keys or a token")
      .FromEnvironment();
}

Result<> InsecureFlag::CheckEndpoint(std::string_view flag, const std::string& endpoint,
                                     bool has_keys) const {
  if (has_keys || !transport::IsBeyondLoopback(endpoint)) return {};
  return AllowOpenPort(insecure, flag, endpoint, "--server-key");
}

Result<> InsecureFlag::CheckHttp(const std::string& address, bool has_token) const {
  if (has_token || LE_TRY(gateway::IsLoopback(address))) return {};
  return AllowOpenPort(insecure, "--http", address, "--token-file or LAYOUTENV_TOKEN");
}

}  // namespace layoutenv::cli
