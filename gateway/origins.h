// Decides which web pages may use the gateway.
//
// A browser lets any page post to, and open a WebSocket to, any address, and names the page in
// `Origin`. A page can also point its own domain at this machine (DNS rebinding), and then passes
// for one of ours in all but `Host`. Programs send no `Origin`.
//
// So a request with an `Origin` is refused unless that is the gateway's own or an allowed one. A
// gateway on loopback also answers only to localhost, host.docker.internal, IP addresses and the
// hosts of allowed origins. On other addresses programs may use any host name, but a page of ours
// under a domain must be on HTTPS or be allowed.
#pragma once

#include <string>
#include <vector>

#include "gateway/http.h"

namespace layoutenv::gateway {

// Accepts "*", or a scheme and an authority such as "https://example.com:8443".
Result<> CheckOrigin(const std::string& origin);

class OriginPolicy {
 public:
  // Each of `allowed` has passed CheckOrigin.
  OriginPolicy(const std::vector<std::string>& allowed, bool listens_on_loopback);

  // Fails with kForbidden.
  Result<> Admit(const HttpRequest& request) const;

 private:
  bool Trusts(std::string_view authority) const;

  std::vector<std::string> allowed_;
  bool listens_on_loopback_;
};

}  // namespace layoutenv::gateway
