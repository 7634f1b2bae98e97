// Checks the bearer token that guards the gateway. No error from here quotes a token.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "gateway/http.h"

namespace layoutenv::gateway {

// Keeps only a hash, so that comparing takes the same time whatever is offered.
class Token {
 public:
  // From the file, or without one from LAYOUTENV_TOKEN. Nothing if neither is given.
  static Result<std::optional<Token>> Read(const std::filesystem::path& file);

  // Returns a 401 response unless the request has the token or needs none. The token may be in
  // `Authorization`, as Bearer or as Basic's password, or for the WebSocket in `access_token`.
  std::optional<HttpResponse> Challenge(const HttpRequest& request) const;

 private:
  explicit Token(std::string_view text);

  std::string hash_;
};

}  // namespace layoutenv::gateway
