// A brief must pin down what a viewer would notice, and no more. So on each axis it first states
// what is exact in the design: centres, lines and equal gaps. It then goes through all the other
// distances between boxes and to the canvas, shortest first, and states a range for each one that
// the rules so far would let change too much.
#include "engine/rules/standard_v2/derivation.h"

#include "engine/rules/standard_v2/freedom.h"
#include "engine/rules/standard_v2/relations.h"

namespace layoutenv::standard_v2 {
namespace {

// A stated distance may change by this share of itself, which a viewer hardly notices.
constexpr int kSlackPercent = 10;
// A range is wider than the smallest MOVE, so that one lands in it.
constexpr Length kLeastSlack = 5'000;
// Beyond this, a block looks misplaced however large the room around it.
constexpr Length kMostSlack = 15'000;
// A distance that is not stated may change by this share of itself, or by this more than its slack.
constexpr int kDriftPercent = 25;
constexpr Length kSpareDrift = 9'000;
// No element may end further than this from its place in the design, along an axis.
constexpr Length kMostDrift = 50'000;
// The least that a distance may change each way, so that a rounded answer can meet it.
constexpr Length kLeastRoom = 2'000;
// A saliency map places the subject's edge to about a hundredth.
constexpr Length kSubjectBlur = 11'000;
// Neighbours whose anchors are this near look as if they were in line, as in a design made by eye.
constexpr Length kRoughLine = 4'000;
constexpr Length kNeighbours = 100'000;
// Only a heap of overlapping boxes needs more rules than this for an element along an axis.
constexpr int kMostRulesPerElement = 4;

// A distance of the design that the brief may have to state: the gap from `base` to `element`, or
// the margin of `element` within `base` on one side.
struct Distance {
  enum Role : std::uint8_t {
    kSeparates,  // It keeps two boxes apart, or one within the other, or limits their overlap.
    kPlaces,     // Its sign does not matter.
    kAligns,     // It keeps an element in line with the background's subject.
  };
  static constexpr int kGap = 1;

  Length rank;  // How far apart the two look. It decides the order, and the slack.
  Length value;
  std::int16_t base;
  std::int16_t element;
  std::int8_t side;  // 0 or 2 for a margin, and otherwise kGap.
  Role role;

  Length slack() const { return std::clamp(rank / 100 * kSlackPercent, kLeastSlack, kMostSlack); }
};

struct Range {
  Length low;
  Length high;
};

// Returns the tolerance of anchors that are in line in the design, but for `spread`.
double ToleranceOfLine(Length spread) { return ToFraction(kInLine + Floor(spread + 400, 500)); }

// Returns by how much gaps or margins of that length may differ, and still look equal.
double ToleranceOfEquals(Length length, Length spread) {
  return ToFraction(Floor(std::clamp(length / 8, kLeastRoom, 2 * kUnseen) + spread + 400, 500));
}

Range RangeOf(const Distance& d) {
  const Length slack = d.role == Distance::kAligns ? kLeastRoom : d.slack();
  Range range{d.value - slack, d.value + slack};
  if (d.role == Distance::kSeparates) {
    const bool is_margin = d.side != Distance::kGap;
    if (is_margin && std::abs(d.value) <= kSame) return {-kUnseen, kUnseen};
    // Cramped looks worse than loose, and an overlap or a bleed must not deepen.
    range.low = std::min(std::max(range.low, d.value / 10 * 9), d.value - kLeastRoom);
    range.high = std::max(range.high, range.low + 2 * kLeastSlack);
    if (is_margin && d.value < 0) range.high = std::min(range.high, kSame);
  }
  // Round numbers are easier to read, and do not give the design away.
  const Length step = slack == kMostSlack && d.value >= 0 ? 5'000 : 1'000;
  return {Floor(range.low, step), Ceiling(range.high, step)};
}

// Derives the rules of one axis.
class AxisRules {
 public:
  AxisRules(const AnchorTable& anchors, const Nesting& nesting, int axis, Brief& brief)
      : anchors_(anchors),
        parent_(nesting.parent),
        below_(nesting.below),
        axis_(axis),
        brief_(brief) {}

