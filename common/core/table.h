// Lays out text in aligned columns for a terminal.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace layoutenv {

// Cells are made printable, so they may hold users' text. Only one thread at a time may use it.
class Table {
 public:
  // The first `text_columns` align left, and the rest right.
  Table(std::vector<std::string> header, std::size_t text_columns);

  // Needs one cell a column.
  void AddRow(std::vector<std::string> cells);
  std::string Text() const;
  void Print() const;
  // Prints the rows so far and forgets them, for a table too long to hold. Columns only widen.
  void Flush();

 private:
  std::vector<std::vector<std::string>> rows_;
  std::vector<std::size_t> widths_;
  std::size_t text_columns_;
};

}  // namespace layoutenv
