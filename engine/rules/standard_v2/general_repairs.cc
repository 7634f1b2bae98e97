// The functions of GeneralRules that mend a layout.
#include <algorithm>
#include <cmath>

#include "engine/rules/standard_v2/general_rules.h"
#include "engine/rules/standard_v2/hints.h"

namespace layoutenv::standard_v2 {
namespace {

// A speck is enlarged to this side, at which a word or an icon can be made out.
constexpr double kLegibleSide = 0.02;
// A layout is a pattern of dots if no box has a side as long as this.
constexpr double kDot = 0.04;
// A label belongs to a plate that has this share of it.
constexpr double kLabelShare = 0.4;
// An element that comes back onto the canvas takes a place with this much support, if there is one
// within that distance of the edge.
constexpr double kLikelyPlace = 1.1;
constexpr double kLongestDetour = 0.3;
// Leaving a line counts as much as going this much further.
constexpr double kLengthOfLine = 0.03;
// An element passes no more others than this on its way to free room.
constexpr int kMostPassed = 4;

Span Around(double centre, double size) { return {centre - size / 2, centre + size / 2}; }

}  // namespace

bool GeneralRules::Mend(int id) {
  bool changed = MendSpeck(id);
  for (const int axis : {0, 1}) {
    for (const int side : {0, 2}) changed |= MendEdge(id, axis, side);
  }
  return changed || MendCollision(id) || MendCover(id);
}

void GeneralRules::Scale(int id, double across, double down) {
  for (const int axis : {0, 1}) {
    const Span& span = layout_.span(id, axis);
    layout_.Resize(id, axis, Around(span.centre(), (axis == 0 ? across : down) * span.size()),
                   std::nullopt);
  }
}

bool GeneralRules::MendDots() {
  double longest = 0;
  for (int id = 0; id < layout_.canvas(); ++id) {
    longest = std::max({longest, layout_.span(id, 0).size(), layout_.span(id, 1).size()});
    if (!layout_.MayResize(id)) return false;
  }
  if (longest >= kDot || layout_.canvas() == 1) return false;
  for (int id = 0; id < layout_.canvas(); ++id)
    Scale(id, 1.5 * kDot / longest, 1.5 * kDot / longest);
  return true;
}

bool GeneralRules::MendSpeck(int id) {
  if (!layout_.IsContent(id) || !layout_.IsSpeck(id) || !layout_.MayResize(id)) return false;
  const double across = kLegibleSide / layout_.span(id, 0).size();
  const double down = kLegibleSide / layout_.span(id, 1).size();
  const double evenly = std::min(across, down);
  layout_.kind(id) == ElementKind::kText ? Scale(id, across, down) : Scale(id, evenly, evenly);
  return true;
}

// Returns the narrowest margin that other elements keep on that side. A bar keeps none.
double GeneralRules::UsualMargin(int id, int axis, int side) const {
  if (layout_.IsBar(id, axis)) return 0;
  double least = 1;
  ForEachIn(~layout_.family(id), layout_.canvas(), [&](int other) {
    const double margin = -Overhang(layout_.span(other, axis), {0, 1}, side);
    if (margin >= kRoom) least = std::min(least, margin);
  });
  return least <= kWidestMargin ? least : 2 * kRoom;
}

bool GeneralRules::MendEdge(int id, int axis, int side) {
  if (!SticksOut(id, layout_.extent(id), axis, side)) return false;
  // A label takes its plate along, unless that is a picture or a shape that may bleed.
  const int plate = layout_.parent(id);
  const bool takes_plate = plate != layout_.canvas() &&
                           layout_.kind(plate) <= ElementKind::kContainer &&
                           Overhang(layout_.span(plate, axis), {0, 1}) > kSlight;
  const int lead = takes_plate ? plate : id;
  const ElementSet& moving = layout_.family(lead);
  Span whole = layout_.span(lead, axis);
  ForEachIn(moving, layout_.canvas(), [&](int member) {
    whole = {std::min(whole.low, layout_.span(member, axis).low),
             std::max(whole.high, layout_.span(member, axis).high)};
  });
  const double inward = 1 - side;
  const double overhang = Overhang(whole, {0, 1}, side);
  const double margin = std::min(UsualMargin(lead, axis, side), overhang);
  const auto is_open = [&](double by) {
    return Overhang(whole.Shifted(by), {0, 1}) <= kSlight && layout_.MayMove(moving) &&
           OutcomeOf(moving, axis, by) != Outcome::kHarms;
  };

  const Hints hints(layout_, lead, axis, moving);
  Hint best{inward * (overhang + std::min(margin, (1 - whole.size()) / 2)),
            kLikelyPlace,
            {RuleKind::kMargin, layout_.canvas(), side, true}};
  bool is_other_edge_held = false;
  for (const Hint& hint : hints.all()) {
    const double support = hints.SupportAt(hint.shift);
    if (support > best.weight && std::abs(hint.shift) < overhang + kLongestDetour &&
        is_open(hint.shift))
      best = {hint.shift, support, hint.reason};
    is_other_edge_held |= axis == 0 && hint.reason.kind == RuleKind::kLine &&
                          hint.reason.side == 2 - side &&
                          std::abs(hint.shift) <= layout_.precision();
  }
  // A text that is in line by its other edge, or has nowhere to go, is too long and not misplaced.
  Span shorter = layout_.span(id, axis);
  if ((is_other_edge_held || !is_open(best.shift)) && layout_.kind(id) == ElementKind::kText &&
      !takes_plate && layout_.MayResize(id) && overhang + margin < shorter.size() / 2) {
    (side == 0 ? shorter.low : shorter.high) += inward * (overhang + margin);
    // A frame that is cut below must still hold its lines.
    if (axis == 0 || Overhang(layout_.InkAt(id, layout_.extent(id))[1], shorter) <= 0) {
      layout_.Resize(id, axis, shorter, Reason{RuleKind::kMargin, layout_.canvas(), 2 - side});
      return true;
    }
  }
  // What cannot be seen at all comes back even onto others, from which it may then be parted.
  const bool must_move =
      overhang > whole.size() / 2 && whole.size() <= 1 && layout_.MayMove(moving);
  if (!must_move && !is_open(best.shift)) return false;
  layout_.Shift(lead, moving, axis, best.shift, best.reason);
  return true;
}

bool GeneralRules::MendLabels(int plate) {
  if (layout_.kind(plate) != ElementKind::kPlate || layout_.element(plate).has_text()) return false;
  std::vector<int> labels;
  for (int id = 0; id < layout_.canvas(); ++id) {
    const int its_plate = layout_.parent(id);
    const bool is_taken =
        its_plate != plate && its_plate != layout_.parent(plate) && its_plate != layout_.canvas();
    const Extent& extent = layout_.extent(id);
    if (layout_.IsContent(id) && layout_.IsEvidence(id) && !is_taken && !layout_.group(id)[plate] &&
        SharedArea(extent, layout_.extent(plate)) > kLabelShare * Area(extent))
      labels.push_back(id);
  }
  bool changed = false;
  for (const int label : labels) {
    for (const int axis : {0, 1}) changed |= MendLabel(label, plate, axis, labels.size() == 1);
  }
  return changed;
}

// A label that is alone is centred, or else its plate is fitted to it. One of several moves just
// in.
bool GeneralRules::MendLabel(int label, int plate, int axis, bool is_alone) {
  const Span inner = layout_.span(label, axis);
  const Span outer = layout_.span(plate, axis);
  const double overhang = Overhang(inner, outer);
  if (overhang <= 2 * layout_.precision()) return false;
  const double spare = (outer.size() - inner.size()) / 2;
  const int side = inner.centre() < outer.centre() ? 0 : 2;
  const double by = (1 - side) * (overhang + (is_alone ? spare : std::min(spare, kRoom)));
  const ElementSet& moving = layout_.family(label);
  if (spare >= 0 && layout_.MayMove(moving) && !moving[plate] &&
      OutcomeOf(moving, axis, by) != Outcome::kHarms) {
    layout_.Shift(label, moving, axis, by,
                  is_alone ? Reason{RuleKind::kCentred, plate, 1}
                           : Reason{RuleKind::kMargin, plate, side, true});
    return true;
  }
  const double room = std::min(std::max(kRoom, spare), -Overhang(inner, {0, 1}));
  if (!is_alone || !layout_.MayResize(plate) || room < 0) return false;
  layout_.Resize(plate, axis, Around(inner.centre(), inner.size() + 2 * room),
                 Reason{RuleKind::kCentred, label, 1});
  return true;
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
