// The weights here and in hints.cc were tuned on real designs with injected faults, for the most
// repairs that leave nine finished designs in ten alone. docs/checking.md gives the figures.
#include "engine/rules/standard_v2/guess.h"

#include <algorithm>
#include <cmath>

#include "common/core/numeric.h"
#include "engine/rules/standard_v2/hints.h"

namespace layoutenv::standard_v2 {
namespace {

using Outcome = GeneralRules::Outcome;

// Only a heap of boxes still changes after this many rounds.
constexpr int kMostRounds = 12;

// The longest shift that a line can usually ask for. A very plain one can ask for more, of an
// element that lies across an edge.
constexpr double kReach = 0.11;
constexpr double kFarReach = 0.25;
constexpr double kLeastFarSupport = 3.3;
// A shorter offset is hardly seen.
constexpr double kHardlySeen = 0.0075;

// A new place needs this many times the support that holds the element now, and more besides.
constexpr double kHoldFactor = 1.6;
// There are more places to meet by chance among many elements, in a rough layout, and on a long
// way.
constexpr double kNeededPerLogCount = 0.6;
constexpr double kNeededIfRough = 0.3;
constexpr double kNeededIfLong = 0.55;
constexpr double kNeededIfHardlySeen = 0.5;
// Designers offset texts and ornaments freely, but seldom cards, icons, or what lies on a plate.
constexpr double kNeededIfFree = 0.3;
constexpr double kSparedOnPlate = 0.25;
constexpr double kNeededToLeavePlate = 0.4;
// Where a long move has several likely ends, none is sure. Weak rivals are always there.
constexpr double kRivalShare = 0.8;
constexpr double kRivalFloor = 1.5;
// A place needs at least this much, which is more than a centre line alone gives.
constexpr double kLeastSupport = 0.7;
// The gain for no longer breaking a general rule.
constexpr double kForFault = 1.1;
// The cost of lying across another's edge by this depth or more. It is lower where that is often
// meant: with pictures and shapes, and between the frames of texts.
constexpr double kStraddleDepth = 0.015;
constexpr double kStraddleCost = 2.2;
constexpr double kLooseStraddleCost = 0.6;
// What lies on a plate stays behind if going along would lose it this much support.
constexpr double kLeftBehind = 0.5;

// A size is wrong if it differs from the usual one by this length, and by a share in this range. Of
// boxes that need not fit their words, any lesser share counts.
constexpr double kLeastResize = 0.012;
constexpr double kLeastResizeShare = 0.12;
constexpr double kMostResizeShare = 0.35;

// Moves an element, and others with it, along one axis.
struct Move {
  int lead = 0;
  int axis = 0;
  Hint hint = {};
  double gain = 0;
  ElementSet moving = {};
};

class Guesser {
 public:
  Guesser(WorkingLayout& layout, GeneralRules& rules) : layout_(layout), rules_(rules) {}

  // The surest repairs come first, and the later ones wait until those find nothing more.
  bool MendSome() {
    return rules_.MendDots() || ForEachAxis(&Guesser::MendSize) || ForEachAxis(&Guesser::MendGap) ||
           MendExchanges(0) || MendExchanges(1) || ForEachElement(&GeneralRules::MendLabels) ||
           MendLines() || ForEachElement(&GeneralRules::Mend);
  }

 private:
  int count() const { return layout_.canvas(); }
  bool IsSame(double a, double b) const { return std::abs(a - b) <= layout_.precision(); }
  Hints HintsOf(int id, int axis) const { return {layout_, id, axis, layout_.family(id)}; }
  double NeededByCount() const {
    return kNeededPerLogCount * Log(std::max(layout_.evidence_count(), 1));
  }
  void Make(const Move& move) {
    layout_.Shift(move.lead, move.moving, move.axis, move.hint.shift, move.hint.reason);
  }

  bool ForEachAxis(bool (Guesser::*mend)(int id, int axis)) {
    bool changed = false;
    for (int id = 0; id < count(); ++id) {
      for (const int axis : {0, 1}) changed |= layout_.IsEvidence(id) && (this->*mend)(id, axis);
    }
    return changed;
  }

  bool ForEachElement(bool (GeneralRules::*mend)(int id)) {
    bool changed = false;
    for (int id = 0; id < count(); ++id) changed |= (rules_.*mend)(id);
    return changed;
  }

