#pragma once

#include <string>
#include <string_view>

#include "dataset/reader.h"

namespace layoutenv::gateway {

// Reads a layout file that a user dropped on the web page. Returns JSON with its first layouts as
// samples, the number of its layouts, and what was skipped or changed.
Result<std::string> DroppedFileJson(std::string_view name, std::string bytes, Units units);

}  // namespace layoutenv::gateway
