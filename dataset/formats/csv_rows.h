#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "common/core/error.h"

namespace layoutenv::formats {

struct CsvRow {
  std::vector<std::string> cells;  // Trimmed, and without the empty ones at the end.
  std::size_t line = 0;            // Where the row ends.
  std::size_t offset = 0;
};

// Calls `take` for each row that is not empty. Fails for a quote that is never closed.
Result<> ForEachCsvRow(std::string_view text, char separator,
                       const std::function<void(const CsvRow&)>& take);

}  // namespace layoutenv::formats
