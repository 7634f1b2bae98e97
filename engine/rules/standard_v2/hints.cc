#include "engine/rules/standard_v2/hints.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace layoutenv::standard_v2 {
namespace {

// Only so many of the nearest elements give hints, which bounds the work.
constexpr std::size_t kMostSources = 40;

// The weight of a line, by its anchor. Text is read from the top left, so its other edges meet by
// chance more often than by design.
constexpr std::array kOfAnchor = {1.0, 1.0, 0.6, 0.8, 1.0, 0.45};
// Both edges in line say more than one.
constexpr double kBothEdges = 1.7;
// A line says so much less, or more, if the other element is like this.
constexpr double kOfOtherType = 0.8;
constexpr double kOnOtherPlate = 0.8;
constexpr double kOfOtherLength = 0.6;
constexpr double kOfSameBreadth = 1.25;
constexpr double kOverlapping = 0.55;
constexpr double kFarAway = 0.65;
// From this distance along the line, an element is far away.
constexpr double kFarDistance = 0.25;

// The weights of the other relations. The less room there is for doubt, the greater they are.
constexpr double kCentredOnButton = 2.8;
constexpr double kDocked = 3;
constexpr double kCentredAlone = 1.2;
constexpr double kCentred = 0.6;
constexpr double kHalfWayDown = 0.15;
constexpr double kEvenlyBetween = 1.2;
constexpr double kGapOfRun = 0.65;
constexpr double kGapOfAny = 0.2;
constexpr double kSameMargin = 0.55;
constexpr double kSameGap = 0.3;
constexpr double kContact = 0.3;

// A hint's weight falls to nothing this many times the layout's precision away.
constexpr double kHintWidth = 2.7;

class HintFinder {
 public:
  HintFinder(const WorkingLayout& layout, int element, int axis, const ElementSet& moving)
      : layout_(layout), element_(element), axis_(axis), moving_(moving) {}

  std::vector<Hint> Find() && {
    FromPlate(layout_.canvas());
    if (plate_ != layout_.canvas() && !moving_[plate_] && !layout_.IsContent(plate_))
      FromPlate(plate_);
    if (layout_.IsBar(element_, axis_)) FromEdges();
    for (const auto& [distance, other] : Sources()) {
      FromLines(other);
      FromMargins(other);
      FromGapsOf(other);
    }
    FromGaps(false);
    FromGaps(true);
    return std::move(hints_);
  }

 private:
  const Span& SpanOf(int id) const { return layout_.span(id, axis_); }
  bool HasSameSize(int other, int axis) const {
    return std::abs(layout_.span(element_, axis).size() - layout_.span(other, axis).size()) <=
           2 * layout_.precision();
  }
  int Neighbour(int of, int side, bool is_alike) const {
    const int found = NeighbourOf(layout_, of, axis_, side, is_alike);
    return found >= 0 && moving_[found] ? -1 : found;
  }
  void Add(int side, double place, double weight, const Reason& reason) {
    hints_.push_back({place - own_.At(side), weight, reason});
  }
  // An element that touches an edge may be meant to, but none is pulled there.
  void AddContact(int side, double place, const Reason& reason) {
    if (std::abs(place - own_.At(side)) < 2 * layout_.precision())
      Add(side, place, kContact, reason);
  }

  std::vector<std::pair<double, int>> Sources() const {
    std::vector<std::pair<double, int>> sources;
    for (int other = 0; other < layout_.canvas(); ++other) {
      if (moving_[other] || !layout_.IsEvidence(other) || layout_.family(other)[element_] ||
          layout_.AreCopies(element_, other))
        continue;
      sources.emplace_back(std::abs(own_.centre() - SpanOf(other).centre()) +
                               std::max(layout_.Gap(element_, other, 1 - axis_), 0.0) / 2,
                           other);
    }
    if (sources.size() > kMostSources) {
      std::ranges::sort(sources);
      sources.resize(kMostSources);
    }
    return sources;
  }

  bool IsAloneOn(int plate) const {
    bool is_alone = true;
    ForEachIn(~moving_, layout_.canvas(), [&](int other) {
      const Extent& its = layout_.extent(other);
      is_alone &= other == plate || SharedArea(its, layout_.extent(plate)) < Area(its) / 4 ||
                  Area(its) > Area(layout_.extent(plate));
    });
    return is_alone;
  }

