// Serves the Model Context Protocol over Streamable HTTP, as docs/llm.md describes. It keeps no
// session: each call names its episode, and gets one JSON reply, so any gateway can answer it.
#pragma once

#include "gateway/mcp_endpoint.h"

namespace layoutenv::mcp {

std::unique_ptr<gateway::McpEndpoint> MakeEndpoint(gateway::Episodes& episodes,
                                                   gateway::Link& link);

}  // namespace layoutenv::mcp
