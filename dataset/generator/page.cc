// A page's plan, its frame and its subject. parts.cc has the wording and type of each part.
#include "dataset/generator/page.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace layoutenv::generator {

Page::Page(Random& random, Split split, Paper paper, int count)
    : random_(random),
      paper_(paper),
      count_(count),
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
      accent_title_(random.Chance(0.4)) {}

void Page::Require(Part part) {
  parts_.set(static_cast<std::size_t>(part));
  --spare_;
}

void Page::Choose(std::initializer_list<Wish> wishes) {
  const auto weight = [this](const Wish& wish) {
    const bool possible = wish.part != Part::kActionUnderlay || Has(Part::kAction);
    return possible && !Has(wish.part) ? wish.weight : 0;
  };
  while (spare_ > 0) Require(PickByWeight(random_, wishes, weight).part);
}

Group Page::Message(double width, double height) {
  const Group rest = Stack({Subtitle(width), Body(width), Date(), Action()});
  // A long message takes room from the title before all of it shrinks.
  const double tallest = unit_ * random_.Uniform(0.2, 0.32);
  const double room = std::clamp(height - Bounds(rest).h - gap_, 0.13 * unit_, tallest);
  return Shrink(Stack({Title(width, room), rest}), width, height);
}

Group Page::PinTop(Group group, Area& area) {
  if (group) Place(group, area.CutTop(Bounds(group).h, 1.5 * gap_), Along(flush_), kStart);
  return group;
}

Group Page::PinBottom(Group group, Area& area) {
  if (group) Place(group, area.CutBottom(Bounds(group).h, 1.5 * gap_), Along(flush_), kStart);
  return group;
}

Group Page::PinHeader(Area& area) {
  const Group brand = Brand();
  const Group social = Contact(Part::kSocial);
  const bool fits = Bounds(brand).w + Bounds(social).w + 2 * gap_ <= area.w;
  return PinTop(
      fits ? Spread({brand, social}, area.w) : Column({brand, social}, gap_ / 2, Along(flush_)),
      area);
}

Group Page::PinFooter(Area& area) {
  const std::array contacts = {Contact(Part::kLocation), Contact(Part::kPhone),
                               Contact(Part::kWebsite)};
  // A row that is a little too long is set smaller; one in a narrow area becomes a column.
  const Group row = Row(contacts, 1.5 * gap_);
  if (Bounds(row).w > 1.2 * area.w)
    return PinBottom(Column(contacts, gap_ / 2, Along(flush_)), area);
  Shrink(row, area.w, area.h);
  return PinBottom(Spread(contacts, area.w), area);
}

void Page::SetField(Field field, double edge) {
  recipe_.field = field;
  recipe_.edge = static_cast<int>(edge);
}

// More than the diagonal of a cell of the saliency map, so that a design covers none of it.
double Page::Clearance() const { return 0.016 * std::max(paper_.width, paper_.height); }

void Page::SetSubject(double x, double y, double radius) {
  recipe_.x = static_cast<int>(x);
  recipe_.y = static_cast<int>(y);
  recipe_.radius = static_cast<int>(std::min(radius, Distance(recipe_.x, recipe_.y) - Clearance()));
}

void Page::CentreSubject(const Area& area) {
  SetSubject(area.x + area.w / 2, area.y + area.h / 2, std::min(area.w, area.h) / 2);
}

void Page::NestleSubject(const Area& area) {
  const auto radius = [&](double x, double y) {
    return std::min({x - area.x, area.right() - x, y - area.y, area.bottom() - y,
                     Distance(x, y) - Clearance(), 0.46 * unit_});
  };
  // Among discs of nearly one size, the one nearest the canvas's middle is cropped least.
  const auto merit = [&](double x, double y) {
    return radius(x, y) - 0.04 * (std::abs(x - paper_.width / 2) + std::abs(y - paper_.height / 2));
  };
  double x = area.x + area.w / 2;
  double y = area.y + area.h / 2;
  double best = merit(x, y);
  // Grids of 5 × 5 points, each finer than the last and around its best point.
  for (const double step : {1 / 6.0, 1 / 18.0, 1 / 54.0}) {
    const double around_x = x;
    const double around_y = y;
    for (int row = -2; row <= 2; ++row) {
      for (int column = -2; column <= 2; ++column) {
        const double try_x = around_x + column * step * area.w;
        const double try_y = around_y + row * step * area.h;
        if (const double tried = merit(try_x, try_y); tried > best) {
          best = tried;
          x = try_x;
          y = try_y;
        }
      }
    }
  }
  SetSubject(x, y, radius(x, y));
}

Layout Page::Finish() && {
  Layout layout{.width = paper_.width, .height = paper_.height, .backdrop = WriteRecipe(recipe_)};
  const int count = count_;
  layout.elements = std::move(*this).Board::Finish(layout.width, layout.height);
  LE_CHECK(std::ssize(layout.elements) == count);
  return layout;
}

}  // namespace layoutenv::generator