  // Gives the element the span that two others of its type share with each other, if it is as broad
  // as they are, or is a scaled copy of them.
  bool MendSize(int id, int axis) {
    if (!layout_.MayResize(id)) return false;
    const Span own = layout_.span(id, axis);
    const Span across = layout_.span(id, 1 - axis);
    const ElementKind kind = layout_.kind(id);
    std::vector<int> peers;
    for (int other = 0; other < count(); ++other) {
      if (other == id || !layout_.IsEvidence(other) || !layout_.HaveSameType(id, other)) continue;
      const Span& its = layout_.span(other, axis);
      const bool is_as_broad = AreAlike(layout_, id, other, 1 - axis);
      if (is_as_broad && AreAlike(layout_, id, other, axis) && IsSame(own.centre(), its.centre()))
        return false;
      const bool is_scaled =
          kind != ElementKind::kText && !layout_.is_rough() &&
          IsSame(across.size() * its.size() / own.size(), layout_.span(other, 1 - axis).size());
      if (is_scaled || (is_as_broad && kind != ElementKind::kPicture)) peers.push_back(other);
    }
    // A text's box often fits its words, so there one edge in line says nothing of the size.
    const bool fits_words =
        kind == ElementKind::kText || kind == ElementKind::kPlate || layout_.is_rough();
    for (const int peer : peers) {
      const Span usual = layout_.span(peer, axis);
      const double change = std::abs(own.size() - usual.size());
      const auto is_usual = [&](int other) {
        const Span& span = layout_.span(other, axis);
        return IsSame(span.low, usual.low) && IsSame(span.high, usual.high);
      };
      const double least =
          std::max(kLeastResize, fits_words ? kLeastResizeShare * usual.size() : 0);
      if (change < least || change > kMostResizeShare * usual.size()) continue;
      for (const int side : {1, 0, 2}) {
        if (!IsSame(own.At(side), usual.At(side)) || (side != 1 && fits_words) ||
            std::ranges::count_if(peers, is_usual) < 2)
          continue;
        if (!AreAlike(layout_, id, peer, 1 - axis) || kind == ElementKind::kPicture) {
          const double breadth = across.size() * usual.size() / own.size();
          const double low = across.At(side) - side * breadth / 2;
          layout_.Resize(id, 1 - axis, {low, low + breadth},
                         Reason{RuleKind::kMargin, count(), side});
        }
        layout_.Resize(id, axis, usual, Reason{RuleKind::kLine, peer, side});
        return true;
      }
    }
    return false;
  }

  // Centres the element between two like ones, if that gives the gap that their run has elsewhere.
  // All that is in line with it comes along.
  bool MendGap(int id, int axis) {
    const int before = NeighbourOf(layout_, id, axis, 0, true);
    const int after = before < 0 ? -1 : NeighbourOf(layout_, id, axis, 2, true);
    if (after < 0) return false;
    const double gap = (layout_.Gap(before, id, axis) + layout_.Gap(id, after, axis)) / 2;
    const double by = gap - layout_.Gap(before, id, axis);
    const auto goes_on = [&](int from, int side) {
      const int further = NeighbourOf(layout_, from, axis, side, true);
      return further >= 0 && IsSame(layout_.Gap(from, further, axis), gap);
    };
    if (std::abs(by) < kHardlySeen || std::abs(by) > std::max(gap, kSlip) ||
        gap <= layout_.precision() || (!goes_on(before, 0) && !goes_on(after, 2)))
      return false;
    ElementSet moving = layout_.family(id);
    const Hints hints = HintsOf(id, axis);
    for (const auto& [shift, weight, reason] : hints.all()) {
      if (reason.kind == RuleKind::kLine && IsSame(shift, 0) &&
          layout_.parent(reason.other) == layout_.parent(id))
        moving |= layout_.family(reason.other);
    }
    if (moving[before] || moving[after] || !layout_.MayMove(moving) ||
        rules_.OutcomeOf(moving, axis, by) == Outcome::kHarms)
      return false;
    layout_.Shift(id, moving, axis, by, {RuleKind::kStack, before});
    return true;
  }

  // Returns the move that takes the element to the other's place, if its like are in line there.
  Move MoveToPlaceOf(int id, int other, int axis, const Hints& hints) const {
    const double by = layout_.span(other, axis).centre() - layout_.span(id, axis).centre();
    Move move{id, axis};
    const double gain = hints.SupportAt(by) - hints.SupportAt(0);
    if (gain <= 0 || std::abs(by) < kSlip) return move;
    for (const Hint& hint : hints.all()) {
      if (IsSame(hint.shift, by) && hint.weight > move.hint.weight) move.hint = hint;
    }
    const Reason& reason = move.hint.reason;
    if (reason.kind == RuleKind::kLine && reason.other != other &&
        layout_.HaveSameType(id, reason.other))
      move.gain = gain;
    return move;
  }

