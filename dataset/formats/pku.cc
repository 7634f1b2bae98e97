// PKU PosterLayout's table, with one row an element.

#include <algorithm>
#include <deque>
#include <span>
#include <unordered_map>

#include "common/core/text.h"
#include "dataset/formats/csv_rows.h"
#include "dataset/formats/format.h"
#include "dataset/formats/qualifiers.h"
#include "dataset/formats/text_file.h"

namespace layoutenv::formats {
namespace {

constexpr std::size_t kNoColumn = std::string::npos;
constexpr std::array<std::string_view, 4> kPkuClasses = {"invalid", "text", "logo", "underlay"};

struct PkuHeader {
  char separator = ',';
  std::size_t line = 0;
  std::vector<std::string> names;
  std::size_t poster = kNoColumn;
  std::size_t total = kNoColumn;  // The only one that may be absent.
  std::size_t type = kNoColumn;
  std::size_t box = kNoColumn;
};

std::size_t FindColumn(const CsvRow& row, std::string_view name) {
  const auto found =
      std::ranges::find_if(row.cells, [&](const std::string& cell) { return Spells(cell, name); });
  return found == row.cells.end() ? kNoColumn : found - row.cells.begin();
}

// The separator is the one that yields the header, which a title may precede.
Result<PkuHeader> FindPkuHeader(std::string_view text) {
  constexpr std::size_t kSearchedBytes = 16384;
  std::optional<PkuHeader> found;
  std::string near_miss;
  for (const char separator : {',', ';', '\t', '|'}) {
    // The cut may fall inside a quote, which does not matter here.
    ForEachCsvRow(text.substr(0, kSearchedBytes), separator, [&](const CsvRow& row) {
      const PkuHeader header{separator,
                             row.line,
                             row.cells,
                             FindColumn(row, "poster_path"),
                             FindColumn(row, "total_elem"),
                             FindColumn(row, "cls_elem"),
                             FindColumn(row, "box_elem")};
      std::vector<std::string_view> missing;
      if (header.poster == kNoColumn) missing.emplace_back("poster_path");
      if (header.type == kNoColumn) missing.emplace_back("cls_elem");
      if (header.box == kNoColumn) missing.emplace_back("box_elem");
      if (!found && missing.empty()) found = header;
      if (missing.size() == 1)
        near_miss = fmt::format("line {}: the header has no column {}", row.line, missing[0]);
    });
    if (found) return *found;
  }
  if (!near_miss.empty()) return BadRequest("{}", near_miss);
  const std::string_view content = Trim(text);
  return BadRequest(
      "neither JSON nor a table whose header has poster_path, cls_elem and box_elem; it starts "
      "with {}; {}",
      Quote(Trim(content.substr(0, content.find('\n')))), kSampleAdvice);
}

Result<std::size_t> ParsePkuClass(std::string_view cell) {
  const Result<double> number = ParseNumber(cell);
  for (std::size_t i = 0; i < kPkuClasses.size(); ++i) {
    if (number ? *number == static_cast<double>(i) : Spells(cell, kPkuClasses[i])) return i;
  }
  return BadRequest("{} is not one of 1 (text), 2 (logo), 3 (underlay), 0 (invalid)", Quote(cell));
}

class PkuReader {
 public:
  PkuReader(PkuHeader header, DraftConverter& converter)
      : header_(std::move(header)), converter_(converter) {}

  void AddRow(const CsvRow& row) {
    const std::string_view name = Cell(row, header_.poster);
    // Files that were joined repeat their header.
    if (row.line <= header_.line || Spells(name, "poster_path")) return;
    if (name.empty()) {
      converter_.Report(Cause::kBadField, Line(row), BadField("poster_path", "is empty").value());
      return;
    }
    if (!IsUtf8(name)) {
      converter_.Report(Cause::kBadSyntax, Line(row), NotUtf8(row.line).value());
      return;
    }
    Poster& poster = FindPoster(name);
    ++poster.rows;
    if (const Result<> added = AddElement(row, poster); !added && !poster.draft.fault) {
      poster.draft.record.place = fmt::format("{} ({})", Line(row), poster.draft.record.place);
      poster.draft.fault = added.error();
    }
  }

