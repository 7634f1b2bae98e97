#include "engine/rules/standard_v2/general_rules.h"

#include <algorithm>
#include <cmath>

#include "engine/rules/standard_v2/constraints.h"
#include "engine/rules/standard_v2/hints.h"

namespace layoutenv::standard_v2 {
namespace {

// An overlap or an overhang that is no deeper than this goes unseen.
constexpr double kSlight = 0.0035;
// A text's box is a frame with room around the letters, so frames may overlap this deeply.
constexpr double kFrameDepth = 0.02;
// They always may by this share of the larger font, which is the room above and below a line.
constexpr double kLeading = 0.45;
constexpr double kMostLeading = 0.025;
// For the same reason, a frame may overhang the canvas by this much.
constexpr double kFrameOverhang = 0.015;
// Boxes collide if they share this much of the smaller one and overlap deeply, or share half.
constexpr double kCollidingShare = 0.12;
// Small text on letters this many times its height is a caption on an ornament.
constexpr double kOrnamentRatio = 3;
// Letters of this height are an ornament, which may bleed.
constexpr double kOrnamentFont = 0.14;
// A headline has letters of at least this height, or else a box of at most this area.
constexpr double kHeadlineFont = 0.04;
constexpr double kHeadlineArea = 0.15;
// A speck is enlarged to this side, at which a word or an icon can be made out.
constexpr double kLegibleSide = 0.02;
// Finished designs cover more of their canvas than this.
constexpr double kLeastCoverage = 0.012;
// Parted elements get this gap, and so does a label that is put back on its plate.
constexpr double kRoom = 0.01;
// A margin that is wider than this is just empty room.
constexpr double kWidestMargin = 0.12;
// Leaving a line counts as much as going this much further.
constexpr double kLengthOfLine = 0.03;
// An element passes no more others than this on its way to free room.
constexpr int kMostPassed = 4;

Span Around(double centre, double size) { return {centre - size / 2, centre + size / 2}; }

}  // namespace

bool GeneralRules::Collide(int a, const Extent& place, int b) const {
  if (Depth(place, layout_.extent(b)) <= kSlight || !apart_[a][b]) return false;
  if (is_strict_) return true;
  const Element& first = layout_.element(a);
  const Element& second = layout_.element(b);
  if (layout_.group(a)[b] || first.locked || second.locked) return false;
  if (layout_.AreCopies(a, b)) return !layout_.IsShadow(a, b);
  const bool are_peers = layout_.HaveSameType(a, b) && layout_.kind(a) <= ElementKind::kContainer;
  if (!are_peers && (!layout_.IsContent(a) || !layout_.IsContent(b))) return false;

  const auto seen = [&](int id, const Extent& extent) {
    return layout_.kind(id) == ElementKind::kText ? layout_.InkAt(id, extent) : extent;
  };
  const Extent own = seen(a, place);
  const Extent other = seen(b, layout_.extent(b));
  const double share = SharedArea(own, other) / std::min(Area(own), Area(other));
  if (Depth(own, other) <=
      std::min(kLeading * std::max(first.font_size, second.font_size), kMostLeading))
    return false;
  const bool is_deep = share > kCollidingShare && Depth(own, other) > kFrameDepth;
  if (layout_.kind(a) != ElementKind::kText || layout_.kind(b) != ElementKind::kText) {
    // An icon may lie within a text's frame, and a card on a card.
    return is_deep && (share < kNestedShare || (are_peers && layout_.IsContent(a)));
  }
  const auto [lower, taller] = std::minmax({own[1].size(), other[1].size()});
  const auto [small, large] = std::minmax(first.font_size, second.font_size);
  const bool is_on_ornament = (small > 0 && large > kOrnamentRatio * small) ||
                              (taller > kOrnamentRatio * lower && share > kNestedShare &&
                               (first.text.empty() || second.text.empty() || small == 0));
  return !is_on_ornament && (is_deep || share > 0.5);
}

bool GeneralRules::SticksOut(int id, const Extent& place, int axis, int side) const {
  const Element& element = layout_.element(id);
  const Span& span = place[axis];
  const double overhang = Overhang(span, {0, 1}, side);
  if (overhang <= kSlight || element.locked) return false;
  if (overhang > 0.95 * span.size()) return true;
  const bool is_banner = span.low < -kSlight && span.high > 1 + kSlight;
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
  return Clearance().Cover(box, *scene_.saliency) > kMostCover;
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
      harms |= layout_.IsContent(id) && layout_.IsContent(other) &&
               SharedArea(place, its) - SharedArea(now, its) >
                   kCollidingShare * std::min(Area(now), Area(its));
    });
  });
  if (harms) return Outcome::kHarms;
  return helps ? Outcome::kHelps : Outcome::kNeither;
}

bool GeneralRules::Mend(int id) {
  bool changed = MendSize(id);
  for (const int axis : {0, 1}) {
    for (const int side : {0, 2}) changed |= MendEdge(id, axis, side);
  }
  return changed || MendLabel(id) || MendCollision(id) || MendCover(id);
}

