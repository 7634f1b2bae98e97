#include "engine/rules/standard_v2/general_rules.h"

#include <algorithm>

#include "engine/rules/standard_v2/constraints.h"

namespace layoutenv::standard_v2 {
namespace {

// Boxes collide if they share this much of the smaller one, and overlap more deeply than a text's
// frame or a traced box may. Texts also collide if they share half.
constexpr double kCollidingShare = 0.12;
constexpr double kFrameDepth = 0.02;
// The room above and below a line of text is this share of its font, up to a limit.
constexpr double kLeading = 0.45;
constexpr double kMostLeading = 0.025;
// A frame may overhang the canvas by this much, and by more as long as its letters do not.
constexpr double kFrameOverhang = 0.015;
// A symbol with this share of another's area is a badge on it.
constexpr double kBadgeShare = 0.25;
// Small text on letters this many times its height is a caption on an ornament.
constexpr double kOrnamentRatio = 3;
// Letters of this height are an ornament, which may bleed.
constexpr double kOrnamentFont = 0.14;
// A headline has letters of at least this height, or else a box of at most this area.
constexpr double kHeadlineFont = 0.04;
constexpr double kHeadlineArea = 0.15;

double ShareOfSmaller(const Extent& a, const Extent& b) {
  return SharedArea(a, b) / std::min(Area(a), Area(b));
}

}  // namespace

bool GeneralRules::Collide(int a, const Extent& place, int b) const {
  if (Depth(place, layout_.extent(b)) <= kSlight || !apart_[a][b]) return false;
  if (strict_[a] && strict_[b]) return true;
  const Element& first = layout_.element(a);
  const Element& second = layout_.element(b);
  const auto is_lettered = [&](int id) {
    return layout_.kind(id) == ElementKind::kText ||
           (layout_.kind(id) == ElementKind::kPlate && !layout_.element(id).text.empty());
  };
  const bool are_texts = is_lettered(a) && is_lettered(b);
  if (layout_.group(a)[b] || int{first.locked} + int{second.locked} > int{are_texts}) return false;
  if (layout_.AreCopies(a, b)) return !layout_.IsShadow(a, b);
  const auto [least, most] = std::minmax({layout_.kind(a), layout_.kind(b)});
  if (least >= ElementKind::kPlate)
    return most <= ElementKind::kContainer && PlatesCollide(a, place, b);
  // Some exports give a button its label's words too.
  if (most >= ElementKind::kPlate && (!are_texts || first.text == second.text)) return false;

  const auto seen = [&](int id, const Extent& extent) {
    return layout_.kind(id) == ElementKind::kText ? layout_.InkAt(id, extent) : extent;
  };
  const Extent own = seen(a, place);
  const Extent other = seen(b, layout_.extent(b));
  const double share = ShareOfSmaller(own, other);
  const auto [small, large] = std::minmax(first.font_size, second.font_size);
  if (Depth(own, other) <= std::min(kLeading * large, kMostLeading)) return false;
  const bool is_deep = share > kCollidingShare && Depth(own, other) > kFrameDepth;
  if (!are_texts) {
    if (most == least &&
        std::min(Area(own), Area(other)) < kBadgeShare * std::max(Area(own), Area(other)))
      return false;
    // An icon may lie in a frame whose letters are not known.
    return is_deep && (share < kNestedShare || layout_.HaveSameType(a, b) || !first.text.empty() ||
                       !second.text.empty());
  }
  const auto [lower, taller] = std::minmax({own[1].size(), other[1].size()});
  const bool is_on_ornament = (small > 0 && large > kOrnamentRatio * small) ||
                              (taller > kOrnamentRatio * lower && share > kNestedShare &&
                               (first.text.empty() || second.text.empty() || small == 0));
  return !is_on_ornament && (is_deep || share > 0.5);
}

// A button may float over a card's edge, but things of one type or breadth belong side by side.
bool GeneralRules::PlatesCollide(int a, const Extent& place, int b) const {
  const Extent& other = layout_.extent(b);
  const auto has_same_size = [&](int axis) {
    return std::abs(place[axis].size() - other[axis].size()) <= layout_.precision();
  };
  const bool is_exact_row = !layout_.is_rough() && (has_same_size(0) || has_same_size(1));
  if (!is_exact_row && !layout_.HaveSameType(a, b)) return false;
  const double share = ShareOfSmaller(place, other);
  if (share > kNestedShare) return layout_.AreTwins(a, b);
  return share > kCollidingShare &&
         Depth(place, other) > (layout_.is_rough() ? kFrameDepth : kRoom);
}

bool GeneralRules::SticksOut(int id, const Extent& place, int axis, int side) const {
  const Element& element = layout_.element(id);
  const Span& span = place[axis];
  const double overhang = Overhang(span, {0, 1}, side);
  if (overhang <= kSlight || element.locked) return false;
  if (overhang > 0.95 * span.size()) return true;
  const bool is_banner = span.low < -kSlight && span.high > 1 + kSlight && element.text.empty();
  if (layout_.kind(id) > ElementKind::kPlate || is_banner || element.font_size >= kOrnamentFont)
    return false;
  // A frame may overhang by the room that it has around its letters.
  if (layout_.kind(id) != ElementKind::kText) return true;
  return overhang > kFrameOverhang &&
         (overhang > kWidestMargin ||
          Overhang(layout_.InkAt(id, place)[axis], {0, 1}, side) > kSlight);
}

bool GeneralRules::MustClearSubject(int id) const {
  // An estimate takes any panel or glow for a subject, and designers put running text on those.
  const double font = layout_.element(id).font_size;
  const bool is_running_text =
      font > 0 ? font < kHeadlineFont : Area(layout_.extent(id)) > kHeadlineArea;
  if (!scene_.saliency || (scene_.is_saliency_estimated && is_running_text)) return false;
  return layout_.kind(id) == ElementKind::kText && !layout_.element(id).locked &&
         layout_.parent(id) == layout_.canvas();
}

bool GeneralRules::CoversSubject(int id, const Extent& place) const {
  if (!MustClearSubject(id)) return false;
  const Box box = Box::FromCorners(place[0].low, place[1].low, place[0].high, place[1].high);
  return Clearance().Cover(box, *scene_.saliency) > most_cover();
}

GeneralRules::Outcome GeneralRules::OutcomeOf(const ElementSet& moving, int axis, double by) const {
  bool harms = false;
  bool helps = false;
  ForEachIn(moving, layout_.canvas(), [&](int id) {
    const Extent& now = layout_.extent(id);
    const Extent place = Shifted(now, axis, by);
    const auto compare = [&](auto breaks) {
      const int change = int{breaks(place)} - int{breaks(now)};
      harms |= change > 0;
      helps |= change < 0;
    };
    for (const int side : {0, 2})
      compare([&](const Extent& at) { return SticksOut(id, at, axis, side); });
    compare([&](const Extent& at) { return CoversSubject(id, at); });
    ForEachIn(~moving, layout_.canvas(), [&](int other) {
      compare([&](const Extent& at) { return Collide(id, at, other); });
      const Extent& its = layout_.extent(other);
      harms |=
          (layout_.AreTwins(id, other) || (layout_.IsContent(id) && layout_.IsContent(other))) &&
          SharedArea(place, its) - SharedArea(now, its) >
              kCollidingShare * std::min(Area(now), Area(its));
    });
  });
  if (harms) return Outcome::kHarms;
  return helps ? Outcome::kHelps : Outcome::kNeither;
}

}  // namespace layoutenv::standard_v2
