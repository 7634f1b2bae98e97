// A page's plan, its frame and its subject. parts.cc has the wording and type of each part.
#include "dataset/generator/page.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace layoutenv::generator {

Page::Page(Random& random, Split split, Paper paper, int count, double clearance)
    : random_(random),
      paper_(paper),
      count_(count),
      clearance_(clearance),
      spare_(count - 1),
      topic_(PickTopic(random)),
      headline_(PickHeadline(random, topic_, split)),
      recipe_{.motif = topic_.motif,
              .pattern = static_cast<Pattern>(random.Below(kPatternCount)),
              .palette = static_cast<int>(random.Below(kPalettes.size())),
              .variant = random.Between(0, 999)},
      unit_(std::sqrt(paper.width * paper.height)),
      margin_(std::min(paper.width, paper.height) * random.Uniform(0.06, 0.095)),
      gap_(unit_ * random.Uniform(0.02, 0.032)),
      small_(random.Uniform(0.023, 0.027)),
      display_(random.Pick(std::array{Face::kGrotesque, Face::kGeometric, Face::kCondensed,
                                      Face::kCondensed, Face::kSerif, Face::kScript})),
      corners_(random.Pick(std::array{Shape::kSquare, Shape::kRounded, Shape::kPill})),
      accent_title_(random.Chance(0.4)),
      brand_on_top_(random.Chance(0.55)),
      contacts_on_top_(random.Chance(brand_on_top_ ? 0.15 : 0.3)) {}

void Page::Require(Part part) {
  parts_.set(static_cast<std::size_t>(part));
  --spare_;
}

void Page::Choose(std::initializer_list<WeightedPart> candidates) {
  const auto weight = [this](const WeightedPart& candidate) {
    const bool possible = candidate.part != Part::kActionUnderlay || Has(Part::kAction);
    return possible && !Has(candidate.part) ? candidate.weight : 0;
  };
  while (spare_ > 0) Require(PickByWeight(random_, candidates, weight).part);
}

Group Page::Message(double width, double height) {
  Group subtitle = Subtitle(width);
  Group date = Date();
  Group action = Action();
  // One short line may lead into the title.
  const double lead = random_.Uniform();
  Group kicker;
  if (lead < 0.6) {
    if (date) {
      std::swap(kicker, date);
    } else if (action && !Has(Part::kActionUnderlay)) {
      std::swap(kicker, action);
    } else if (lead < 0.25) {
      std::swap(kicker, subtitle);
    }
  }
  const Group rest = Stack({subtitle, Body(width), date, action});
  // A long message takes room from the title before all of it shrinks.
  const double tallest = unit_ * random_.Uniform(0.2, 0.32);
  const double room = height - Bounds(kicker).h - Bounds(rest).h - 2 * gap_;
  const Group title = Title(width, std::clamp(room, 0.15 * unit_, tallest));
  return Shrink(Stack({kicker, title, rest}), width, height);
}

Group Page::PinTop(Group group, Area& area) {
  if (group) Place(group, area.CutTop(Bounds(group).h, 1.5 * gap_), Along(flush_), kStart);
  return group;
}

Group Page::PinBottom(Group group, Area& area) {
  if (group) Place(group, area.CutBottom(Bounds(group).h, 1.5 * gap_), Along(flush_), kStart);
  return group;
}

Group Page::Strip(bool top, double width) {
  const auto contact = [&](Part part, bool on_top) {
    return on_top == top ? Contact(part) : Group{};
  };
  // So that one end does not get everything, the address or the handle goes to the other.
  const bool crowded = Has(Part::kLocation) && Has(Part::kPhone) && Has(Part::kWebsite);
  const bool together = brand_on_top_ == contacts_on_top_;
  const std::array all = {brand_on_top_ == top ? Brand() : Group{},
                          contact(Part::kLocation, contacts_on_top_ != together),
                          contact(Part::kPhone, contacts_on_top_),
                          contact(Part::kWebsite, contacts_on_top_),
                          contact(Part::kSocial, contacts_on_top_ != crowded)};
  // A row that is a little too long is set smaller; one in a narrow area becomes a column.
  const Group row = Row(all, 1.5 * gap_);
  if (Bounds(row).w > 1.15 * width) return Column(all, gap_ / 2, Along(flush_));
  Shrink(row, width, paper_.height);
  return Spread(all, width);
}

void Page::SetField(Field field, double edge) {
  recipe_.field = field;
  recipe_.edge = static_cast<int>(edge);
}

