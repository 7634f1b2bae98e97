#include "engine/rules/standard_v2/guess.h"

#include <algorithm>
#include <cmath>

#include "common/core/numeric.h"
#include "engine/rules/standard_v2/hints.h"

namespace layoutenv::standard_v2 {
namespace {

// Only a heap of boxes still changes after this many rounds.
constexpr int kMostRounds = 12;

// The longest shift that a line can ask for.
constexpr double kReach = 0.11;
// Nobody offsets an element by less than this on purpose.
constexpr double kSlip = 0.016;

// The support that a new place needs, besides more than what holds the element now.
constexpr double kNeeded = 0.4;
constexpr double kHoldFactor = 1.6;
// There are more places to meet by chance among many elements, and in a rough layout.
constexpr double kNeededPerLogCount = 0.45;
constexpr double kNeededIfRough = 0.3;
// Designers offset texts and ornaments freely, but seldom cards, icons, or what lies on a plate.
constexpr double kNeededIfFree = 0.3;
constexpr double kSparedOnPlate = 0.45;
constexpr double kNeededIfLong = 0.5;
constexpr double kNeededToLeave = 0.4;
constexpr double kLeastResize = 0.012;
constexpr double kLeastResizeShare = 0.12;
constexpr double kNeededIfTiny = 0.0;
constexpr double kNeededIfMid = 0.3;
// What lies on a plate adds this share of its own gain.
constexpr double kShareOfContents = 0.1;
// The gains for no longer lying across an edge, and for no longer breaking a general rule.
constexpr double kForStraddle = 1.4;
constexpr double kAgainstStraddle = 0.4;
constexpr double kForFault = 1.1;
constexpr double kStraddleOfLayers = 0.5;
constexpr double kStraddleOfTexts = 0.5;
constexpr double kStraddleDepth = 0.015;
constexpr double kNeededForExchange = 1.2;
constexpr double kHeldInExchange = 1.0;
constexpr double kLeastGapShift = 0.008;
constexpr double kGapSame = 1;
constexpr double kCentredOnly = 0.7;

// Moves an element, and others with it, along one axis.
struct Move {
  double gain = 0;
  int lead = 0;
  int axis = 0;
  double by = 0;
  ElementSet moving = {};
  Reason reason = {};
};

class Guesser {
 public:
  Guesser(WorkingLayout& layout, GeneralRules& rules) : layout_(layout), rules_(rules) {}

  // The surest repairs come first, and the later ones wait until those find nothing more.
  bool MendSome() {
    return rules_.MendCoverage() || ForEachAxis(&Guesser::MendSize) ||
           ForEachAxis(&Guesser::MendGap) || MendExchange() || MendLines() || MendGeneral();
  }

 private:
  int count() const { return layout_.canvas(); }
  bool IsSame(double a, double b) const { return std::abs(a - b) <= layout_.precision(); }
  Hints HintsOf(int id, int axis) const { return {layout_, id, axis, layout_.family(id)}; }

  bool ForEachAxis(bool (Guesser::*mend)(int id, int axis)) {
    bool changed = false;
    for (int id = 0; id < count(); ++id) {
      for (const int axis : {0, 1}) changed |= layout_.IsEvidence(id) && (this->*mend)(id, axis);
    }
    return changed;
  }

  bool MendGeneral() {
    bool changed = false;
    for (int id = 0; id < count(); ++id) changed |= rules_.Mend(id);
    return changed;
  }

  // Gives the element the span that two others of its type and breadth share with each other.
  bool MendSize(int id, int axis) {
    if (!layout_.MayResize(id) || layout_.kind(id) == ElementKind::kPicture) return false;
    const Span own = layout_.span(id, axis);
    std::vector<int> peers;
    for (int other = 0; other < count(); ++other) {
      if (other == id || !layout_.IsEvidence(other) || !AreAlike(layout_, id, other, 1 - axis))
        continue;
      if (AreAlike(layout_, id, other, axis) &&
          IsSame(own.centre(), layout_.span(other, axis).centre()))
        return false;
      peers.push_back(other);
    }
    for (const int peer : peers) {
      const Span usual = layout_.span(peer, axis);
      const double change = std::abs(own.size() - usual.size());
      const auto agree = [&](int other) {
        const Span& span = layout_.span(other, axis);
        return IsSame(span.low, usual.low) && IsSame(span.high, usual.high);
      };
      const auto agreeing = std::ranges::count_if(peers, agree);
      if (change < kLeastResize || change > 0.35 * usual.size() ||
          change < kLeastResizeShare * usual.size() || agreeing < 2)
        continue;
      // A text's box often fits its words, so there one edge in line says nothing of the size.
      const int side =
          IsSame(own.centre(), usual.centre()) ? 1 : (IsSame(own.low, usual.low) ? 0 : 2);
      const bool fits_words = layout_.kind(id) <= ElementKind::kPlate || layout_.is_rough();
      if (!IsSame(own.At(side), usual.At(side)) || (side != 1 && fits_words)) continue;
      layout_.Resize(id, axis, usual,
                     side == 1 ? std::nullopt : std::optional(Reason{RuleKind::kLine, peer, side}));
      return true;
    }
    return false;
  }

