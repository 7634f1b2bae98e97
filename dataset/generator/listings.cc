// Posters that list goods and prices.
#include <algorithm>
#include <array>
#include <string>

#include "dataset/generator/families.h"
#include "dataset/generator/page.h"

namespace layoutenv::generator {
namespace {

constexpr std::string_view kItem = "Detailed items";

void PlanListing(Page& page) {
  page.Choose({{Part::kSubtitle, 8},
               {Part::kName, 5},
               {Part::kWebsite, 6},
               {Part::kLogo, 2},
               {Part::kPhone, 3},
               {Part::kLocation, 2}});
}

// Rows with the name and the price apart, each as wide as `width`.
Group PricedRows(Page& page, int rows, double width) {
  std::array<Group, 4> lines;
  const int first = page.random().Between(0, 6 - rows);
  for (int i = 0; i < rows; ++i) {
    const Topic& topic = page.topic();
    lines[i] = page.Spread(
        {page.Label(kItem, topic.goods[first + i], Face::kStrong, 0.036, page.palette().ink),
         page.Label(kItem, PriceOf(topic, first + i), Face::kStrong, 0.036, page.palette().accent)},
        width);
  }
  return page.Stack(lines);
}

Group PlainRows(Page& page, int rows) {
  std::array<Group, 6> lines;
  for (int i = 0; i < rows; ++i) {
    const auto text = fmt::format("{}  {}", page.topic().goods[i], PriceOf(page.topic(), i));
    lines[i] = page.Label(kItem, text, Face::kText, 0.034, page.palette().ink);
  }
  return page.Stack(lines);
}

// An underlay with one of the goods on it, and its price as a second element or a second line.
Group GoodsCard(Page& page, int index, bool priced, const Area& size, bool bold) {
  const Palette& palette = page.palette();
  const Colour ink = bold ? palette.ground : palette.ink;
  const std::string_view name = page.topic().goods[index];
  const std::string price = PriceOf(page.topic(), index);
  // One size for all cards, at which the longest of the goods fits.
  const double type = std::min(0.034, size.w / page.unit() / 9);
  const Group content =
      priced ? page.Column(
                   {page.Label(kItem, name, Face::kStrong, type, ink),
                    page.Label(kItem, price, Face::kGrotesque, 0.052, bold ? ink : palette.accent)},
                   0.012 * page.unit(), kMiddle)
             : page.Label(kItem, fmt::format("{}\n{}", name, price), Face::kStrong, type, ink);
  const Shape shape = page.corners() == Shape::kSquare ? Shape::kSquare : Shape::kRounded;
  return page.AddUnderlay(content, size.w, size.h,
                          {.shape = shape, .fill = bold ? palette.accent : palette.tint()});
}

}  // namespace

void ComposeMenu(Page& page) {
  const bool priced = page.spare() >= 6 && page.random().Chance(0.75);
  const int rows =
      priced ? page.random().Between(3, page.spare() / 2)
             : page.random().Between(std::max(3, page.spare() - 4), std::min(5, page.spare()));
  page.Reserve(priced ? 2 * rows : rows);
  PlanListing(page);
  page.SetFlush(page.portrait() && page.random().Chance(0.7) ? Flush::kCentre : Flush::kLeft);
  Area area = page.content();
  const Group header = page.PinHeader(area);
  const Group footer = page.PinFooter(area);

  const double width = area.w * (page.portrait() ? 0.66 : 0.46);
  const Group heading = page.Stack({page.Title(width, 0.19 * page.unit()), page.Subtitle(width)});
  const double measure = std::max(page.Bounds(heading).w, 0.42 * page.unit());
  const Group list = priced ? PricedRows(page, rows, measure) : PlainRows(page, rows);
  const Group menu =
      page.Shrink(page.Column({heading, list}, 1.5 * page.gap(), Along(page.flush())), area.w,
                  area.h * (page.portrait() ? 0.64 : 1));
  if (page.flush() == Flush::kCentre) {
    page.PinBottom(menu, area);
    page.CentreSubject(area);
  } else {
    // A header or footer keeps the menu on its own margin.
    const double across =
        page.portrait() || header || footer || page.random().Chance(0.5) ? kStart : kEnd;
    page.Place(menu, area, across, page.portrait() ? kEnd : kMiddle);
    page.NestleSubject(area, page.canvas().Inset(-0.03 * page.unit()));
  }
}

void ComposeCards(Page& page) {
  const int cards = page.random().Between(page.spare() >= 6 ? 3 : 2, page.spare() / 2);
  const bool priced = page.spare() >= 3 * cards;
  page.Reserve(cards * (priced ? 3 : 2));
  PlanListing(page);
  Area area = page.content();
  page.PinHeader(area);
  page.PinFooter(area);

  const int columns = cards == 4 && !page.landscape() ? 2 : cards;
  const Area size = {0, 0, (area.w - (columns - 1) * page.gap()) / columns,
                     page.unit() * (columns < cards ? 0.13 : 0.18)};
  const bool bold = page.random().Chance(0.5);
  const int first = page.random().Between(0, 6 - cards);
  page.SetFlush(Flush::kCentre);
  std::array<Group, 4> made;
  for (int i = 0; i < cards; ++i) made[i] = GoodsCard(page, first + i, priced, size, bold);
  const Groups all = made;
  page.PinBottom(page.Stack({page.Row(all.first(columns), page.gap()),
                             page.Row(all.subspan(columns), page.gap())}),
                 area);

  page.SetFlush(Flush::kLeft);
  const double width = area.w * (page.portrait() ? 0.7 : 0.5);
  const double height = std::min(0.24 * page.unit(), 0.6 * area.h);
  const Group heading = page.Stack({page.Title(width, height), page.Subtitle(width)});
  page.Place(page.Shrink(heading, width, area.h), area, kStart, page.portrait() ? kStart : kMiddle);
  page.NestleSubject(area, page.canvas().Inset(page.margin() / 2));
}

}  // namespace layoutenv::generator
