// Reads a layout file that a user dropped on the web page.
#pragma once

#include <string>
#include <string_view>

#include "dataset/reader.h"

namespace layoutenv::web {

// Returns JSON with the first layouts as samples, the number of layouts, and a report of what was
// skipped or changed.
Result<std::string> DroppedFileJson(std::string_view name, std::string bytes, Units units);

}  // namespace layoutenv::web
