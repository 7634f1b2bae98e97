// Dense designs whose body is a grid of cards: research posters and slides.
#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "dataset/generator/dense_wording.h"
#include "dataset/generator/families.h"
#include "dataset/generator/frame.h"

namespace layoutenv::generator {
namespace {

// Sets the text of cards that are `width` wide. `size` is that of their body text, in pixels.
struct CardType {
  Page& page;
  double size;
  double width;

  double padding() const { return std::max(1.1 * size, 0.016 * page.unit()); }
  double gap() const { return std::max(0.55 * size, 0.009 * page.canvas().h); }
  double measure() const { return width - 2 * padding(); }

  Group Text(std::string_view type, std::string_view text, Face face, double scale,
             Colour ink) const {
    return page.Paragraph(type, text, face, scale * size / page.unit(), ink, measure());
  }
  Group Heading(std::string_view text, Colour ink) const {
    return Text("Subtitle", text, Face::kGrotesque, 1.3, ink);
  }
  Group Body(std::string_view type, std::string_view text, double scale = 1) const {
    return Text(type, text, Face::kText, scale, page.palette().ink);
  }
  Group Stack(Groups groups) const { return page.Column(groups, gap(), Along(page.flush())); }

  double Tallest(Groups contents) const {
    double tallest = 0;
    for (const Group content : contents) tallest = std::max(tallest, page.Bounds(content).h);
    return tallest;
  }
  // Puts the content on a card, `top` below its upper edge.
  Group Card(Frame& frame, Group content, double height, double top) const {
    page.Place(content, {padding(), top, measure(), 0}, Along(page.flush()), kStart);
    return content | frame.Panel({0, 0, width, height});
  }
};

Group StepContent(const CardType& type, int index, int steps, bool numeral) {
  const Palette& palette = type.page.palette();
  const Passage& step = PassageAt(kSteps, index, steps);
  // Every step takes two lines, even on a wide card.
  const double measure = std::min(type.measure(), 13 * type.size);
  const std::string number = fmt::format("{}", index + 1);
  return type.Stack(
      {numeral ? type.Text("Others", "0" + number, Face::kGrotesque, 1.7, palette.accent) : Group{},
       numeral ? type.Heading(step.heading, palette.ink)
               : type.Heading(fmt::format("{}. {}", number, step.heading), palette.accent),
       type.page.Paragraph("Bodytext", step.text, Face::kText, type.size / type.page.unit(),
                           palette.ink, measure)});
}

Group PlanContent(const CardType& type, int index, int benefits, bool button) {
  Page& page = type.page;
  const Palette& palette = page.palette();
  const std::string price = fmt::format("${} a year", 5 * page.topic().price * (index + 1));
  Group all = type.Stack({type.Heading(kPlans[index], palette.ink),
                          type.Text("Others", price, Face::kGrotesque, 1.5, palette.accent)});
  for (const Benefit& benefit : std::span(kBenefits).first(benefits)) {
    const auto text = fmt::format("{}{}", benefit.least * (index + 1), benefit.text);
    all = type.Stack({all, type.Body("Detailed items", text)});
  }
  if (!button) return all;
  const Look look = {Face::kStrong, Flush::kCentre, page.corners(), palette.ground, palette.accent};
  const Group action = page.AddBox("Button", type.measure(), 2.3 * type.size, look,
                                   fmt::format("Choose {}", kPlans[index]), type.size);
  return page.Column({all, action}, type.padding(), Along(page.flush()));
}

}  // namespace

void ComposeResearch(Page& page) {
  Random& random = page.random();
  int columns = 0;
  int rows = 0;            // One card in each column has a chart.
  bool explained = false;  // Whether that card has a paragraph too.
  do {
    columns = random.Between(2, 3);
    rows = random.Between(1, 6 / columns);
    explained = random.Chance(0.5);
  } while ((columns == 3 && rows == 1 && page.portrait()) ||
           !AllotBody(page, 1 + columns * (3 * rows + 1 + explained)));

  const bool beside = page.landscape() && columns == 2 && rows > 1;
  Frame frame(page, beside);
  const Area column = frame.Cell(columns, 1);
  // About how high a column is, in ems. Paragraphs take fewer lines on a wide page.
  const double ems = (9.5 * rows + (explained ? 11 : 6)) * (page.landscape() ? 0.88 : 1);
  const CardType type = {
      page, std::clamp(std::min(column.w / 15, column.h / ems), 18.5, 0.023 * page.unit()),
      column.w};
  const int first_chart = random.Between(0, rows - 1);
  const int stagger = random.Between(0, 1);

  std::vector<Group> plain;
  std::vector<Group> charted;
  std::vector<Group> captions;
  const auto chart_row = [&](int index) { return (first_chart + stagger * index) % rows; };
  for (int i = 0; i < columns * rows; ++i) {
    const Passage& section = PassageAt(kFindings, i, columns * rows);
    const bool chart = i % rows == chart_row(i / rows);
    (chart ? charted : plain)
        .push_back(type.Stack(
            {type.Heading(fmt::format("{}. {}", i + 1, section.heading), page.palette().accent),
             !chart || explained ? type.Body("Bodytext", section.text) : Group{}}));
    if (chart) captions.push_back(type.Body("Others", kCaptions[i / rows], 0.93));
  }

  // The charts take the height that the text leaves.
  const double padding = type.padding();
  const double low = type.Tallest(Groups(plain)) + 2 * padding;
  const double above = padding + type.Tallest(Groups(charted)) + type.gap();
  const double around = above + type.gap() + type.Tallest(Groups(captions)) + padding;
  const double left = column.h - (rows - 1) * (low + page.gap()) - around;
  const double height = beside ? left : std::min(left, page.unit() * random.Uniform(0.22, 0.3));
  const Look look = {
      .shape = Shape::kSquare, .ink = page.palette().accent, .fill = page.palette().ground};
  std::vector<Group> cells(columns);
  auto next = plain.begin();
  for (int i = 0; i < columns; ++i) {
    const Group figure =
        type.Stack({page.AddBox("Chart", type.measure(), height, look), captions[i]});
    page.Place(figure, {padding, above, 0, 0}, kStart, kStart);
    for (int row = 0; row < rows; ++row) {
      const Group card = row == chart_row(i)
                             ? figure | type.Card(frame, charted[i], around + height, padding)
                             : type.Card(frame, *next++, low, padding);
      cells[i] = page.Stack({cells[i], card});
    }
  }
  frame.Finish(Groups(cells), columns,
               fmt::format("A study of {} visitors", random.Between(240, 960)));
}

void ComposeSlide(Page& page) {
  Random& random = page.random();
  int cards = 0;
  int benefits = 0;    // A comparison of plans lists some; steps have none.
  bool extra = false;  // A button under each plan, or a large numeral over each step.
  do {
    benefits = random.Chance(0.3) ? random.Between(2, 5) : 0;
    cards = benefits > 0 ? 3 : random.Pick(std::array{3, 4, 6});
    extra = random.Chance(0.6);
  } while (!AllotBody(page, cards * (3 + benefits + extra)));

  int columns = cards == 4 && random.Chance(0.5) ? 2 : cards;
  if (cards == 6) columns = random.Between(extra ? 3 : 2, 3);
  const bool beside = columns == 2;
  Frame frame(page, beside);
  const Area cell = frame.Cell(columns, cards / columns);
  // About how high a card is, in ems.
  const double ems = benefits > 0 ? 6.5 + 2 * benefits + 3.5 * extra : 8.5 + 2.5 * extra;
  const CardType type = {page, std::min({cell.w / 13, cell.h / ems, 0.026 * page.unit()}), cell.w};
  page.SetFlush(random.Chance(benefits > 0 ? 0.7 : 0.3) ? Flush::kCentre : Flush::kLeft);
  std::vector<Group> cells(cards);
  for (int i = 0; i < cards; ++i) {
    cells[i] =
        benefits > 0 ? PlanContent(type, i, benefits, extra) : StepContent(type, i, cards, extra);
  }
  const double tallest = type.Tallest(Groups(cells));
  const double height = beside ? cell.h : std::min(cell.h, tallest + 4 * type.padding());
  for (Group& content : cells) content = type.Card(frame, content, height, (height - tallest) / 2);
  frame.Finish(Groups(cells), columns);
}

}  // namespace layoutenv::generator