  // Centres the element between two like ones, if that gives the gap that their run has elsewhere.
  // All that is in line with it comes along.
  bool MendGap(int id, int axis) {
    const auto next = [&](int of, int side) { return NeighbourOf(layout_, of, axis, side, true); };
    const int before = next(id, 0);
    const int after = next(id, 2);
    if (before < 0 || after < 0) return false;
    const double gap = (layout_.Gap(before, id, axis) + layout_.Gap(id, after, axis)) / 2;
    const double by = gap - layout_.Gap(before, id, axis);
    const auto goes_on = [&](int from, int side) {
      const int further = next(from, side);
      return further >= 0 &&
             std::abs(layout_.Gap(from, further, axis) - gap) <= kGapSame * layout_.precision();
    };
    if (std::abs(by) < std::max(kLeastGapShift, layout_.least_shift()) ||
        std::abs(by) > std::max(gap, kSlip) || gap < 0.004 ||
        (!goes_on(before, 0) && !goes_on(after, 2)))
      return false;
    ElementSet moving = layout_.family(id);
    const Hints hints = HintsOf(id, axis);
    for (const Hint& hint : hints.all()) {
      if (hint.reason.kind == RuleKind::kLine && IsSame(hint.shift, 0) &&
          layout_.parent(hint.reason.other) == layout_.parent(id))
        moving |= layout_.family(hint.reason.other);
    }
    if (moving[before] || moving[after] || !layout_.MayMove(moving) ||
        rules_.CountFaults(moving, axis, by) > rules_.CountFaults(moving, axis, 0))
      return false;
    layout_.Shift(id, moving, axis, by, {RuleKind::kStack, before});
    return true;
  }

  // Returns the strongest hint at that shift, which may be a little off it.
  std::optional<Hint> HintAt(const Hints& hints, double shift) const {
    std::optional<Hint> best;
    for (const Hint& hint : hints.all()) {
      if (IsSame(hint.shift, shift) && (!best || hint.weight > best->weight)) best = hint;
    }
    return best;
  }

  // Exchanges two elements that are abreast, if each belongs where the other is.
  bool MendExchange() {
    for (const int axis : {0, 1}) {
      std::vector<Hints> hints;
      hints.reserve(count());
      for (int id = 0; id < count(); ++id) hints.push_back(HintsOf(id, axis));
      for (int a = 0; a < count(); ++a) {
        for (int b = 0; b < a; ++b) {
          const ElementSet& first = layout_.family(a);
          const ElementSet& second = layout_.family(b);
          if (layout_.Gap(a, b, 1 - axis) >= 0 || (first & second).any() ||
              !layout_.MayMove(first | second))
            continue;
          const double by = layout_.span(b, axis).centre() - layout_.span(a, axis).centre();
          const auto gain = [&](int id, int other, double shift) {
            const std::optional<Hint> hint = HintAt(hints[id], shift);
            const bool has_peer = hint && hint->reason.kind == RuleKind::kLine &&
                                  hint->reason.other != other &&
                                  layout_.HaveSameType(id, hint->reason.other);
            return has_peer ? hints[id].SupportAt(shift) - kHeldInExchange * hints[id].SupportAt(0)
                            : 0;
          };
          if (std::abs(by) < kSlip ||
              hints[a].SupportAt(by) + hints[b].SupportAt(-by) < kNeededForExchange)
            continue;
          const auto [less, more] = std::minmax({gain(a, b, by), gain(b, a, -by)});
          if (less <= 0 || less + more < kNeededForExchange + 2 * kNeededPerLogCount * Log(count()))
            continue;
          const Hint of_a = *HintAt(hints[a], by);
          const Hint of_b = *HintAt(hints[b], -by);
          layout_.Shift(a, first, axis, of_a.shift, of_a.reason);
          layout_.Shift(b, second, axis, of_b.shift, of_b.reason);
          return true;
        }
      }
    }
    return false;
  }

