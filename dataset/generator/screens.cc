// App screens. A widget is one element, with its label as its text.
#include <algorithm>
#include <array>

#include "dataset/generator/families.h"
#include "dataset/generator/page.h"

namespace layoutenv::generator {
namespace {

constexpr double kLabelSize = 0.028;

Group AddWidget(Page& page, std::string_view type, std::string_view label, double width,
                double height, Colour ink, Colour fill) {
  const bool prominent = type == "Button" || type == "Toolbar";
  return page.AddBox(
      type, width, height,
      {prominent ? Face::kStrong : Face::kText, Flush::kLeft, page.corners(), ink, fill}, label,
      label.empty() ? 0 : kLabelSize * page.unit());
}

// A widget in the page's quiet colours.
Group AddPlain(Page& page, std::string_view type, std::string_view label, double width,
               double height) {
  return AddWidget(page, type, label, width, height, page.palette().ink, page.palette().tint());
}

Group AddButton(Page& page, std::string_view label, double width, double height) {
  return AddWidget(page, "Button", label, width, height, page.palette().ground,
                   page.palette().accent);
}

Group AddLink(Page& page, std::string_view text) {
  if (!page.Has(Part::kLink)) return {};
  return page.Label("Calls to Action", text, Face::kStrong, kLabelSize, page.palette().accent);
}

// Places the toolbar and the tabs, and returns the area between them, within the margins.
Area PinBars(Page& page) {
  const double height = page.unit() * page.random().Uniform(0.07, 0.085);
  Area area = page.content();
  if (page.Has(Part::kToolbar)) {
    const std::string_view name = page.random().Pick(page.topic().names);
    page.Place(AddPlain(page, "Toolbar", name, page.canvas().w, height), page.canvas(), kStart,
               kStart);
    area.CutTop(height + 1.5 * page.gap() - page.margin());
  }
  if (page.Has(Part::kTabs)) {
    page.Place(AddPlain(page, "Navigation Bar", "", area.w, height), area, kStart, kEnd);
    area.CutBottom(height, page.gap());
  }
  return area;
}

// The title and subtitle on the left of an area, and the subject on its right.
void FillHero(Page& page, const Area& area) {
  const double width = 0.5 * area.w;
  const double height = std::min(0.2 * page.unit(), 0.7 * area.h);
  const Group heading = page.Stack({page.Title(width, height), page.Subtitle(width)});
  page.Place(page.Shrink(heading, width, area.h), area, kStart, kMiddle);
  page.NestleSubject(area, area.Inset(-page.gap()));
}

Group StatisticCard(Page& page, int index, double width, double height) {
  constexpr auto kMeasures = std::to_array<std::string_view>({"orders", "visits", "reviews"});
  const auto text = fmt::format("{}\n{}", page.random().Between(120, 980), kMeasures[index]);
  const Group figure =
      page.AddText("Detailed items", MeasureLines(text, Face::kStrong), 0.034 * page.unit(),
                   {Face::kStrong, Flush::kCentre, Shape::kRounded, page.palette().ink});
  return page.AddUnderlay(figure, width, height, {.fill = page.palette().tint()});
}

}  // namespace

void ComposeWelcome(Page& page) {
  page.Reserve(1);
  page.Choose({{Part::kBody, 12},
               {Part::kPager, 5},
               {Part::kLink, 5},
               {Part::kName, 3},
               {Part::kSubtitle, 2}});
  page.SetFlush(Flush::kCentre);
  Area area = page.content();
  page.PinBrand(area);
  const Palette& palette = page.palette();
  const double unit = page.unit();
  page.PinBottom(
      page.Column({page.Title(0.85 * area.w, 0.2 * unit), page.Subtitle(area.w), page.Body(area.w),
                   page.Has(Part::kPager) ? AddWidget(page, "Pager Indicator", "", 0.11 * unit,
                                                      0.028 * unit, palette.accent, palette.tint())
                                          : Group{},
                   AddButton(page, "Get started", area.w, 0.085 * unit),
                   AddLink(page, "I already have an account")},
                  1.3 * page.gap(), kMiddle),
      area);
  page.CentreSubject(area);
}

void ComposeForm(Page& page) {
  constexpr auto kPrompts =
      std::to_array<std::string_view>({"Full name", "Phone number", "Postcode", "Password"});
  const int inputs =
      page.random().Between(std::max(1, page.spare() - 5), std::clamp(page.spare() - 2, 1, 4));
  page.Reserve(inputs + 1);
  page.Choose({{Part::kSubtitle, 5}, {Part::kToolbar, 5}, {Part::kLink, 5}, {Part::kCheckbox, 4}});
  page.SetFlush(page.random().Chance(0.5) ? Flush::kCentre : Flush::kLeft);
  Area area = PinBars(page);
  Area column = page.landscape() ? area.CutRight(0.42 * area.w) : area;

  const double height = page.unit() * page.random().Uniform(0.068, 0.08);
  std::array<Group, 4> fields;
  for (int i = 0; i < inputs; ++i) {
    const auto prompt = i == 0 ? "Email address" : kPrompts[i + 1 == inputs ? 3 : i - 1];
    fields[i] = AddPlain(page, "Text Input", prompt, column.w, height);
  }
  const Group form = page.Stack(
      {page.Title(0.9 * column.w, 0.14 * page.unit()), page.Subtitle(column.w), page.Stack(fields),
       page.Has(Part::kCheckbox)
           ? AddPlain(page, "Checkbox", "Send me news and offers", column.w, 0.04 * page.unit())
           : Group{},
       AddButton(page, inputs == 1 ? "Subscribe" : "Create account", column.w, height),
       AddLink(page, "Already a member? Sign in")});
  if (page.landscape()) {
    page.Place(page.Shrink(form, column.w, column.h), column, kMiddle, kMiddle);
    area.w = page.Bounds(form).x - area.x - 2 * page.gap();
  } else {
    page.PinBottom(page.Shrink(form, area.w, 0.76 * area.h), area);
  }
  page.CentreSubject(area);
}

void ComposeList(Page& page) {
  const int rows = page.random().Between(std::max(3, page.spare() - 3), std::min(6, page.spare()));
  page.Reserve(rows);
  page.Choose({{Part::kToolbar, 5}, {Part::kTabs, 5}, {Part::kSubtitle, 4}});
  Area area = PinBars(page);
  const double share = page.random().Uniform(0.58, 0.68);
  const double height = std::min(share * area.h / rows - page.gap(), 0.17 * page.unit());
  std::array<Group, 6> items;
  for (int i = 0; i < rows; ++i) {
    const auto label =
        fmt::format("{}{}{}", page.topic().goods[i], height < 0.09 * page.unit() ? ", " : "\n",
                    PriceOf(page.topic(), i));
    items[i] = AddPlain(page, "List Item", label, area.w, height);
  }
  page.PinBottom(page.Stack(items), area);
  FillHero(page, area);
}

void ComposeDashboard(Page& page) {
  const int cards = page.spare() >= 7 ? 3 : 2;
  page.Reserve(2 * cards + 1);
  page.Choose({{Part::kToolbar, 6}, {Part::kSubtitle, 4}});
  Area area = PinBars(page);
  const double gap = page.gap();
  const auto chart = [&](double width, double height) {
    return AddWidget(page, "Chart", "", width, height, page.palette().accent,
                     page.palette().tint());
  };
  const double share = page.random().Uniform(0.26, 0.34);
  const double height = page.unit() * page.random().Uniform(0.135, 0.17);
  // The chart stands beside the cards on a wide canvas, and otherwise below them.
  const Group beside = page.landscape() ? chart(share * area.w, height) : Group{};
  const Group below = page.landscape() ? Group{} : chart(area.w, 0.9 * share * area.h);
  const double width = (area.w - (beside ? share * area.w + gap : 0) - (cards - 1) * gap) / cards;
  std::array<Group, 4> row = {{{}, {}, {}, beside}};
  for (int i = 0; i < cards; ++i) row[i] = StatisticCard(page, i, width, height);
  page.PinBottom(page.Stack({page.Row(row, gap), below}), area);
  FillHero(page, area);
}

}  // namespace layoutenv::generator
