// Prints a broker's status as text for a terminal.
#pragma once

#include <string_view>

#include "common/transport/status.h"

namespace layoutenv::cli {

void PrintStatus(std::string_view broker, const transport::Status& status);

}  // namespace layoutenv::cli
