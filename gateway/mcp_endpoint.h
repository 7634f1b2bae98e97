// The interface through which the gateway serves MCP. gateway/mcp implements it, so the gateway
// itself needs neither the agents nor the renderer.
#pragma once

#include <memory>

#include "gateway/http.h"

namespace layoutenv::gateway {

class Episodes;
class Link;

// The server owns it, and calls it on the loop's thread. The loop stops before it is destroyed.
class McpEndpoint {
 public:
  // Both arguments outlive the endpoint.
  using Factory = std::unique_ptr<McpEndpoint> (*)(Episodes& episodes, Link& link);

  virtual ~McpEndpoint() = default;

  // Answers a POST to /mcp, now or later.
  virtual void Handle(const HttpRequest& request, const Respond& respond) = 0;
};

}  // namespace layoutenv::gateway
