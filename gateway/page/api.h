// Serves the routes under /web/api, which give the web page what OpenEnv's routes do not.
#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "gateway/http.h"
#include "gateway/link.h"

namespace layoutenv::gateway {

// For the loop's thread. The loop must have stopped before this is destroyed.
class PageApi {
 public:
  // `probe` is a link with a short deadline.
  PageApi(Link& link, Link& probe);
  PageApi(const PageApi&) = delete;
  PageApi& operator=(const PageApi&) = delete;
  ~PageApi();

  // Returns the route's HTTP method, or nothing if the path is not one of these routes.
  static std::optional<std::string_view> MethodOf(std::string_view path);

  // The path must be one that MethodOf knows. Returns an error, or makes sure `respond` is called.
  Result<> Start(const HttpRequest& request, const Respond& respond);

 private:
  class Handlers;

  std::unique_ptr<Handlers> handlers_;
};

}  // namespace layoutenv::gateway
