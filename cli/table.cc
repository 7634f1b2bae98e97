#include "cli/table.h"

#include <fmt/core.h>

#include <algorithm>
#include <clocale>
#include <cstdlib>
#include <cwchar>

#include "common/core/error.h"
#include "common/core/text.h"

namespace layoutenv::cli {
namespace {

// The columns that valid UTF-8 takes in a terminal: two for a wide character, none for an accent.
std::size_t ColumnCount(const std::string& utf8) {
  if (std::ranges::all_of(utf8, [](unsigned char c) { return c < 0x80; })) return utf8.size();
  static auto* const unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  if (unicode == nullptr) {
    return std::ranges::count_if(utf8, [](unsigned char c) { return (c & 0xC0U) != 0x80; });
  }
  auto* const before = uselocale(unicode);
  std::size_t columns = 0;
  std::mbstate_t state{};
  for (const char& byte : utf8) {
    wchar_t character = 0;
    // NOLINTNEXTLINE(concurrency-mt-unsafe): it has a state of its own.
    if (std::mbrtowc(&character, &byte, 1, &state) == 1) columns += std::abs(wcwidth(character));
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

void Table::Print() const {
  for (const auto& row : rows_) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths_[i] - ColumnCount(row[i]), ' ');
      line += (i < text_columns_ ? row[i] + padding : padding + row[i]) + "  ";
    }
    fmt::print("{}\n", line.substr(0, line.find_last_not_of(' ') + 1));
  }
}

void Table::Flush() {
  Print();
  rows_.clear();
}

}  // namespace layoutenv::cli
