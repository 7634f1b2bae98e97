// Serves the files of gateway/web, which are built into the program.
#pragma once

#include <optional>
#include <string_view>

#include "gateway/http.h"

namespace layoutenv::gateway {

// Returns the page, one of its files or a redirect to it, and nothing for any other request. None
// of these contains users' data.
std::optional<HttpResponse> PageFile(const HttpRequest& request);

}  // namespace layoutenv::gateway
