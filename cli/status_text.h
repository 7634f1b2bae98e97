#pragma once

#include <string_view>

#include "common/transport/status.h"

namespace layoutenv::cli {

// A broker's status, for a terminal.
void PrintStatus(std::string_view broker, const transport::Status& status);

}  // namespace layoutenv::cli
