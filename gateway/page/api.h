// The routes under /web/api, which give the page what OpenEnv's routes do not.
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
  // `probe` is a link that gives up soon.
  PageApi(Link& link, Link& probe);
  PageApi(const PageApi&) = delete;
  PageApi& operator=(const PageApi&) = delete;
  ~PageApi();

  // Nothing for a path that is not one of these routes.
  static std::optional<std::string_view> MethodOf(std::string_view path);

  // Needs a path that has a method. Either fails, or sees to it that `respond` is called.
  Result<> Start(const HttpRequest& request, const Respond& respond);

 private:
  class Handlers;

  std::unique_ptr<Handlers> handlers_;
};

}  // namespace layoutenv::gateway
