// Splits CSV text into rows, so that a quote that is never closed spoils only its own row.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace layoutenv::formats {

struct CsvRow {
  std::vector<std::string> cells;  // Trimmed, and without the empty ones at the end.
  std::size_t line = 0;            // Where the row ends.
  std::size_t offset = 0;
  bool has_open_quote = false;  // If so, the row ends with its line. Its last cell may be wrong.
};

// Calls `take` for each row that is not empty.
void ForEachCsvRow(std::string_view text, char separator,
                   const std::function<void(const CsvRow&)>& take);

}  // namespace layoutenv::formats
