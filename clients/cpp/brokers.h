#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/transport/keys.h"

namespace layoutenv::client {

// The brokers of one store, in the order of preference, and the keys that they all accept.
struct Brokers {
  std::vector<std::string> endpoints;
  std::optional<transport::ClientKeys> keys = {};
};

}  // namespace layoutenv::client
