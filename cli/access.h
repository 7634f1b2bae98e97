// Declares the authentication flags of commands that connect to a broker, and of those that listen.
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

// Holds --key and --broker-key.
struct KeyFlags {
  std::filesystem::path key;
  std::filesystem::path broker_key;

  void Declare(Command command);
  Result<std::optional<transport::ClientKeys>> Read() const;
};

// Holds --broker and the keys, for every command that is a broker's client.
struct BrokerFlags {
  std::vector<std::string> endpoints;
  KeyFlags keys;

  // Returns the option --broker, so that a command that needs a broker can add FromEnvironment.
  Option Declare(Command command, const std::string& help);
  bool given() const { return !endpoints.empty(); }
  // Uses the default endpoint unless one is given.
  Result<client::Brokers> Read() const;
};

// Holds --server-key and the allow-lists.
struct ServerKeyFlags {
  std::filesystem::path server_key;
  std::vector<std::filesystem::path> agent_keys;
  std::vector<std::filesystem::path> worker_keys;

  // `outside_workers` is true if workers that the broker has not started may connect.
  void Declare(Command command, bool outside_workers);
  Result<std::optional<broker::Keys>> Read(bool outside_workers) const;
};

// Holds --insecure. Check every address with it before binding any.
struct InsecureFlag {
  bool insecure = false;

  void Declare(Command command);
  // These fail for an address beyond loopback that is open to all, or warn under --insecure.
  Result<> CheckEndpoint(std::string_view flag, const std::string& endpoint, bool has_keys) const;
  Result<> CheckHttp(const std::string& address, bool has_token) const;
};

}  // namespace layoutenv::cli