  // Exchanges two elements that are abreast, if each belongs where the other is.
  bool MendExchanges(int axis) {
    std::vector<Hints> hints;
    hints.reserve(count());
    for (int id = 0; id < count(); ++id) hints.push_back(HintsOf(id, axis));
    for (int a = 0; a < count(); ++a) {
      for (int b = 0; b < a; ++b) {
        if (layout_.Gap(a, b, 1 - axis) >= 0 || (layout_.family(a) & layout_.family(b)).any() ||
            !layout_.MayMove(layout_.family(a) | layout_.family(b)) ||
            (AreAlike(layout_, a, b, 0) && AreAlike(layout_, a, b, 1)))
          continue;
        std::array moves = {MoveToPlaceOf(a, b, axis, hints[a]),
                            MoveToPlaceOf(b, a, axis, hints[b])};
        const auto [less, more] = std::minmax(moves[0].gain, moves[1].gain);
        if (less <= 0 || less + more < 2 * NeededByCount()) continue;
        for (Move& move : moves) move.moving = WithContents(move);
        for (const Move& move : moves) Make(move);
        return true;
      }
    }
    return false;
  }

  // Returns the cost of the worst edge that the element would lie across after the shift. Lying on
  // something that it was clear of counts too.
  double Straddle(int id, int axis, double by) const {
    const Extent place = Shifted(layout_.extent(id), axis, by);
    const double slack = 2 * layout_.precision();
    // How far the first would have to go to lie within the second.
    const auto way_in = [](const Extent& a, const Extent& b) {
      return std::max(Overhang(a[0], b[0]), Overhang(a[1], b[1]));
    };
    double worst = 0;
    for (int other = 0; other <= count(); ++other) {
      const Extent& its = layout_.extent(other);
      double depth = Depth(place, its);
      if (depth <= slack ||
          (other < count() && (layout_.family(id)[other] || !layout_.IsEvidence(other))))
        continue;
      if (Depth(layout_.extent(id), its) > slack)
        depth = std::min({depth, way_in(place, its), way_in(its, place)});
      const ElementKind kind = std::max(
          layout_.kind(id), other == count() ? ElementKind::kContainer : layout_.kind(other));
      const bool is_loose = kind == ElementKind::kText || kind >= ElementKind::kPicture;
      worst = std::max(worst, (is_loose ? kLooseStraddleCost : kStraddleCost) *
                                  std::min((depth - slack) / kStraddleDepth, 1.0));
    }
    return worst;
  }

  // Returns the lead and its contents. It may have come to lie under some by its fault, and its own
  // may seem to lie on another plate.
  ElementSet WithContents(const Move& move) const {
    const ElementSet& family = layout_.family(move.lead);
    const Extent& plate = layout_.extent(move.lead);
    const double by = move.hint.shift;
    ElementSet moving = family;
    ForEachIn(~layout_.group(move.lead), count(), [&](int id) {
      const Extent& own = layout_.extent(id);
      const bool is_held_by_other = !family[id] && layout_.kind(move.lead) >= ElementKind::kPlate &&
                                    !layout_.family(id)[move.lead] &&
                                    SharedArea(own, plate) > kNestedShare * Area(own) &&
                                    layout_.MayMove(layout_.family(id));
      if (layout_.parent(id) != move.lead && !is_held_by_other) return;
      const Hints hints(layout_, id, move.axis, family | layout_.family(id));
      const double gain = hints.SupportAt(by) - hints.SupportAt(0);
      const double off_centre = own[move.axis].centre() - plate[move.axis].centre();
      if (is_held_by_other) {
        if (gain > 0) moving |= layout_.family(id);
      } else if (IsSame(off_centre, by) || (gain < -kLeftBehind && !IsSame(off_centre, 0))) {
        moving &= ~layout_.family(id);
      }
    });
    return moving | layout_.group(move.lead);
  }

