#include "common/core/table.h"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <clocale>
#include <cstdlib>
#include <cwchar>

#include "common/core/error.h"
#include "common/core/text.h"

namespace layoutenv {
namespace {

// The columns that valid UTF-8 takes in a terminal: two for a wide character, none for an accent.
std::size_t ColumnCount(const std::string& text) {
  static auto* const unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  auto* const before = uselocale(unicode);
  std::size_t columns = 0;
  for (auto next = text.begin(); next != text.end();) {
    columns += std::abs(wcwidth(static_cast<wchar_t>(utf8::unchecked::next(next))));
  }
  uselocale(before);
  return columns;
}

}  // namespace

Table::Table(std::vector<std::string> header, std::size_t text_columns)
    : widths_(header.size()), text_columns_(text_columns) {
  AddRow(std::move(header));
}

void Table::AddRow(std::vector<std::string> cells) {
  LE_CHECK(cells.size() == widths_.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    cells[i] = Printable(cells[i]);
    widths_[i] = std::max(widths_[i], ColumnCount(cells[i]));
  }
  rows_.push_back(std::move(cells));
}

std::string Table::Text() const {
  std::string text;
  for (const auto& row : rows_) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths_[i] - ColumnCount(row[i]), ' ');
      line += (i < text_columns_ ? row[i] + padding : padding + row[i]) + "  ";
    }
    text.append(line, 0, line.find_last_not_of(' ') + 1).append("\n");
  }
  return text;
}

void Table::Print() const { fmt::print("{}", Text()); }

void Table::Flush() {
  Print();
  rows_.clear();
}

}  // namespace layoutenv
