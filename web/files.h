// Serves the files of web/page, which are built into the program.
#pragma once

#include <optional>

#include "gateway/http.h"

namespace layoutenv::web {

// As gateway::Page::File.
std::optional<gateway::HttpResponse> PageFile(const gateway::HttpRequest& request);

}  // namespace layoutenv::web
