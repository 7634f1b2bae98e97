// The files of gateway/web, which are built into the program.
#pragma once

#include <optional>
#include <string_view>

#include "gateway/http.h"

namespace layoutenv::gateway {

// The page, one of its files, or the way there; nothing for any other request. None holds data.
std::optional<HttpResponse> PageFile(const HttpRequest& request);

}  // namespace layoutenv::gateway
