#pragma once

#include <string>
#include <string_view>

#include "dataset/reader.h"

namespace layoutenv::gateway {

// The first layouts of a user's file as samples, how many it has, and what was skipped or changed.
Result<std::string> DroppedFileJson(std::string_view name, std::string bytes, Units units);

}  // namespace layoutenv::gateway
