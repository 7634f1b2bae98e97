// Posters that carry one message.
#include <algorithm>
#include <array>

#include "dataset/generator/families.h"
#include "dataset/generator/page.h"

namespace layoutenv::generator {
namespace {

using enum Part;

// Plans a poster's parts. The title is never alone in its stack.
void PlanPoster(Page& page, Part company) {
  page.Require(company);
  page.Choose({{kSubtitle, 12},
               {kBody, 12},
               {kAction, 10},
               {kActionUnderlay, 60},
               {kDate, 5},
               {kWebsite, 7},
               {kName, 5},
               {kLogo, 3},
               {kLocation, 3},
               {kPhone, 2},
               {kSocial, 2}});
}

void PlanPoster(Page& page) { PlanPoster(page, page.random().Pick(std::array{kSubtitle, kBody})); }

// The canvas with room for a subject to be cropped a little by the edges, or kept off them.
Area Bleed(Page& page) {
  const bool cropped = page.random().Chance(0.55);
  return page.canvas().Inset(cropped ? -0.07 * page.unit() : page.margin() / 2);
}

// Bleed, but for the strips that a header and a footer took from the content.
Area BleedBeside(Page& page, const Area& rest) {
  Area area = Bleed(page);
  if (rest.y > page.content().y) area.CutTop(rest.y - page.gap() - area.y);
  if (rest.bottom() < page.content().bottom() - 1) {
    area.CutBottom(area.bottom() - rest.bottom() - page.gap());
  }
  return area;
}

Area Framed(Page& page, Area area) {
  page.PinHeader(area);
  page.PinFooter(area);
  return area;
}

// A message in the middle of an area, with the area's own header and footer.
void FillWithMessage(Page& page, const Area& whole) {
  const Area area = Framed(page, whole);
  page.Place(page.Message(area.w * (page.portrait() ? 0.9 : 1), area.h), area, Along(page.flush()),
             kMiddle);
}

Group OfferSeal(Page& page) {
  const int percent = 5 * page.random().Between(3, 12);
  const Face face = page.figures();
  const double side = page.unit() * page.random().Uniform(0.19, 0.24);
  const Group text =
      page.AddText("Others", MeasureLines(fmt::format("{}%\nOFF", percent), face), side,
                   {face, Flush::kCentre, Shape::kSeal, page.palette().ground});
  const Shape shape = page.random().Chance(0.6) ? Shape::kSeal : Shape::kPill;
  return page.AddUnderlay(page.Shrink(text, 0.56 * side, 0.52 * side), side, side,
                          {.shape = shape, .fill = page.palette().accent});
}

}  // namespace

void ComposeCentred(Page& page) {
  const bool crowded = page.spare() >= 6 && !page.portrait();
  PlanPoster(page);
  page.SetFlush(Flush::kCentre);
  Area area = Framed(page, page.content());
  const double width = area.w * page.random().Uniform(0.7, 0.95);
  const double arrangement = page.random().Uniform();
  if (arrangement < 0.45) {
    page.PinBottom(page.Message(width, 0.58 * area.h), area);
  } else if (arrangement < 0.65 || crowded) {
    page.PinTop(page.Message(width, 0.58 * area.h), area);
  } else {
    const double height = area.h;
    page.PinTop(page.Stack({page.Title(width, 0.22 * height), page.Subtitle(width)}), area);
    const Group rest = page.Stack({page.Date(), page.Body(width), page.Action()});
    page.PinBottom(page.Shrink(rest, width, 0.5 * area.h), area);
  }
  page.CentreSubject(area);
}

void ComposeColumn(Page& page) {
  PlanPoster(page);
  const bool left = page.random().Chance(0.55);
  page.SetFlush(left ? Flush::kLeft : Flush::kRight);
  const Area area = Framed(page, page.content());
  const double share = page.random().Uniform(0.44, 0.54) + (page.portrait() ? 0.22 : 0);
  const double end = page.random().Chance(0.5) ? kStart : kEnd;
  const bool beside = page.landscape() || (!page.portrait() && page.random().Chance(0.4));
  const Group message = page.Message(share * area.w, area.h * (page.portrait() ? 0.62 : 0.92));
  page.Place(message, area, Along(page.flush()), beside ? kMiddle : end);

  Area free = Bleed(page);
  const double taken = page.canvas().w * (page.portrait() ? 0.2 : 0.3);
  left ? free.CutLeft(taken) : free.CutRight(taken);
  page.NestleSubject(area, free);
}

void ComposeSplit(Page& page) {
  const bool crowded = page.spare() >= 6;
  PlanPoster(page);
  page.SetFlush(page.random().Chance(0.3) ? Flush::kCentre : Flush::kLeft);
  const bool field_first = page.random().Chance(page.portrait() ? 0.75 : 0.6);
  const double share = page.random().Uniform(0.4, 0.48) - (crowded ? 0.07 : 0);
  Area text = page.canvas();
  Area field;
  if (page.portrait()) {
    field = field_first ? text.CutTop(share * text.h) : text.CutBottom(share * text.h);
    page.SetField(field_first ? Field::kTop : Field::kBottom, field_first ? text.y : field.y);
  } else {
    field = field_first ? text.CutLeft(share * text.w) : text.CutRight(share * text.w);
    page.SetField(field_first ? Field::kLeft : Field::kRight, field_first ? text.x : field.x);
  }
  FillWithMessage(page, text.Inset(page.margin()));

  // The subject reaches over the edge of its field, towards the text.
  const double reach = 0.6 * page.margin() * (field_first ? 1 : -1);
  (page.portrait() ? field.y : field.x) += reach;
  page.CentreSubject(field.Inset(page.gap()));
}

void ComposeBanner(Page& page) {
  PlanPoster(page, page.random().Chance(0.5) ? kAction : kBody);
  Area area = Framed(page, page.content());
  const double side = area.w * page.random().Uniform(0.29, 0.33);
  const Area left = area.CutLeft(side);
  const Area right = area.CutRight(0.85 * side);

  const Group lead = page.Stack({page.Title(side, 0.62 * area.h), page.Subtitle(side)});
  page.Place(page.Shrink(lead, side, area.h), left, kStart, kMiddle);
  page.SetFlush(Flush::kRight);
  const Group rest = page.Stack({page.Date(), page.Body(right.w), page.Action()});
  page.Place(page.Shrink(rest, right.w, area.h), right, kEnd, kMiddle);
  // Both sides end on one line.
  const double foot = std::max(page.Bounds(lead).bottom(), page.Bounds(rest).bottom());
  page.Place(lead, {left.x, 0, left.w, foot}, kStart, kEnd);
  page.Place(rest, {right.x, 0, right.w, foot}, kEnd, kEnd);

  const double from = page.Bounds(lead).right() + page.gap();
  page.CentreSubject({from, area.y, page.Bounds(rest).x - page.gap() - from, area.h});
}

void ComposeEvent(Page& page) {
  page.Require(kDate);
  page.Require(kLocation);
  page.Choose({{kSubtitle, 8},
               {kAction, 8},
               {kActionUnderlay, 60},
               {kWebsite, 6},
               {kName, 5},
               {kLogo, 3},
               {kSocial, 2},
               {kPhone, 2}});
  Area area = page.content();
  page.PinBrand(area);
  const double width = area.w * page.random().Uniform(0.62, 0.9);
  const double height = area.h * page.random().Uniform(0.2, 0.28);
  page.PinTop(page.Stack({page.Title(width, height), page.Subtitle(width)}), area);

  page.Place(page.LargeDate(), area, kStart, kEnd);
  page.SetFlush(Flush::kRight);
  const Group details = page.Column(
      {page.Action(), page.Contact(kLocation), page.Contact(kPhone), page.Contact(kWebsite)},
      0.6 * page.gap(), kEnd);
  page.Place(details, area, kEnd, kEnd);
  page.NestleSubject(area, page.canvas().Inset(page.margin() / 2));
}

void ComposePanel(Page& page) {
  const bool crowded = page.spare() >= 6;
  page.Reserve(1);
  PlanPoster(page);
  page.SetField(Field::kAll, 0);
  page.SetFlush(page.random().Chance(0.5) ? Flush::kCentre : Flush::kLeft);
  const double padding = page.unit() * page.random().Uniform(0.04, 0.055);
  const bool first = page.random().Chance(page.landscape() ? 0.5 : 0.25);
  const Area area = page.content();
  // A crowded panel needs the height of a square canvas.
  const bool beside = page.landscape() || (crowded && !page.portrait());
  const double width = area.w * (beside ? 0.54 : 1) - 2 * padding;
  const double tallest = area.h * (beside ? 1 : 0.68) - 2 * padding;

  // The panel's content is set in a frame as tall as it may be, which then closes up.
  Area frame = {0, 0, width, tallest};
  const Group header = page.PinHeader(frame);
  const Group footer = page.PinFooter(frame);
  const Group message = page.Message(width * (beside ? 1 : 0.85), frame.h);
  const Group all = page.Column({header, message, footer}, 1.5 * page.gap(), Along(page.flush()));
  const double hugged = beside ? page.Bounds(all).w : width;
  const Shape shape = page.corners() == Shape::kSquare ? Shape::kSquare : Shape::kRounded;
  const Group panel = page.AddUnderlay(all, hugged + 2 * padding, page.Bounds(all).h + 2 * padding,
                                       {.shape = shape, .fill = page.palette().ground});
  const double end = first ? kStart : kEnd;
  if (beside) {
    page.Place(panel, area, end, kMiddle);
  } else {
    page.Place(panel, area, Along(page.flush()), end);
  }
  page.Place(all, page.Bounds(panel).Inset(padding), Along(page.flush()), kMiddle);
  page.NestleSubject(area, page.canvas().Inset(page.margin() / 3));
}

void ComposeSale(Page& page) {
  page.Reserve(2);
  page.Choose({{kAction, 12},
               {kActionUnderlay, 60},
               {kSubtitle, 8},
               {kBody, 5},
               {kWebsite, 6},
               {kName, 4},
               {kLogo, 3},
               {kSocial, 2},
               {kPhone, 2}});
  const bool left = page.random().Chance(0.65);
  page.SetFlush(left ? Flush::kLeft : Flush::kRight);
  Area area = Framed(page, page.content());

  const Area bleed = BleedBeside(page, area);

  const Group seal = OfferSeal(page);
  const bool high = page.random().Chance(0.6);
  page.Place(seal, area, left ? kEnd : kStart, high ? kStart : kEnd);
  const double beside_seal = area.w - page.Bounds(seal).w - 1.5 * page.gap();
  const double width = high ? beside_seal : 0.85 * area.w;
  const double height = std::min(0.3 * area.h, 0.28 * page.unit());
  const Group heading = page.Stack({page.Title(width, height), page.Subtitle(width)});
  page.PinTop(page.Shrink(heading, width, area.h - page.Bounds(seal).h - 1.5 * page.gap()), area);
  const Group closing = page.Stack({page.Body(0.42 * area.w), page.Action()});
  page.PinBottom(page.Shrink(closing, beside_seal, area.h), area);
  page.NestleSubject(area, bleed);
}

void ComposeLanding(Page& page) {
  constexpr auto kLinks =
      std::to_array<std::string_view>({"Home", "What we do", "Our prices", "Contact us"});
  const int links = page.spare() >= 8 && page.random().Chance(0.5) ? 4 : 3;
  page.Reserve(links);
  page.Require(page.random().Chance(0.7) ? kName : kLogo);
  page.Require(page.random().Chance(0.7) ? kBody : kAction);
  page.Choose(
      {{kBody, 10}, {kAction, 12}, {kActionUnderlay, 60}, {kSubtitle, 4}, {kLogo, 3}, {kName, 3}});
  std::array<Group, kLinks.size()> menu;
  for (auto i = kLinks.size() - links; i < kLinks.size(); ++i) {
    menu[i] = page.Label("Menu Items", kLinks[i], Face::kStrong, 0.024, page.palette().ink);
  }
  Area area = page.content();
  std::array bar = {page.Brand(), page.Row(menu, 2 * page.gap())};
  if (page.random().Chance(0.45)) std::swap(bar[0], bar[1]);
  page.PinTop(page.Spread(bar, area.w), area);
  Area free = BleedBeside(page, area);
  const bool left = page.random().Chance(0.65);
  const double width = area.w * page.random().Uniform(0.42, 0.5);
  const Area column = left ? Area(area).CutLeft(width) : Area(area).CutRight(width);
  page.Place(page.Message(width, 0.9 * area.h), column, kStart, kMiddle);
  left ? free.CutLeft(width) : free.CutRight(width);
  page.NestleSubject(area, free);
}

}  // namespace layoutenv::generator