  void Add(const std::optional<Box>& subject) {
    AddLines(AddCentres());
    AddRoughLines();
    if (subject) AlignWithSubject(*subject);
    AddBalances();
    AddEqualGaps();
    for (const Distance& distance : Distances()) {
      if ((distance.base == canvas_ || HasRoom()) && !IsHeld(distance)) State(distance);
    }
  }

 private:
  std::optional<int> TargetOf(int box) const {
    return box == canvas_ ? std::nullopt : std::optional(box);
  }
  bool HasRoom() const { return brief_.size() < most_rules_; }
  Length At(int box, int side) const { return anchors_.At(box, axis_, side); }
  bool AreAbreast(int a, int b) const {
    return parent_[a] == parent_[b] && anchors_.Gap(a, b, 1 - axis_) < 0;
  }

  // Returns the elements that are centred on what they lie on.
  ElementSet AddCentres() {
    ElementSet centred;
    const std::size_t first_rule = brief_.size();
    for (int element = 0; element < canvas_; ++element) {
      const int parent = parent_[element];
      const Length offset = std::abs(At(element, 1) - At(parent, 1));
      if (offset > kSame) continue;
      auto rule = std::ranges::find(brief_.begin() + static_cast<std::ptrdiff_t>(first_rule),
                                    brief_.end(), TargetOf(parent), &Rule::target);
      if (rule == brief_.end()) {
        rule = brief_.insert(rule, {RuleKind::kCentred, {}, TargetOf(parent), AnchorAt(axis_, 1)});
      }
      rule->elements.push_back(element);
      rule->tolerance = std::max(rule->tolerance.value_or(0), ToleranceOfLine(offset));
      centred[element] = true;
      TieAnchors(parent, element, 1);
    }
    return centred;
  }

  void AddLines(const ElementSet& centred) {
    for (Rule& line : FindLines(anchors_, axis_, centred)) {
      for (const int element : std::span(line.elements).subspan(1)) {
        TieAnchors(line.elements[0], element, SideOf(*line.anchor));
      }
      const auto place = [&](int element) { return At(element, SideOf(*line.anchor)); };
      const auto [least, most] = std::ranges::minmax(line.elements, {}, place);
      line.tolerance = ToleranceOfLine(place(most) - place(least));
      brief_.push_back(std::move(line));
    }
  }

