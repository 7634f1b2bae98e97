#include "common/store/postgres/url.h"

#include <libpq-fe.h>

#include <algorithm>
#include <map>
#include <memory>
#include <optional>

#include "common/core/text.h"

namespace layoutenv::store::postgres {
namespace {

using UrlParts = std::map<std::string, std::string>;

std::optional<UrlParts> ParseUrl(const std::string& url) {
  // A stray '@', '/' or '?' would make a piece of the password a host's or a database's name.
  const std::string_view rest = std::string_view(url).substr(url.find("://") + 3);
  const std::size_t at = rest.rfind('@');
  if (at != std::string_view::npos && rest.find_first_of("@/?") != at) return std::nullopt;

  const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> options(
      PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
  if (!options) return std::nullopt;
  UrlParts parts;
  for (const PQconninfoOption* option = options.get(); option->keyword != nullptr; ++option) {
    if (option->val != nullptr) parts[option->keyword] = option->val;
  }
  // "user:password" without a host after it reads as a host and a port.
  if (parts["port"].find_first_not_of("0123456789,") != std::string::npos) return std::nullopt;
  return parts;
}

}  // namespace

bool IsUrl(std::string_view location) {
  return location.starts_with("postgresql://") || location.starts_with("postgres://");
}

Result<> CheckUrl(const std::string& url) {
  if (ParseUrl(url)) return {};
  return BadRequest(
      "the store's URL is not postgresql://[USER[:PASSWORD]@][HOST[:PORT]][/DATABASE][?NAME=VALUE] "
      "with libpq's parameters. Within a part, write @ / ? & % as %40 %2F %3F %26 %25");
}

std::string DescribeUrl(const std::string& url) {
  std::optional<UrlParts> parsed = ParseUrl(url);
  if (!parsed) return "postgresql://...";
  UrlParts& parts = *parsed;
  std::string text = "postgresql://";
  if (!parts["user"].empty()) text += parts["user"] + "@";
  text += parts["host"];
  if (!parts["port"].empty()) text += ":" + parts["port"];
  if (!parts["dbname"].empty()) text += "/" + parts["dbname"];
  return Printable(text);
}

}  // namespace layoutenv::store::postgres
