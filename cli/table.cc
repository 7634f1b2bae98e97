#include "cli/table.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/core/error.h"
#include "common/core/text.h"

namespace layoutenv::cli {
namespace {

std::size_t CharacterCount(const std::string& utf8) {
  return std::ranges::count_if(utf8, [](unsigned char c) { return (c & 0xC0U) != 0x80; });
}

}  // namespace

Table::Table(std::vector<std::string> header, std::size_t text_columns)
    : rows_{std::move(header)}, text_columns_(text_columns) {}

void Table::AddRow(std::vector<std::string> cells) {
  LE_CHECK(cells.size() == rows_.front().size());
  for (std::string& cell : cells) cell = Printable(cell);
  rows_.push_back(std::move(cells));
}

void Table::Print() const {
  std::vector<std::size_t> widths(rows_.front().size());
  for (const auto& row : rows_) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], CharacterCount(row[i]));
    }
  }
  for (const auto& row : rows_) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - CharacterCount(row[i]), ' ');
      line += (i < text_columns_ ? row[i] + padding : padding + row[i]) + "  ";
    }
    fmt::print("{}\n", line.substr(0, line.find_last_not_of(' ') + 1));
  }
}

}  // namespace layoutenv::cli