bool Page::FrameSubject(Area area) {
  const bool split = recipe_.field != Field::kNone && recipe_.field != Field::kAll;
  if (split || !random_.Chance(0.65)) return false;
  // The strips that were cut off left more room than the frame needs.
  const Area limits = content();
  const double closer = 1.5 * gap_ - 1.25 * Clearance();
  if (area.y > limits.y + 1) area.CutTop(-closer);
  if (area.bottom() < limits.bottom() - 1) area.CutBottom(-closer);

  if (const Group inside = Within(area)) {
    const Area taken = Bounds(inside).Inset(-1.8 * Clearance());
    const std::array<Area, 4> sides = {
        {{area.x, area.y, taken.x - area.x, area.h},
         {taken.right(), area.y, area.right() - taken.right(), area.h},
         {area.x, area.y, area.w, taken.y - area.y},
         {area.x, taken.bottom(), area.w, area.bottom() - taken.bottom()}}};
    area = std::ranges::max(sides, {}, [](const Area& side) { return std::min(side.w, side.h); });
  }
  const auto [shorter, longer] = std::minmax(area.w, area.h);
  if (shorter < 0.28 * unit_ || longer > 2.6 * shorter || Within(area.Inset(-Clearance())))
    return false;

  recipe_.x = static_cast<int>(std::lround(area.x + area.w / 2));
  recipe_.y = static_cast<int>(std::lround(area.y + area.h / 2));
  recipe_.half_width = static_cast<int>(std::lround(area.w / 2));
  recipe_.half_height = static_cast<int>(std::lround(area.h / 2));
  recipe_.corner = static_cast<int>(unit_ * 0.025 * static_cast<int>(corners_));
  return true;
}

void Page::SetDisc(double x, double y, double radius) {
  recipe_.x = static_cast<int>(x);
  recipe_.y = static_cast<int>(y);
  recipe_.corner = static_cast<int>(std::min(radius, Distance(recipe_.x, recipe_.y) - Clearance()));
  recipe_.half_width = recipe_.half_height = recipe_.corner;
}

void Page::CentreSubject(const Area& area) {
  if (FrameSubject(area)) return;
  SetDisc(area.x + area.w / 2, area.y + area.h / 2, std::min(area.w, area.h) / 2 + gap_);
}

void Page::ConfineSubject(const Area& area) {
  if (FrameSubject(area)) return;
  SetDisc(area.x + area.w / 2, area.y + area.h / 2, std::min(area.w, area.h) / 2);
  // Rays and waves end 16 radii from the disc, so around a small one their ends would show.
  const bool wide = recipe_.pattern == Pattern::kRays || recipe_.pattern == Pattern::kWaves;
  if (wide && 15 * recipe_.radius() < std::max(paper_.width, paper_.height))
    recipe_.pattern = Pattern::kHalo;
}

void Page::NestleSubject(const Area& area, const Area& reach) {
  if (FrameSubject(area)) return;
  const auto radius = [&](double x, double y) {
    return std::min({x - reach.x, reach.right() - x, y - reach.y, reach.bottom() - y,
                     Distance(x, y) - Clearance(), 0.46 * unit_});
  };
  // Among discs of nearly one size, the one nearest the canvas's middle is cropped least.
  const auto merit = [&](double x, double y) {
    return radius(x, y) - 0.04 * (std::abs(x - paper_.width / 2) + std::abs(y - paper_.height / 2));
  };
  double x = reach.x + reach.w / 2;
  double y = reach.y + reach.h / 2;
  double best = merit(x, y);
  // Grids of 5 × 5 points, each finer than the last and around its best point.
  for (const double step : {1 / 6.0, 1 / 18.0, 1 / 54.0}) {
    const double around_x = x;
    const double around_y = y;
    for (int row = -2; row <= 2; ++row) {
      for (int column = -2; column <= 2; ++column) {
        const double try_x = around_x + column * step * reach.w;
        const double try_y = around_y + row * step * reach.h;
        if (const double tried = merit(try_x, try_y); tried > best) {
          best = tried;
          x = try_x;
          y = try_y;
        }
      }
    }
  }
  SetDisc(x, y, radius(x, y));
}

Layout Page::Finish() && {
  Layout layout{.width = paper_.width, .height = paper_.height, .backdrop = WriteRecipe(recipe_)};
  const int count = count_;
  layout.elements = std::move(*this).Board::Finish(layout.width, layout.height);
  LE_CHECK(std::ssize(layout.elements) == count);
  return layout;
}

}  // namespace layoutenv::generator
