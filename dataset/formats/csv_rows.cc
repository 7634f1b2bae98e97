#include "dataset/formats/csv_rows.h"

#include <csv.h>

#include <algorithm>

#include "common/core/error.h"
#include "dataset/formats/text_file.h"

namespace layoutenv::formats {
namespace {

// With its line break, if it has one.
std::string_view FirstLine(std::string_view text) {
  return text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
}

class RowParser {
 public:
  explicit RowParser(char separator) {
    LE_CHECK(csv_init(&parser_, 0) == 0);
    csv_set_delim(&parser_, separator);
    // It grows by this much at a time, and a cell may be as long as the file.
    csv_set_blk_size(&parser_, std::size_t{1} << 20U);
  }
  RowParser(const RowParser&) = delete;
  RowParser& operator=(const RowParser&) = delete;
  ~RowParser() { csv_free(&parser_); }

  // Reads the row that the text starts with, if it ends within so many lines. Stray quotes are
  // forgiven within a line. But a quote that is still open at its end must close as the format
  // says, or it would swallow the rows that follow.
  bool Read(std::string_view text, int most_lines) {
    cells.clear();
    length = 0;
    has_ended_ = false;
    csv_set_opts(&parser_, CSV_REPALL_NL);
    for (lines = 0; !has_ended_ && lines < most_lines && length < text.size(); ++lines) {
      const std::string_view line = FirstLine(text.substr(length));
      length += line.size();
      if (!Feed(line) || (!line.ends_with('\n') && !Feed("\n"))) break;
      csv_set_opts(&parser_, CSV_STRICT);
    }
    csv_set_opts(&parser_, 0);
    csv_fini(&parser_, EndCell, nullptr, this);
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    return has_ended_;
  }

  std::vector<std::string> cells;
  std::size_t length = 0;
  int lines = 0;

 private:
  static void EndCell(void* cell, std::size_t size, void* self) {
    static_cast<RowParser*>(self)->cells.emplace_back(Trim({static_cast<char*>(cell), size}));
  }
  static void EndRow(int, void* self) { static_cast<RowParser*>(self)->has_ended_ = true; }

  bool Feed(std::string_view text) {
    return csv_parse(&parser_, &text.front(), text.size(), EndCell, EndRow, this) == text.size();
  }

  csv_parser parser_{};
  bool has_ended_ = false;
};

}  // namespace

void ForEachCsvRow(std::string_view text, char separator,
                   const std::function<void(const CsvRow&)>& take) {
  // This bounds the time that is spent on looking for quotes that never close.
  constexpr int kMostLines = 100;
  RowParser parser(separator);
  CsvRow row;
  while (row.offset < text.size()) {
    const std::string_view rest = text.substr(row.offset);
    row.has_open_quote = !parser.Read(rest, kMostLines);
    if (row.has_open_quote) parser.Read(rest, 1);
    row.cells.swap(parser.cells);
    row.line += parser.lines;
    row.offset += parser.length;
    if (!row.cells.empty()) take(row);
  }
}

}  // namespace layoutenv::formats
