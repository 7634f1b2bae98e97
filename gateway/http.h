// HTTP requests and responses as plain values, so that routes depend on no socket or parser.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/core/error.h"

namespace layoutenv::gateway {

// The views last only as long as the call that is given the request. An absent header is empty.
struct HttpRequest {
  std::string_view method;
  std::string_view target;
  std::string_view host = {};
  std::string_view forwarded_host = {};
  std::string_view origin = {};
  std::string_view body = {};
  std::string_view accept = {};
  std::string_view authorization = {};
  // MCP's clients repeat these parts of a call in headers, for proxies to route by.
  std::string_view mcp_version = {};
  std::string_view mcp_method = {};
  std::string_view mcp_name = {};

  std::string_view path() const { return target.substr(0, target.find('?')); }
  // The decoded value of the query's first parameter of that name.
  std::optional<std::string> Parameter(std::string_view name) const;
  std::vector<std::string> ParameterNames() const;
};

struct HttpResponse {
  int status = 200;
  std::string body;
  std::string_view content_type = "application/json";
  std::vector<std::pair<std::string_view, std::string>> headers = {};
};

// Sends the response. Call it exactly once, now or later.
using Respond = std::function<void(HttpResponse response)>;

// `{detail, code}`, with the status that suits the error's code unless one is given.
HttpResponse Refusal(const Error& error, std::optional<int> status = {});

HttpResponse ToResponse(Result<std::string> json);

}  // namespace layoutenv::gateway
