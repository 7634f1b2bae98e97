#include "gateway/origins.h"

#include <arpa/inet.h>

#include <algorithm>

#include "common/core/text.h"

namespace layoutenv::gateway {
namespace {

// Empty for the origin "null", which files and sandboxed frames have.
std::string_view AuthorityOf(std::string_view origin) {
  const std::size_t mark = origin.find("://");
  return mark == std::string_view::npos ? "" : origin.substr(mark + 3);
}

std::string_view HostOf(std::string_view authority) {
  if (authority.starts_with('[')) return authority.substr(1, authority.find(']') - 1);
  return authority.substr(0, authority.find(':'));
}

// Returns whether the host's address is beyond the control of an outside name server.
bool IsFixedHost(const std::string& host) {
  in6_addr address{};
  return host == "localhost" || host.ends_with(".localhost") || host == "host.docker.internal" ||
         inet_pton(AF_INET, host.c_str(), &address) == 1 ||
         inet_pton(AF_INET6, host.c_str(), &address) == 1;
}

std::string NormalOrigin(std::string_view origin) {
  if (origin.ends_with('/')) origin.remove_suffix(1);
  return AsciiLower(origin);
}

}  // namespace

Result<> CheckOrigin(const std::string& origin) {
  const std::string normal = NormalOrigin(origin);
  const std::string_view authority = AuthorityOf(normal);
  if (normal == "*" || (!authority.empty() && authority.find_first_of("/*? ") == std::string::npos))
    return {};
  return BadRequest("{} must be * or an origin such as https://example.com:8443", Quote(origin));
}

OriginPolicy::OriginPolicy(const std::vector<std::string>& allowed, bool listens_on_loopback)
    : listens_on_loopback_(listens_on_loopback) {
  for (const std::string& origin : allowed) allowed_.push_back(NormalOrigin(origin));
}

Result<> OriginPolicy::Admit(const HttpRequest& request) const {
  if (std::ranges::count(allowed_, "*") > 0) return {};
  const std::string host = AsciiLower(request.host);
  const bool trusted = host.empty() || Trusts(host);
  if (listens_on_loopback_ && !trusted) {
    return Fail(ErrorCode::kForbidden,
                "this gateway listens on loopback, and was asked for the host {}; behind a proxy, "
                "give the public address with --allow-origin",
                Quote(request.host));
  }
  const std::string origin = AsciiLower(request.origin);
  if (origin.empty() || std::ranges::count(allowed_, origin) > 0) return {};

  // Another origin's page cannot set X-Forwarded-Host, and a rebound one cannot be on HTTPS, as
  // the gateway has no certificate for its domain.
  const std::string_view authority = AuthorityOf(origin);
  const bool own = authority == host || authority == AsciiLower(request.forwarded_host);
  if (own && !authority.empty() && (trusted || origin.starts_with("https://"))) return {};
  return Fail(ErrorCode::kForbidden,
              "pages from {} may not use this gateway; --allow-origin lets them",
              Quote(request.origin));
}

bool OriginPolicy::Trusts(std::string_view authority) const {
  const std::string host(HostOf(authority));
  // A name without a dot is the local network's, such as a container's.
  if (IsFixedHost(host) || (!listens_on_loopback_ && host.find('.') == std::string::npos)) {
    return true;
  }
  return std::ranges::any_of(
      allowed_, [&](const std::string& origin) { return HostOf(AuthorityOf(origin)) == host; });
}

}  // namespace layoutenv::gateway
