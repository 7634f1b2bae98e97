// Dispatches HTTP requests to the routes that docs/openenv.md describes.
#pragma once

#include <string_view>

#include "gateway/episodes.h"
#include "gateway/http.h"
#include "gateway/mcp_endpoint.h"
#include "gateway/metrics.h"
#include "gateway/origins.h"
#include "gateway/page.h"

namespace layoutenv::gateway {

inline constexpr std::string_view kWebSocketPath = "/ws";

// Only the gateway's thread may use it. What the constructor takes by reference must outlive it.
class Routes {
 public:
  // `probe` is a link with a short deadline, for the routes that report on the fleet.
  Routes(Episodes& episodes, Link& probe, const Metrics& metrics, Page& page, McpEndpoint& mcp,
         OriginPolicy origins)
      : episodes_(episodes),
        probe_(probe),
        metrics_(metrics),
        page_(page),
        mcp_(mcp),
        origins_(std::move(origins)) {}

  // Every request passes here first, WebSocket handshakes too, before its body is read.
  Result<> Admit(const HttpRequest& request) const { return origins_.Admit(request); }

  bool IsPageFile(const HttpRequest& request) const { return page_.File(request).has_value(); }

  // For admitted requests.
  void Handle(const HttpRequest& request, Respond respond);

 private:
  // Each either returns an error, or makes sure that `respond` is called.
  Result<> Reset(const HttpRequest& request, const Respond& respond);
  Result<> Step(const HttpRequest& request, const Respond& respond);
  Result<> State(const HttpRequest& request, const Respond& respond);
  Result<> Grade(const HttpRequest& request, const Respond& respond);
  Result<> Scrape(const HttpRequest& request, const Respond& respond);
  Result<> Health(const HttpRequest& request, const Respond& respond);
  Result<> ServeMcp(const HttpRequest& request, const Respond& respond);
  Result<> ServePage(const HttpRequest& request, const Respond& respond);
  template <Result<std::string> (*kDescribe)(const codec::Value& info)>
  Result<> Describe(const HttpRequest& request, const Respond& respond);

  Episodes& episodes_;
  Link& probe_;
  const Metrics& metrics_;
  Page& page_;
  McpEndpoint& mcp_;
  OriginPolicy origins_;
};

}  // namespace layoutenv::gateway
