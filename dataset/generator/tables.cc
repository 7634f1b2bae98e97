// Dense designs whose body is a table: programmes and price lists.
#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "dataset/generator/dense_wording.h"
#include "dataset/generator/families.h"
#include "dataset/generator/frame.h"

namespace layoutenv::generator {
namespace {

// One column of a table, with its texts for all sections in turn.
struct TableColumn {
  std::string_view type;
  Face face;
  Flush flush;
  Colour ink;
  std::vector<std::string> texts = {};
};

struct Table {
  int sections = 1;
  int rows = 0;                                     // In each section.
  bool striped = false;                             // Each row lies on an underlay.
  bool panelled = false;                            // Each section does.
  std::span<const std::string_view> headings = {};  // At least one for each section, or none.
  std::vector<TableColumn> columns = {};

  int Elements(int cells) const {
    return sections * (rows * (cells + striped) + panelled + !headings.empty());
  }
};

Table DrawTable(Random& random, int sections, int most_rows) {
  constexpr std::array kFewestRows = {4, 3, 3, 2};
  const int rows = random.Between(kFewestRows[sections - 1], most_rows);
  const bool striped = rows < 8 && random.Chance(0.35);
  return {sections, rows, striped, !striped};
}

void ComposeTable(Page& page, const Table& table) {
  // Lengths are in ems until the size of the type is known.
  constexpr double kPadding = 1;
  std::vector<double> widths;
  double width = kPadding;
  for (const TableColumn& column : table.columns) {
    double widest = 0;
    for (const std::string& text : column.texts)
      widest = std::max(widest, MeasureLines(text, column.face).width);
    widths.push_back(widest);
    width += widest + kPadding;
  }
  const bool headed = !table.headings.empty();
  const double lines = table.rows + headed + (table.panelled ? 0.7 : 0);
  const double least_pitch = table.striped ? 2.9 : 2;

  // Sections go side by side unless that makes their type much smaller.
  const Area whole = page.content();
  const auto fit = [&](int across, double w, double h) {
    return std::min(w / across / width, h * across / table.sections / lines / least_pitch);
  };
  const double stacked =
      page.landscape() ? fit(1, 0.6 * whole.w, whole.h) : fit(1, whole.w, 0.7 * whole.h);
  const int across =
      table.sections % 2 == 0 && fit(2, whole.w, 0.7 * whole.h) > 0.8 * stacked ? 2 : 1;
  const bool beside = page.landscape() && (across == 1 || table.sections > 2);
  Frame frame(page, beside);
  Area cell = frame.Cell(across, table.sections / across);
  const double size = std::min({cell.w / width, cell.h / lines / least_pitch, 0.034 * page.unit()});
  const double airy = least_pitch + page.random().Uniform(0.1, 0.6);
  const double pitch = beside ? cell.h / lines : std::min(cell.h / lines, airy * size);
  const double between = std::max(0.14 * pitch, 0.009 * page.canvas().h);
  cell.h = lines * pitch;

  const auto label = [&](const TableColumn& style, std::string_view text, double scale, Area slot) {
    page.SetFlush(style.flush);
    const Group made =
        page.Label(style.type, text, style.face, scale * size / page.unit(), style.ink);
    page.Place(made, slot, Along(style.flush), kMiddle);
    return made;
  };
  const TableColumn heading = {"Subtitle", Face::kGrotesque, Flush::kLeft, page.palette().accent};
  std::vector<Group> sections;
  for (int section = 0; section < table.sections; ++section) {
    Group all = table.panelled ? frame.Panel(cell) : Group{};
    Area rest = {kPadding * size, table.panelled ? 0.35 * pitch : 0, cell.w - 2 * kPadding * size,
                 0};
    if (headed) all = all | label(heading, table.headings[section], 1.25, rest.CutTop(pitch));
    for (int row = 0; row < table.rows; ++row) {
      Area line = rest.CutTop(pitch);
      if (table.striped)
        all = all | frame.Panel({0, line.y + between / 2, cell.w, pitch - between});
      for (std::size_t i = 0; i < widths.size(); ++i) {
        const TableColumn& column = table.columns[i];
        const Area slot =
            column.flush == Flush::kRight ? line : line.CutLeft(widths[i] * size, kPadding * size);
        all = all | label(column, column.texts[section * table.rows + row], 1, slot);
      }
    }
    sections.push_back(all);
  }
  frame.Finish(Groups(sections), across);
}

}  // namespace

void ComposeProgramme(Page& page) {
  Random& random = page.random();
  Table table;
  bool rooms = false;
  do {
    const int days = random.Between(1, 2);
    table = DrawTable(random, days, days == 1 ? 9 : 6);
    if (days == 2) table.headings = std::span(kDays).subspan(random.Below(2));
    rooms = random.Chance(0.6);
  } while (!AllotBody(page, table.Elements(rooms ? 3 : 2)));

  const Palette& palette = page.palette();
  table.columns = {{"Date", Face::kStrong, Flush::kLeft, palette.accent},
                   {"Detailed items", Face::kStrong, Flush::kLeft, palette.ink},
                   {"Location", Face::kText, Flush::kRight, palette.ink}};
  const int start = 60 * random.Between(9, 11);
  const int step = random.Pick(std::array{45, 60, 75});
  const std::string_view place = random.Pick(kPlaces);
  const int count = table.sections * table.rows;
  for (int i = 0; i < count; ++i) {
    // The second day starts half an hour later, so that no time occurs twice.
    const int minutes = start + i % table.rows * step + i / table.rows * 30;
    table.columns[0].texts.push_back(fmt::format("{:02}:{:02}", minutes / 60, minutes % 60));
    table.columns[1].texts.emplace_back(kSessions[i * (kSessions.size() - 1) / (count - 1)]);
    table.columns[2].texts.push_back(fmt::format("{} {}", place, i + 1));
  }
  if (!rooms) table.columns.pop_back();
  ComposeTable(page, table);
}

void ComposePrices(Page& page) {
  Table table;
  do {
    // Three sections make one column, which only a tall page has room for.
    const int sections = page.random().Pick(std::array{1, 2, 2, page.portrait() ? 3 : 2, 4});
    table = DrawTable(page.random(), sections, std::min(6, 12 / sections));
    table.headings = std::span(kTiers).subspan(sections < 4 ? 1 : 0);
  } while (!AllotBody(page, table.Elements(2)));

  table.columns = {{"Detailed items", Face::kText, Flush::kLeft, page.palette().ink},
                   {"Detailed items", Face::kStrong, Flush::kRight, page.palette().ink}};
  for (int i = 0; i < table.sections * table.rows; ++i) {
    table.columns[0].texts.emplace_back(GoodsOf(page.topic(), i));
    table.columns[1].texts.push_back(PriceOf(page.topic(), i));
  }
  ComposeTable(page, table);
}

}  // namespace layoutenv::generator