  void AddRoughLines() {
    for (int a = 0; a < canvas_; ++a) {
      for (int b = 0; b < a && HasRoom(); ++b) {
        for (const int side : {0, 1, 2}) {
          const Length offset = std::abs(At(a, side) - At(b, side));
          if (offset > kRoughLine || anchors_.Gap(a, b, 1 - axis_) > kNeighbours ||
              freedom_.AreTied(a, b, 4 * kUnseen))
            continue;
          const Length tolerance = Ceiling(offset + kUnseen, 1'000);
          brief_.push_back({.kind = RuleKind::kLine,
                            .elements = {b, a},
                            .anchor = AnchorAt(axis_, side),
                            .tolerance = ToFraction(tolerance)});
          TieAnchors(b, a, side, tolerance);
        }
      }
    }
  }

  void AlignWithSubject(const Box& subject) {
    for (int element = 0; element < canvas_; ++element) {
      for (const int side : {0, 1, 2}) {
        const Length offset = At(element, side) - ToLength(Anchors(subject)[3 * axis_ + side]);
        const bool is_in_line = std::abs(offset) <= (side == 1 ? kSubjectBlur / 2 : kSubjectBlur);
        if (!is_in_line || parent_[element] != canvas_ ||
            freedom_.AreTied(canvas_, element, 2 * kUnseen))
          continue;
        Distance margin = std::ranges::min(MarginOf(element, canvas_, 0),
                                           MarginOf(element, canvas_, 2), {}, &Distance::rank);
        margin.role = Distance::kAligns;
        State(margin);
      }
    }
  }

  void TieAnchors(int from, int to, int side, Length tolerance = kUnseen) {
    const Length offset = At(to, side) - At(from, side);
    freedom_.Tie(from, to, tolerance + offset, tolerance - offset);
  }

  // States equal margins: of all that lies on one box, and of each row of it.
  void AddBalances() {
    const std::size_t first_rule = brief_.size();
    const auto balance = [&](int first, int last, int parent) {
      const Length margin = anchors_.Margin(first, parent, axis_, 0);
      const Length difference = std::abs(margin - anchors_.Margin(last, parent, axis_, 2));
      if (first == last || difference > kSame / 2) return;
      const auto tied = [&](int a, int b) { return freedom_.AreTied(a, b, 2 * kUnseen); };
      if (tied(first, parent) && tied(last, parent)) return;
      for (const Rule& rule : std::span(brief_).subspan(first_rule)) {
        if (tied(rule.elements[0], first) && tied(rule.elements[1], last)) return;
      }
      brief_.push_back({RuleKind::kBalanced, {first, last}, TargetOf(parent), AnchorAt(axis_, 1)});
      brief_.back().tolerance = ToleranceOfEquals(margin, difference);
    };
    for (int element = 0; element < canvas_; ++element) {
      // The pair is found from its first element.
      bool leads_all = true;
      bool leads_row = true;
      int last_of_all = element;
      int last_of_row = element;
      for (int other = 0; other < canvas_ && leads_row; ++other) {
        if (parent_[other] != parent_[element]) continue;
        const bool is_abreast = AreAbreast(element, other);
        if (At(other, 0) < At(element, 0) - kSame) {
          leads_all = false;
          leads_row = !is_abreast;
        }
        if (At(other, 2) > At(last_of_all, 2) + kSame) last_of_all = other;
        if (is_abreast && At(other, 2) > At(last_of_row, 2) + kSame) last_of_row = other;
      }
      if (leads_row) balance(element, last_of_row, parent_[element]);
      if (leads_all) balance(element, last_of_all, parent_[element]);
    }
  }

  Distance GapBetween(int first, int second) const {
    const Length gap = anchors_.GapAfter(first, second, axis_);
    return {std::abs(gap),
            gap,
            static_cast<std::int16_t>(first),
            static_cast<std::int16_t>(second),
            Distance::kGap,
            Distance::kSeparates};
  }

  Distance MarginOf(int element, int base, int side) const {
    const Length margin = anchors_.Margin(element, base, axis_, side);
    return {std::abs(margin),
            margin,
            static_cast<std::int16_t>(base),
            static_cast<std::int16_t>(element),
            static_cast<std::int8_t>(side),
            Distance::kSeparates};
  }

  // Returns each element's next neighbour, where each is the other's nearest, or else -1.
  std::array<int, kMaxElements> Successors() const {
    std::array<int, kMaxElements> next;
    std::array<int, kMaxElements> previous;
    std::fill_n(next.begin(), canvas_, -1);
    std::fill_n(previous.begin(), canvas_, -1);
    for (int a = 0; a < canvas_; ++a) {
      for (int b = 0; b < canvas_; ++b) {
        if (anchors_.GapAfter(a, b, axis_) < -kSame || At(a, 1) >= At(b, 1) || !AreAbreast(a, b))
          continue;
        if (next[a] < 0 || At(b, 0) < At(next[a], 0) - kSame) next[a] = b;
        if (previous[b] < 0 || At(a, 2) > At(previous[b], 2) + kSame) previous[b] = a;
      }
    }
    for (int a = 0; a < canvas_; ++a) {
      if (next[a] >= 0 && previous[next[a]] != a) next[a] = -1;
    }
    return next;
  }

  void AddEqualGaps() {
    const std::array<int, kMaxElements> next = Successors();
    const auto gap_after = [&](int element) {
      return anchors_.GapAfter(element, next[element], axis_);
    };
    ElementSet follows;
    for (int element = 0; element < canvas_; ++element) {
      if (next[element] >= 0) follows[next[element]] = true;
    }
    for (int head = 0; head < canvas_; ++head) {
      if (follows[head]) continue;
      for (int first = head, last = head; next[first] >= 0; first = last) {
        int gaps = 0;
        for (; next[last] >= 0 && std::abs(gap_after(last) - gap_after(first)) <= kSame; ++gaps) {
          last = next[last];
        }
        if (gaps < 2 || gap_after(first) < kLeastSlack) continue;
        Rule rule = RuleFor(GapBetween(first, next[first]));
        while (rule.elements.back() != last) rule.elements.push_back(next[rule.elements.back()]);
        if (HasRepeatedHeight(rule.elements)) {
          const auto [least, most] =
              std::ranges::minmax(std::span(rule.elements).first(gaps), {}, gap_after);
          rule.tolerance = ToleranceOfEquals(gap_after(least), gap_after(most) - gap_after(least));
        }
        if (!FollowsLines(rule)) AddGaps(std::move(rule));
      }
    }
  }

  // Uneven gaps show in a list of like things, but hardly between a title, a text and a button.
  bool HasRepeatedHeight(std::span<const int> elements) const {
    const auto size = [&](int element) { return anchors_.Size(element, 1); };
    return std::ranges::any_of(elements, [&](int a) {
      return std::ranges::count_if(
                 elements, [&](int b) { return std::abs(size(a) - size(b)) <= kSame; }) >= 3;
    });
  }

  // Whether lines already tie each of the rule's elements to those of a rule like it.
  bool FollowsLines(const Rule& rule) const {
    const auto tied = [&](int a, int b) { return freedom_.AreTied(a, b, 2 * kUnseen); };
    return std::ranges::any_of(brief_, [&](const Rule& other) {
      return other.kind == rule.kind && std::ranges::equal(other.elements, rule.elements, tied);
    });
  }

  Rule RuleFor(const Distance& d) const {
    const Range range = RangeOf(d);
    Rule rule{RuleKind::kMargin, {}, {}, {}, ToFraction(range.low), ToFraction(range.high)};
    if (d.side == Distance::kGap) {
      rule.kind = axis_ == 0 ? RuleKind::kRow : RuleKind::kStack;
      rule.elements = {d.base, d.element};
    } else {
      rule.target = TargetOf(d.base);
      rule.anchor = AnchorAt(axis_, d.side);
    }
    return rule;
  }

  // Takes in that the distance stays within the rule's range.
  void Tie(const Distance& d, const Rule& rule) {
    const Length back = d.value - ToLength(*rule.min);
    const Length on = ToLength(*rule.max) - d.value;
    d.side == 2 ? freedom_.Tie(d.base, d.element, on, back)
                : freedom_.Tie(d.base, d.element, back, on);
  }

  void AddGaps(Rule rule) {
    for (std::size_t i = 1; i < rule.elements.size(); ++i) {
      Tie(GapBetween(rule.elements[i - 1], rule.elements[i]), rule);
    }
    brief_.push_back(std::move(rule));
  }

  void State(const Distance& d) {
    Rule rule = RuleFor(d);
    if (d.side == Distance::kGap) {
      AddGaps(std::move(rule));
      return;
    }
    // The elements that share the edge share the rule.
    for (int element = 0; element < canvas_; ++element) {
      const bool shares = parent_[element] == d.base && !has_margin_[d.side][element] &&
                          std::abs(At(element, d.side) - At(d.element, d.side)) <= kSame / 2;
      if (element != d.element && !shares) continue;
      if (parent_[element] == d.base) has_margin_[d.side][element] = true;
      rule.elements.push_back(element);
      Tie(MarginOf(element, d.base, d.side), rule);
    }
    brief_.push_back(std::move(rule));
  }

  // Whether the rules so far keep the distance near enough to the design's.
  bool IsHeld(const Distance& d) const {
    Length grows = freedom_.Most(d.base, d.element);
    Length shrinks = freedom_.Most(d.element, d.base);
    if (d.side == 2) std::swap(grows, shrinks);
    Length allowed = std::max(d.slack() + kSpareDrift, d.rank / 100 * kDriftPercent);
    if (d.base == canvas_) allowed = std::min(allowed, kMostDrift);
    if (std::max(grows, shrinks) > allowed) return false;
    if (d.role == Distance::kPlaces) {
      // Of two that follow each other, even across the page, the centres keep their order.
      return d.side != Distance::kGap || shrinks <= At(d.element, 1) - At(d.base, 1);
    }
    if (shrinks <= d.value / 3 && d.value >= kLeastSlack) return true;
    const Range range = RangeOf(d);
    return d.value - shrinks >= range.low && (d.value > kSame || d.value + grows <= range.high);
  }

  // Returns the distance by which a viewer would place one of the two against the other.
  Distance DistanceBetween(int a, int b) const {
    if (At(b, 1) < At(a, 1)) std::swap(a, b);
    Distance gap = GapBetween(a, b);
    const Length across = anchors_.Gap(a, b, 1 - axis_);
    if (gap.value >= across && gap.value >= -kSame) {
      gap.rank += 2 * std::max(across, 0);
      return gap;
    }
    // The smaller one is placed against the larger.
    if (anchors_.Size(a, axis_) > anchors_.Size(b, axis_)) std::swap(a, b);
    Distance nearest =
        std::min(MarginOf(a, b, 0), MarginOf(a, b, 2),
                 [](const Distance& x, const Distance& y) { return x.rank < y.rank; });
    nearest.role = Distance::kPlaces;
    if (gap.value >= 0 || gap.rank < nearest.rank) nearest = gap;
    if (across >= -kSame) {
      // The other axis keeps them apart, so this distance matters less.
      nearest.role = Distance::kPlaces;
      nearest.rank += 3 * std::max(across, 0) + kMostSlack;
    }
    return nearest;
  }

  std::vector<Distance> Distances() const {
    std::vector<Distance> all;
    all.reserve(static_cast<std::size_t>(canvas_) * (canvas_ + 7) / 2);
    const auto consider = [&](const Distance& distance) {
      if (!IsHeld(distance)) all.push_back(distance);
    };
    for (int element = 0; element < canvas_; ++element) {
      for (const int side : {0, 2}) {
        consider(MarginOf(element, canvas_, side));
        if (parent_[element] != canvas_) consider(MarginOf(element, parent_[element], side));
      }
      for (int other = 0; other < element; ++other) {
        if (!below_[element][other] && !below_[other][element])
          consider(DistanceBetween(other, element));
      }
    }
    std::ranges::sort(all, {}, [](const Distance& d) {
      return std::int64_t{d.rank} << 24U | d.base << 14U | d.element << 4U | d.side;
    });
    return all;
  }

  const AnchorTable& anchors_;
  const std::vector<int>& parent_;
  const std::vector<ElementSet>& below_;
  int axis_;
  Brief& brief_;
  int canvas_ = anchors_.canvas();
  Freedom freedom_{canvas_ + 1};
  std::size_t most_rules_ = brief_.size() + std::size_t{kMostRulesPerElement} * canvas_;
  std::array<ElementSet, 3> has_margin_;  // By side: those whose margin in their parent is stated.
};

}  // namespace

void DerivePlaces(std::span<const Box> design, const std::optional<Box>& subject, Brief& brief) {
  const AnchorTable anchors(design);
  const Nesting nesting(anchors);
  AddLayers(anchors, nesting, brief);
  for (const int axis : {0, 1}) AxisRules(anchors, nesting, axis, brief).Add(subject);
}

}  // namespace layoutenv::standard_v2