  Result<> Finish() {
    const auto count = static_cast<double>(posters_.size());
    for (; !posters_.empty(); posters_.pop_front()) {
      converter_.Progress(1 - static_cast<double>(posters_.size()) / count / 2);
      auto& [draft, rows, total] = posters_.front();
      if (total && *total != rows && !draft.fault) {
        converter_.Report(
            Cause::kWrongCount, draft.record.place,
            BadField("total_elem", "is {}, but there are {} rows", *total, rows).value());
      }
      LE_TRY(converter_.Accept(std::move(draft)));
    }
    return {};
  }

 private:
  struct Poster {
    Draft draft;
    int rows = 0;
    std::optional<double> total;
  };

  static std::string_view Cell(const CsvRow& row, std::size_t column) {
    return column < row.cells.size() ? std::string_view(row.cells[column]) : "";
  }
  static std::string Line(const CsvRow& row) { return fmt::format("line {}", row.line); }

  Poster& FindPoster(std::string_view name) {
    const auto [entry, is_new] = by_name_.emplace(name, posters_.size());
    if (!is_new) return posters_[entry->second];
    Draft& draft = posters_.emplace_back().draft;
    draft.picture = name;
    std::ranges::replace(draft.picture, '\\', '/');
    draft.record.place = "poster " + Printable(name, 60);
    draft.sample.id = SampleId{draft.picture};
    draft.sample.canvas_size = converter_.options().canvas;
    return posters_.back();
  }

  Result<> AddElement(const CsvRow& row, Poster& poster) {
    if (row.has_open_quote) return BadRequest("a quote is never closed; is the row cut short?");
    if (!IsUtf8(Cell(row, header_.box))) return NotUtf8(row.line);
    if (const auto total = ParseNumber(Cell(row, header_.total))) poster.total = *total;
    const std::size_t type = LE_TRY_IN("cls_elem", ParsePkuClass(Cell(row, header_.type)));
    if (type == 0) {
      converter_.Report(Cause::kInvalidClass, Line(row),
                        BadField("cls_elem", "is 0; dropped").value());
      return {};
    }
    std::string box(Cell(row, header_.box));
    // A box without quotes spills into the next cells.
    if (header_.box + 1 == header_.names.size() && box.starts_with('[') && !box.ends_with(']')) {
      box = Join(std::span(row.cells).subspan(header_.box), ";");
    }
    BoxNumbers numbers{};
    std::ranges::copy(LE_TRY_IN("box_elem", ParseNumbers(box, 4)), numbers.begin());
    Qualifiers qualifiers(BoxForm::kCorners);
    for (std::size_t column = 0; column < header_.names.size(); ++column) {
      qualifiers.Note(header_.names[column], Cell(row, column));
    }
    const BoxNumbers corners = LE_TRY(qualifiers.Corners(numbers));
    const auto [x1, x2] = std::minmax(corners[0], corners[2]);
    const auto [y1, y2] = std::minmax(corners[1], corners[3]);
    if (x1 != corners[0] || y1 != corners[1]) {
      converter_.Report(
          Cause::kSwappedCorners, Line(row),
          BadField("box_elem", "the corners of {} were put in order", Quote(box)).value());
    }
    qualifiers.AddElement({std::string(kPkuClasses[type]), {}, {x1, y1, x2, y2}},
                          fmt::format("rows[{}]", poster.rows - 1), converter_.options().units,
                          poster.draft);
    return {};
  }

  PkuHeader header_;
  DraftConverter& converter_;
  std::deque<Poster> posters_;
  std::unordered_map<std::string, std::size_t> by_name_;
};

Result<> ReadPku(InputFile& file, DraftConverter& converter) {
  const std::string_view text = LE_TRY(file.Text());
  const PkuHeader header = LE_TRY(FindPkuHeader(text));
  PkuReader reader(header, converter);
  ForEachCsvRow(text, header.separator, [&](const CsvRow& row) {
    converter.Progress(static_cast<double>(row.offset) / static_cast<double>(text.size()) / 2);
    reader.AddRow(row);
  });
  return reader.Finish();
}

// Its reader explains best what a table lacks, so it takes any text that no other format has.
Result<bool> IsAnyText(InputFile&) { return true; }

}  // namespace

const FileFormat kPku = {"pku", {".csv", ".tsv"}, IsAnyText, ReadPku};

}  // namespace layoutenv::formats
