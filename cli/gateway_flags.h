// Declares the flags of the commands that start a gateway.
#pragma once

#include <string>
#include <vector>

#include "cli/access.h"
#include "cli/command.h"
#include "gateway/server.h"

namespace layoutenv::cli {

struct GatewayFlags {
  std::string http = "127.0.0.1:8000";
  std::vector<std::string> allowed_origins;
  std::filesystem::path token_file;
  InsecureFlag insecure;
  int max_sessions = gateway::Limits().sessions;
  int request_seconds = static_cast<int>(gateway::Limits().request.count());
  int idle_seconds = static_cast<int>(gateway::Limits().idle.count());
  int keepalive_seconds = static_cast<int>(gateway::Limits().keepalive.count());
  int buffer_mib = static_cast<int>(gateway::Limits().buffered_bytes >> 20U);

  void Declare(Command command);
  // Leaves the brokers for the caller to set. Fails if listening on `http` is not allowed.
  Result<gateway::Options> ToOptions(const std::vector<std::filesystem::path>& datasets) const;
};

}  // namespace layoutenv::cli