bool GeneralRules::MendCoverage() {
  double covered = 0;
  for (int id = 0; id < layout_.canvas(); ++id) {
    covered += Area(layout_.extent(id));
    if (!layout_.MayResize(id)) return false;
  }
  // One or two small things may be all that a slide needs.
  if (covered >= kLeastCoverage || layout_.canvas() < 3) return false;
  const double factor = std::sqrt(2 * kLeastCoverage / std::max(covered, kLeastCoverage / 100));
  for (int id = 0; id < layout_.canvas(); ++id) {
    for (const int axis : {0, 1}) {
      const Span& span = layout_.span(id, axis);
      layout_.Resize(id, axis, Around(span.centre(), factor * span.size()), std::nullopt);
    }
  }
  return true;
}

bool GeneralRules::MendSize(int id) {
  if (!layout_.IsContent(id) || !layout_.IsSpeck(id) || !layout_.MayResize(id)) return false;
  const double longer = std::max(layout_.span(id, 0).size(), layout_.span(id, 1).size());
  for (const int axis : {0, 1}) {
    const Span& span = layout_.span(id, axis);
    const double share = layout_.kind(id) == ElementKind::kText ? 1 : span.size() / longer;
    layout_.Resize(id, axis, Around(span.centre(), share * kLegibleSide), std::nullopt);
  }
  return true;
}

// Returns the narrowest margin that other elements keep on that side.
double GeneralRules::UsualMargin(int id, int axis, int side) const {
  double least = 1;
  ForEachIn(~layout_.family(id), layout_.canvas(), [&](int other) {
    const double margin = -Overhang(layout_.span(other, axis), {0, 1}, side);
    if (margin >= kRoom) least = std::min(least, margin);
  });
  return least <= kWidestMargin ? least : 2 * kRoom;
}

bool GeneralRules::MendEdge(int id, int axis, int side) {
  if (!SticksOut(id, layout_.extent(id), axis, side)) return false;
  const Span span = layout_.span(id, axis);
  const Reason reason{RuleKind::kMargin, layout_.canvas(), side, true};
  const double sign = 1 - side;
  const double overhang = Overhang(span, {0, 1}, side);
  const double margin = std::min(UsualMargin(id, axis, side), overhang);
  // A text whose other edge is in line is too long, and not misplaced.
  const Hints hints(layout_, id, axis, layout_.family(id));
  const auto holds_other_edge = [&](const Hint& hint) {
    return hint.reason.kind == RuleKind::kLine && hint.reason.side == 2 - side &&
           std::abs(hint.shift) <= layout_.precision();
  };
  const bool is_too_long = span.size() > 1 || std::ranges::any_of(hints.all(), holds_other_edge);
  if (is_too_long && axis == 0 && layout_.kind(id) == ElementKind::kText && layout_.MayResize(id) &&
      overhang + margin < span.size() / 2) {
    Span shorter = span;
    (side == 0 ? shorter.low : shorter.high) += sign * (overhang + margin);
    layout_.Resize(id, axis, shorter, Reason{RuleKind::kMargin, layout_.canvas(), 2 - side});
    return true;
  }
  // A label takes its plate along, unless that is a picture or a shape that may bleed.
  const int plate = layout_.parent(id);
  const bool takes_plate = plate != layout_.canvas() &&
                           layout_.kind(plate) <= ElementKind::kContainer &&
                           Overhang(layout_.span(plate, axis), {0, 1}) > kSlight;
  const ElementSet& moving = layout_.family(takes_plate ? plate : id);
  Span whole = span;
  ForEachIn(moving, layout_.canvas(), [&](int member) {
    whole = {std::min(whole.low, layout_.span(member, axis).low),
             std::max(whole.high, layout_.span(member, axis).high)};
  });
  if (whole.size() > 1 || !layout_.MayMove(moving)) return false;
  const double by = Overhang(whole, {0, 1}, side) + std::min(margin, (1 - whole.size()) / 2);
  layout_.Shift(id, moving, axis, sign * by, reason);
  return true;
}

// A plate that holds nothing is meant for the content that lies most on it.
bool GeneralRules::MendLabel(int plate) {
  if (layout_.kind(plate) != ElementKind::kPlate || layout_.element(plate).has_text()) return false;
  const auto overhang = [&](int id, int axis) {
    return Overhang(layout_.span(id, axis), layout_.span(plate, axis));
  };
  int label = -1;
  double most = 0.4;
  for (int id = 0; id < layout_.canvas(); ++id) {
    const double share =
        SharedArea(layout_.extent(id), layout_.extent(plate)) / Area(layout_.extent(id));
    const bool is_taken = layout_.parent(id) != plate &&
                          layout_.parent(id) != layout_.parent(plate) &&
                          layout_.parent(id) != layout_.canvas();
    if (!layout_.IsContent(id) || share <= most || layout_.group(id)[plate] || is_taken) continue;
    label = id;
    most = share;
  }
  bool changed = false;
  for (const int axis : {0, 1}) {
    if (label < 0 || overhang(label, axis) <= 2 * layout_.precision()) continue;
    const Span inner = layout_.span(label, axis);
    const Span outer = layout_.span(plate, axis);
    const double by = outer.centre() - inner.centre();
    const ElementSet& moving = layout_.family(label);
    if (inner.size() <= outer.size() && layout_.MayMove(moving) && !moving[plate] &&
        OutcomeOf(moving, axis, by) != Outcome::kHarms) {
      layout_.Shift(label, moving, axis, by, {RuleKind::kCentred, plate, 1});
      changed = true;
    } else if (layout_.MayResize(plate) && Overhang(inner, {0, 1}) <= 0) {
      const double room =
          std::min(std::max(kRoom, (outer.size() - inner.size()) / 2), -Overhang(inner, {0, 1}));
      layout_.Resize(plate, axis, Around(inner.centre(), inner.size() + 2 * room),
                     Reason{RuleKind::kCentred, label, 1});
      changed = true;
    }
  }
  return changed;
}