  void FromEdges() {
    for (const int side : {0, 2}) {
      const double edge = side == 0 ? 0 : 1;
      if (std::abs(own_.At(side) - edge) <= kSlip)
        Add(side, edge, kDocked, {RuleKind::kMargin, layout_.canvas(), side});
    }
  }

  void FromPlate(int plate) {
    // The middle of a plate that bleeds is not where it seems to be.
    if (Overhang(SpanOf(plate), {0, 1}) > kSlip) return;
    double weight = plate == layout_.canvas() && axis_ == 1 ? kHalfWayDown : kCentred;
    if (plate != layout_.canvas() && IsAloneOn(plate) &&
        layout_.kind(plate) != ElementKind::kPicture && SpanOf(plate).size() < 4 * own_.size()) {
      weight = layout_.kind(plate) == ElementKind::kPlate ? kCentredOnButton : kCentredAlone;
      // A label with far more room after it than before it is set flush left.
      const double before = own_.low - SpanOf(plate).low;
      if (axis_ == 0 && before > 0 && 4 * before < SpanOf(plate).high - own_.high)
        Add(0, own_.low, weight, {RuleKind::kMargin, plate, 0});
    }
    Add(1, SpanOf(plate).centre(), weight, {RuleKind::kCentred, plate, 1});
    for (const int side : {0, 2})
      AddContact(side, SpanOf(plate).At(side), {RuleKind::kMargin, plate, side});
  }

  void FromLines(int other) {
    const double across = layout_.Gap(element_, other, 1 - axis_);
    double weight = 1 - (1 - kFarAway) * std::clamp(across / kFarDistance, 0.0, 1.0);
    if (across < -2 * layout_.precision()) weight *= kOverlapping;
    if (!layout_.HaveSameType(element_, other)) weight *= kOfOtherType;
    if (layout_.parent(other) != plate_) weight *= kOnOtherPlate;
    if (HasSameSize(other, 1 - axis_)) weight *= kOfSameBreadth;
    if (HasSameSize(other, axis_)) {
      Add(1, SpanOf(other).centre(), weight * kBothEdges, {RuleKind::kLine, other, 1});
      return;
    }
    const auto [shorter, longer] = std::minmax({own_.size(), SpanOf(other).size()});
    weight *= kOfOtherLength + (1 - kOfOtherLength) * shorter / longer;
    for (const int side : {0, 1, 2}) {
      Add(side, SpanOf(other).At(side), weight * kOfAnchor[3 * axis_ + side],
          {RuleKind::kLine, other, side});
    }
  }

  // A like element has the same padding on its own plate, or the opposite margin on this one.
  void FromMargins(int other) {
    const int its_plate = layout_.parent(other);
    const Span& plate = SpanOf(plate_);
    if (plate_ != layout_.canvas() && moving_[plate_]) return;
    if (its_plate == plate_) {
      if (axis_ == 1 || layout_.Gap(element_, other, 1) >= 0) return;
      const int side = SpanOf(other).centre() > own_.centre() ? 0 : 2;
      Add(side, plate.low + plate.high - SpanOf(other).At(2 - side), kSameMargin,
          {RuleKind::kMargin, plate_, side});
    } else if (std::max(its_plate, plate_) != layout_.canvas() &&
               AreAlike(layout_, plate_, its_plate, axis_) &&
               AreAlike(layout_, element_, other, 1) &&
               layout_.Gap(plate_, its_plate, axis_) > -2 * layout_.precision()) {
      Add(0, plate.low + SpanOf(other).low - SpanOf(its_plate).low, kSameMargin,
          {RuleKind::kMargin, plate_, 0});
    }
  }

  // A like element beside this one has the same gap to a like neighbour.
  void FromGapsOf(int other) {
    if (!AreAlike(layout_, element_, other, axis_) || layout_.Gap(element_, other, axis_) >= 0)
      return;
    for (const int side : {0, 2}) {
      const int own = neighbours_[side];
      const int its = own < 0 ? -1 : NeighbourOf(layout_, other, axis_, side, false);
      if (its < 0 || its == own || !AreAlike(layout_, own, its, axis_)) continue;
      Add(side, SpanOf(own).At(2 - side) + (1 - side) * layout_.Gap(other, its, axis_), kSameGap,
          {RuleKind::kStack, own});
    }
  }

