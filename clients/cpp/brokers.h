// Names the brokers of one store, in the order of preference, and the keys that they all accept.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/transport/keys.h"

namespace zmq {
class context_t;  // NOLINT(readability-identifier-naming): cppzmq's.
}  // namespace zmq

namespace layoutenv::client {

struct Brokers {
  std::vector<std::string> endpoints;
  std::optional<transport::ClientKeys> keys = {};
  // An inproc:// endpoint needs the broker's own context here.
  std::shared_ptr<zmq::context_t> context = {};
};

}  // namespace layoutenv::client