// A way for an element to free room.
struct GeneralRules::Escape {
  double cost = 0;
  int lead = 0;
  int axis = 0;
  double by = 0;
  Reason reason;
};

// Slides the element each way until it is off `from`, and has met nothing new.
void GeneralRules::FindEscapes(int id, int from, std::optional<Escape>& best) const {
  // A label takes along a plate that is its alone.
  int lead = id;
  while (layout_.parent(lead) != layout_.canvas() && !layout_.family(layout_.parent(lead))[from] &&
         layout_.kind(layout_.parent(lead)) <= ElementKind::kContainer)
    lead = layout_.parent(lead);
  const ElementSet& moving = layout_.family(lead);
  if (!layout_.MayMove(moving) || moving[from]) return;
  for (const int axis : {1, 0}) {
    const Span& room = layout_.span(layout_.parent(lead), axis);
    const Span& own = layout_.span(lead, axis);
    // Returns a moving element and another that it would meet.
    const auto meeting = [&](double by) -> std::optional<std::pair<int, int>> {
      for (int member = 0; member < layout_.canvas(); ++member) {
        const Extent place = Shifted(layout_.extent(member), axis, by);
        for (int other = 0; moving[member] && other < layout_.canvas(); ++other) {
          if (moving[other] || Depth(place, layout_.extent(other)) <= kSlight) continue;
          const bool is_new = Depth(layout_.extent(member), layout_.extent(other)) <= kSlight;
          if (is_new || other == from || Collide(member, place, other))
            return std::pair(member, other);
        }
      }
      return std::nullopt;
    };
    for (const int side : {2, 0}) {
      std::optional met = std::pair(id, from);
      double by = 0;
      int last = from;
      for (int passed = 0; met && passed < kMostPassed; ++passed) {
        last = met->second;
        by = layout_.span(last, axis).At(side) + (side - 1) * kRoom -
             layout_.span(met->first, axis).At(2 - side);
        met = meeting(by);
      }
      const double allowed = std::max(Overhang(own, room, side), 0.0);
      if (met || std::abs(by) > kLongestEscape || Overhang(own.Shifted(by), room, side) > allowed ||
          OutcomeOf(moving, axis, by) != Outcome::kHelps)
        continue;
      const Hints hints(layout_, lead, axis, moving);
      // Passing the other's centre changes the order of reading, so it counts twice. Of two that
      // are otherwise equal, the smaller one gives way.
      const bool passes = by * (layout_.span(from, axis).centre() - own.centre()) > 0;
      const double cost = (passes ? 2 : 1) * std::abs(by) + kLengthOfLine * hints.SupportAt(0) +
                          Area(layout_.extent(lead)) / 10;
      if (!best || cost < best->cost)
        best = {cost, lead, axis, by, {RuleKind::kStack, last, 0, true}};
    }
  }
}

bool GeneralRules::MendCollision(int id) {
  int other = 0;
  while (other < id && !MustPart(id, other)) ++other;
  if (other == id) return false;
  std::optional<Escape> best;
  FindEscapes(id, other, best);
  FindEscapes(other, id, best);
  if (best)
    layout_.Shift(best->lead, layout_.family(best->lead), best->axis, best->by, best->reason);
  return best.has_value();
}

bool GeneralRules::MendCover(int id) {
  const ElementSet& moving = layout_.family(id);
  if (!CoversSubject(id, layout_.extent(id)) || !layout_.MayMove(moving)) return false;
  for (int steps = 1; steps < 50; ++steps) {
    for (const int axis : {1, 0}) {
      for (const double by : {-2 * kRoom * steps, 2 * kRoom * steps}) {
        const Extent place = Shifted(layout_.extent(id), axis, by);
        if (Overhang(place[axis], {kRoom, 1 - kRoom}) > 0 || CoversSubject(id, place) ||
            OutcomeOf(moving, axis, by) != Outcome::kHelps)
          continue;
        layout_.Shift(id, moving, axis, by, {RuleKind::kClear, layout_.canvas(), 0, true});
        return true;
      }
    }
  }
  return false;
}

}  // namespace layoutenv::standard_v2