  void FromGaps(bool is_alike) {
    const double weight = is_alike ? kGapOfRun : kGapOfAny;
    const std::array near =
        is_alike ? std::array{Neighbour(element_, 0, true), -1, Neighbour(element_, 2, true)}
                 : neighbours_;
    for (const int side : {0, 2}) {
      if (near[side] < 0) continue;
      const double edge = SpanOf(near[side]).At(2 - side);
      const Reason reason{RuleKind::kStack, near[side]};
      if (!is_alike) AddContact(side, edge, reason);
      const int next = Neighbour(near[side], side, is_alike);
      if (next >= 0)
        Add(side, edge + (1 - side) * layout_.Gap(near[side], next, axis_), weight, reason);
    }
    if (near[0] < 0 || near[2] < 0) return;
    Add(1, (SpanOf(near[0]).high + SpanOf(near[2]).low) / 2, is_alike ? kEvenlyBetween : kGapOfAny,
        {RuleKind::kStack, near[0]});
  }

  const WorkingLayout& layout_;
  int element_;
  int axis_;
  const ElementSet& moving_;
  Span own_ = SpanOf(element_);
  int plate_ = layout_.parent(element_);
  std::array<int, 3> neighbours_ = {Neighbour(element_, 0, false), -1,
                                    Neighbour(element_, 2, false)};
  std::vector<Hint> hints_;
};

}  // namespace

Hints::Hints(const WorkingLayout& layout, int element, int axis, const ElementSet& moving)
    : hints_(HintFinder(layout, element, axis, moving).Find()), precision_(layout.precision()) {
  std::ranges::sort(hints_, {}, [](const Hint& hint) {
    return std::tuple(hint.shift, hint.weight, hint.reason.other, hint.reason.kind,
                      hint.reason.side);
  });
}

double Hints::SupportAt(double shift, int count) const {
  std::array<double, 3> best{};
  for (auto hint =
           std::ranges::lower_bound(hints_, shift - kHintWidth * precision_, {}, &Hint::shift);
       hint != hints_.end() && hint->shift < shift + kHintWidth * precision_; ++hint) {
    double weight = hint->weight * (1 - std::abs(hint->shift - shift) / (kHintWidth * precision_));
    for (double& kept : best) {
      if (weight > kept) std::swap(weight, kept);
    }
  }
  return std::accumulate(best.begin(), best.begin() + count, 0.0);
}

double Hints::BestElsewhere(double shift, double reach) const {
  double best = 0;
  for (const Hint& hint : hints_) {
    const double nearest = std::min(std::abs(hint.shift), std::abs(hint.shift - shift));
    if (std::abs(hint.shift) <= reach && nearest > 2 * kHintWidth * precision_)
      best = std::max(best, SupportAt(hint.shift));
  }
  return best;
}

int NeighbourOf(const WorkingLayout& layout, int element, int axis, int side, bool is_alike) {
  const double sign = side - 1;
  const Span& own = layout.span(element, axis);
  int nearest = -1;
  for (int other = 0; other < layout.canvas(); ++other) {
    const Span& span = layout.span(other, axis);
    if (layout.parent(other) != layout.parent(element) || !layout.IsEvidence(other) ||
        sign * (span.centre() - own.At(side)) <= 0 ||
        layout.Gap(element, other, 1 - axis) >=
            -std::min(2 * layout.precision(), layout.span(element, 1 - axis).size() / 2) ||
        (is_alike && !AreAlike(layout, element, other, 1)))
      continue;
    if (nearest < 0 || sign * (span.At(2 - side) - layout.span(nearest, axis).At(2 - side)) < 0)
      nearest = other;
  }
  return nearest;
}

bool AreAlike(const WorkingLayout& layout, int a, int b, int axis) {
  return layout.HaveSameType(a, b) &&
         std::abs(layout.span(a, axis).size() - layout.span(b, axis).size()) <=
             2 * layout.precision();
}

}  // namespace layoutenv::standard_v2
