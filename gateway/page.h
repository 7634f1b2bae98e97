// The interface through which the gateway serves a web page. web/ implements it, so the gateway
// itself needs neither the agents nor the analysis.
#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "gateway/http.h"
#include "gateway/link.h"

namespace layoutenv::gateway {

// The server owns it, and calls it on the loop's thread. The loop stops before it is destroyed.
class Page {
 public:
  // `probe` is a link with a short deadline. Both links outlive the page.
  using Factory = std::unique_ptr<Page> (*)(Link& link, Link& probe);

  virtual ~Page() = default;

  // Returns one of the page's files, or a redirect to it, and nothing for any other request. These
  // contain no users' data, so they need no token.
  virtual std::optional<HttpResponse> File(const HttpRequest& request) const = 0;
  // Returns the route's HTTP method, or nothing if the path is not one of the page's routes.
  virtual std::optional<std::string_view> MethodOf(std::string_view path) const = 0;
  // Needs a path that MethodOf knows. Returns an error, or makes sure that `respond` is called.
  virtual Result<> Start(const HttpRequest& request, const Respond& respond) = 0;
};

}  // namespace layoutenv::gateway
