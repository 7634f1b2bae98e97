// `measure`, `check` and `refine` for one layout. Each takes and returns a MessagePack map, and any
// thread may call it.
#pragma once

#include <string>
#include <string_view>

#include "common/core/error.h"

namespace layoutenv::bindings {

Result<std::string> MeasureLayout(std::string_view request);
Result<std::string> CheckLayout(std::string_view request);
Result<std::string> RefineLayout(std::string_view request);

}  // namespace layoutenv::bindings
