// The flags of authentication: of commands that connect to a broker, and of those that listen.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "broker/server.h"
#include "cli/command.h"
#include "clients/cpp/brokers.h"

namespace layoutenv::cli {

// --key and --broker-key.
struct KeyFlags {
  std::filesystem::path key;
  std::filesystem::path broker_key;

  void Declare(Command command);
  Result<std::optional<transport::ClientKeys>> Read() const;
};

// --broker and the keys, for every command that is a broker's client.
struct BrokerFlags {
  std::vector<std::string> endpoints;
  KeyFlags keys;

  // Returns --broker. A command that cannot do without a broker reads it FromEnvironment too.
  Option Declare(Command command, const std::string& help);
  bool given() const { return !endpoints.empty(); }
  // The default endpoint unless one is given.
  Result<client::Brokers> Read() const;
};

// --server-key and the allow-lists.
struct ServerKeyFlags {
  std::filesystem::path server_key;
  std::vector<std::filesystem::path> agent_keys;
  std::vector<std::filesystem::path> worker_keys;

  // `outside_workers`: whether any connect, or the broker starts them all itself.
  void Declare(Command command, bool outside_workers);
  Result<std::optional<broker::Keys>> Read(bool outside_workers) const;
};

// --insecure. Ask it about every address before binding any.
struct Exposure {
  bool insecure = false;

  void Declare(Command command);
  // Each fails, or warns, if the address is beyond loopback and open to all.
  Result<> CheckEndpoint(std::string_view flag, const std::string& endpoint, bool has_keys) const;
  Result<> CheckHttp(const std::string& address, bool has_token) const;
};

}  // namespace layoutenv::cli