  // Returns the support that any other place must have, besides more than holds the element now.
  double Needed(int id) const {
    const bool is_free =
        layout_.kind(id) == ElementKind::kText || layout_.kind(id) >= ElementKind::kPicture;
    return NeededByCount() + (layout_.is_rough() ? kNeededIfRough : 0) +
           (is_free ? kNeededIfFree : 0);
  }

  // Returns the further support that a place needs for being that far away.
  double NeededForShift(int id, int axis, double by) const {
    double needed = std::abs(by) > kSlip ? kNeededIfLong : 0;
    if (std::abs(by) < kHardlySeen) needed = kNeededIfHardlySeen;
    const int plate = layout_.parent(id);
    if (plate == count()) return needed;
    const Span place = layout_.span(id, axis).Shifted(by);
    const bool leaves = Overhang(place, layout_.span(plate, axis)) > place.size() / 2;
    return needed + (leaves ? kNeededToLeavePlate : -kSparedOnPlate);
  }

  // A group is held by the most that a member would lose, less half of what one would gain.
  static double HoldOfGroup(std::span<const Hints> members, double by) {
    double loss = 0;
    double gain = 0;
    for (const Hints& hints : members) {
      loss = std::max(loss, hints.Hold() - hints.SupportAt(by, 2));
      gain = std::max(gain, hints.SupportAt(by, 2) - hints.Hold());
    }
    return loss - gain / 2;
  }

  // Its gain is 0 if the element is best left where it is.
  Move BestMove(int id, int axis) const {
    Move best{id, axis};
    if (!layout_.IsEvidence(id) || !layout_.MayMove(layout_.family(id))) return best;
    const Hints hints = HintsOf(id, axis);
    const double straddle = Straddle(id, axis, 0);
    const bool is_astray =
        straddle > kLooseStraddleCost || Overhang(layout_.span(id, axis), {0, 1}) > kSlip;
    const double reach = is_astray ? kFarReach : kReach;
    std::vector<Hints> of_group;
    for (const Hint& hint : hints.all()) {
      const double by = hint.shift;
      if (std::abs(by) < layout_.least_shift() || std::abs(by) > reach) continue;
      const double support = hints.SupportAt(by);
      if (support <=
          std::max(hints.Hold(), std::abs(by) > kReach ? kLeastFarSupport : kLeastSupport))
        continue;
      if (of_group.empty()) {
        ForEachIn(ElementSet(layout_.group(id)).reset(id), count(),
                  [&](int member) { of_group.push_back(HintsOf(member, axis)); });
      }
      const double needed = kHoldFactor * std::max(hints.Hold(), HoldOfGroup(of_group, by)) +
                            Needed(id) + NeededForShift(id, axis, by);
      // Of hints at about the same place, the strongest one decides exactly where.
      Move move{id, axis, hint, support + hint.weight / 100 + straddle - needed};
      // What follows is costly, and can add only one gain.
      if (move.gain + kForFault <= best.gain) continue;
      const double rival =
          std::abs(by) > kSlip ? hints.BestElsewhere(by, std::max(kReach, std::abs(by))) : 0;
      move.gain -= Straddle(id, axis, by) + kRivalShare * std::max(rival - kRivalFloor, 0.0);
      if (move.gain + kForFault <= best.gain) continue;
      move.moving = WithContents(move);
      const Outcome outcome = rules_.OutcomeOf(move.moving, axis, by);
      if (outcome == Outcome::kHelps) move.gain += kForFault;
      if (outcome != Outcome::kHarms && move.gain > best.gain) best = move;
    }
    return best;
  }

  // Makes the best moves first, and judges each of the others again after them. Of two equal
  // ones, the later element gives way.
  bool MendLines() {
    std::vector<Move> moves;
    for (int id = 0; id < count(); ++id) {
      for (const int axis : {0, 1}) {
        if (const Move move = BestMove(id, axis); move.gain > 0) moves.push_back(move);
      }
    }
    std::ranges::sort(moves, {},
                      [](const Move& m) { return std::tuple(-m.gain, -m.lead, m.axis); });
    for (const Move& planned : moves) {
      if (const Move move = BestMove(planned.lead, planned.axis); move.gain > 0) Make(move);
    }
    return !moves.empty();
  }

  WorkingLayout& layout_;
  GeneralRules& rules_;
};

}  // namespace

void GuessDesign(WorkingLayout& layout, GeneralRules& rules) {
  Guesser guesser(layout, rules);
  for (int round = 0; round < kMostRounds && guesser.MendSome(); ++round) layout.Survey();
}

}  // namespace layoutenv::standard_v2