  // Returns how badly the element would lie across the edges of others after the shift. Lying on
  // something that it was clear of counts too.
  double Straddle(int id, const ElementSet& moving, int axis, double by) const {
    const Extent place = Shifted(layout_.extent(id), axis, by);
    const double slack = 2 * layout_.precision();
    double worst = 0;
    for (int other = 0; other <= count(); ++other) {
      if (other < count() && (moving[other] || !layout_.IsEvidence(other))) continue;
      const Extent& its = layout_.extent(other);
      double depth = Depth(place, its);
      if (depth <= slack) continue;
      // How far one of the two would have to go to lie within the other.
      const auto out = [](const Extent& a, const Extent& b) {
        return std::max(Overhang(a[0], b[0]), Overhang(a[1], b[1]));
      };
      if (Depth(layout_.extent(id), its) > slack)
        depth = std::min({depth, out(place, its), out(its, place)});
      const ElementKind its_kind = other == count() ? ElementKind::kContainer : layout_.kind(other);
      const ElementKind loosest = std::max(layout_.kind(id), its_kind);
      double weight = loosest > ElementKind::kContainer ? kStraddleOfLayers : 1;
      if (loosest == ElementKind::kText) weight = kStraddleOfTexts;
      worst = std::max(worst, weight * std::min((depth - slack) / kStraddleDepth, 1.0));
    }
    return worst;
  }

  // Takes along those of the lead's contents that gain more by that than by staying.
  void ChooseContents(Move& move) const {
    const ElementSet& family = layout_.family(move.lead);
    move.moving = family;
    for (int id = 0; id < count(); ++id) {
      if (layout_.parent(id) != move.lead || layout_.group(move.lead)[id] || !family[id]) continue;
      const Hints hints(layout_, id, move.axis, family);
      const double gain = hints.SupportAt(move.by) - hints.SupportAt(0);
      const Span plate = layout_.span(move.lead, move.axis).Shifted(move.by);
      const Span& own = layout_.span(id, move.axis);
      const auto is_centred = [&](double by) { return IsSame(own.centre() + by, plate.centre()); };
      const bool may_stay = own.Shared(plate) > 0.9 * own.size() || own.Shared(plate) == 0;
      if (may_stay && (is_centred(0) || (gain < -1 && !is_centred(move.by)))) {
        move.moving &= ~layout_.family(id) | layout_.group(move.lead);
      } else {
        move.gain += kShareOfContents * std::clamp(gain, -2.0, 2.0);
      }
    }
  }

  Move BestMove(int id, int axis) const {
    Move best{.lead = id, .axis = axis};
    const ElementSet& family = layout_.family(id);
    if (!layout_.IsEvidence(id) || !layout_.MayMove(family)) return best;
    const Hints hints = HintsOf(id, axis);
    double hold = hints.Hold();
    // A group is held by whatever holds any of its members.
    ForEachIn(layout_.group(id), count(), [&](int member) {
      if (member != id) hold = std::max(hold, HintsOf(member, axis).Hold());
    });
    double needed = kNeeded + kHoldFactor * hold + kNeededPerLogCount * Log(count());
    if (layout_.is_rough()) needed += kNeededIfRough;
    if (layout_.kind(id) == ElementKind::kText || layout_.kind(id) >= ElementKind::kPicture)
      needed += kNeededIfFree;
    const int plate = layout_.parent(id);

    for (const Hint& hint : hints.all()) {
      const double length = std::abs(hint.shift);
      if (length < layout_.least_shift() || length > kReach) continue;
      const double support = hints.SupportAt(hint.shift);
      // Of hints at about the same place, the strongest one decides exactly where.
      Move move{support - needed + hint.weight / 100, id, axis, hint.shift, {}, hint.reason};
      if (length > kSlip) move.gain -= kNeededIfLong + (length < 0.028 ? kNeededIfMid : 0);
      if (plate != count()) {
        const bool leaves = Overhang(layout_.span(id, axis).Shifted(hint.shift),
                                     layout_.span(plate, axis)) > layout_.span(id, axis).size() / 2;
        move.gain += leaves ? -kNeededToLeave : kSparedOnPlate;
      }
      if (length < 0.0075) move.gain -= kNeededIfTiny;
      if (support <= std::max(hold, kCentredOnly) ||
          move.gain + kForStraddle + kForFault <= best.gain)
        continue;
      ChooseContents(move);
      const int faults = rules_.CountFaults(move.moving, axis, hint.shift) -
                         rules_.CountFaults(move.moving, axis, 0);
      move.gain += kForStraddle * Straddle(id, family, axis, 0) -
                   (kForStraddle + kAgainstStraddle) * Straddle(id, family, axis, hint.shift);
      if (faults < 0) move.gain += kForFault;
      if (faults <= 0 && move.gain > best.gain) best = move;
    }
    return best;
  }

  // Makes the best moves first, and judges each of the others again after them.
  bool MendLines() {
    std::vector<Move> moves;
    for (int id = 0; id < count(); ++id) {
      for (const int axis : {0, 1}) {
        if (const Move move = BestMove(id, axis); move.gain > 0) moves.push_back(move);
      }
    }
    std::ranges::sort(moves, {}, [](const Move& m) { return std::tuple(-m.gain, m.lead, m.axis); });
    for (const Move& planned : moves) {
      const Move move = BestMove(planned.lead, planned.axis);
      if (move.gain > 0) layout_.Shift(move.lead, move.moving, move.axis, move.by, move.reason);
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
