#include "dataset/formats/csv_rows.h"

#include <csv.h>

#include <algorithm>
#include <memory>

#include "dataset/formats/text_file.h"

namespace layoutenv::formats {
namespace {

struct CsvState {
  CsvRow row;
  bool complete = false;
};

void EndCell(void* cell, std::size_t size, void* state) {
  static_cast<CsvState*>(state)->row.cells.emplace_back(Trim({static_cast<char*>(cell), size}));
}

void EndRow(int, void* state) { static_cast<CsvState*>(state)->complete = true; }

}  // namespace

Result<> ForEachCsvRow(std::string_view text, char separator,
                       const std::function<void(const CsvRow&)>& take) {
  csv_parser storage{};
  LE_CHECK(csv_init(&storage, 0) == 0);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> parser(&storage, csv_free);
  csv_set_delim(parser.get(), separator);
  // It grows by this much at a time, and a stray quote makes one cell of the whole file.
  csv_set_blk_size(parser.get(), std::size_t{1} << 20U);

  CsvState state;
  CsvRow& row = state.row;
  std::size_t last_complete = 0;
  const auto deliver = [&] {
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    if (!row.cells.empty()) take(row);
    row.cells.clear();
    state.complete = false;
    last_complete = row.line;
  };
  // A line at a time, since the parser does not count them.
  while (row.offset < text.size()) {
    const std::size_t length =
        std::min(text.find('\n', row.offset), text.size() - 1) + 1 - row.offset;
    ++row.line;
    if (csv_parse(parser.get(), &text[row.offset], length, EndCell, EndRow, &state) != length) {
      return BadRequest("line {}: {}", row.line, csv_strerror(csv_error(parser.get())));
    }
    row.offset += length;
    if (state.complete) deliver();
  }
  // Stray quotes within a row are forgiven, but not one that is open at the end.
  csv_set_opts(parser.get(), CSV_STRICT | CSV_STRICT_FINI);
  if (csv_fini(parser.get(), EndCell, EndRow, &state) != 0) {
    return BadRequest("a quote after line {} is never closed; is the file cut short?",
                      last_complete);
  }
  deliver();
  return {};
}

}  // namespace layoutenv::formats
