#include "engine/rules/standard_v2/defects.h"

#include <bit>

#include "engine/rules/standard_v2/sentences.h"

namespace layoutenv::standard_v2 {
namespace {

// Arrays show no more room than this, which is also what they show without a rule.
constexpr Length kAmpleRoom = 200'000;

// Lengths are shown to 3 decimals.
constexpr Length kShownStep = 1'000;

// A change of one element along one axis.
struct Shift {
  int element = 0;
  int axis = 0;
  Length by = 0;
};

// A defect before it is put into words.
struct Finding {
  int rule = 0;
  Shift shift;
  int other = -1;                    // The element that it is measured against, if there is one.
  std::optional<Length> value = {};  // The gap, margin or size, if that is out of its range.
};

// Returns the shortest way out of the other element.
Shift WayApart(const AnchorTable& anchors, int element, int other) {
  const int axis = anchors.Gap(element, other, 0) > anchors.Gap(element, other, 1) ? 0 : 1;
  const Length after = anchors.GapAfter(other, element, axis);
  const Length before = anchors.GapAfter(element, other, axis);
  return {element, axis, after > before ? -after : before};
}

// The same, but the other way along that axis if another defect sends it out on that side anyway.
Shift WayApart(const AnchorTable& anchors, int element, int other, std::span<const Finding> known) {
  const Shift shortest = WayApart(anchors, element, other);
  const int axis = shortest.axis;
  const Length back = shortest.by > 0 ? anchors.GapAfter(element, other, axis)
                                      : -anchors.GapAfter(other, element, axis);
  const bool is_sent_back = std::ranges::any_of(known, [&](const Finding& finding) {
    const Shift& shift = finding.shift;
    return finding.other == other && shift.element == element && shift.axis == axis &&
           (back > 0 ? shift.by >= back : shift.by <= back);
  });
  return is_sent_back ? Shift{element, axis, back} : shortest;
}

// Returns the element that it collides with most deeply.
std::optional<int> WorstCollision(const Constraints& constraints, const AnchorTable& anchors,
                                  int element, int end) {
  std::optional<int> worst;
  Length deepest = 0;
  for (int other = 0; other < end; ++other) {
    if (const Length depth = constraints.Collision(anchors, element, other); depth > deepest) {
      deepest = depth;
      worst = other;
    }
  }
  return worst;
}

// Returns about the shortest way off the subject, if the box is on it. Leaving the canvas clears
// any box, so that way is taken only if there is no other.
std::optional<Shift> WayClear(const Clearance& clearance, const Box& box, const SaliencyMap* map) {
  if (map == nullptr || clearance.Cover(box, *map) <= clearance.most) return std::nullopt;
  constexpr Length kFirstTry = 5'000;
  for (Length length = kFirstTry; length < kWhole; length += std::max(kFirstTry, length / 8)) {
    for (const int axis : {1, 0}) {
      for (const Length by : {length, -length}) {
        Box moved = box;
        double& centre = axis == 0 ? moved.cx : moved.cy;
        centre += ToFraction(by);
        const double reach = (by > 0 ? centre : 1 - centre) + (axis == 0 ? box.w : box.h) / 2;
        if (reach <= 1 && clearance.Cover(moved, *map) <= clearance.most) {
          return Shift{clearance.element, axis, by};
        }
      }
    }
  }
  return Shift{clearance.element, 1, ToLength(1 + clearance.padding - box.top())};
}

// By axis and element, its worst miss of a rule that is not about lines or equal gaps.
using Misplaced = std::array<std::array<Length, kMaxElements>, 2>;

// Finds the peers that are out of step with the middle one, if their spread is too wide. In a line,
// the others follow the element that is least out of its place, or else one that must stay.
void FindStrays(std::span<const Constraint> peers, const AnchorTable& anchors,
                const ElementSet& staying, const Misplaced& misplaced,
                std::vector<Finding>& findings) {
  // Unlike std::pair, it is not zeroed first.
  struct Measured {
    Length value;
    int peer;
    auto operator<=>(const Measured&) const = default;
  };
  std::array<Measured, kMaxElements> room;
  const auto values = std::span(room).first(peers.size());
  for (std::size_t i = 0; i < peers.size(); ++i) {
    values[i] = {peers[i].ValueIn(anchors), static_cast<int>(i)};
  }
  std::ranges::sort(values);
  if (values.back().value - values.front().value <= peers[0].spread) return;
  const bool is_line = peers[0].other() == anchors.canvas();
  const Length median = values[(peers.size() - 1) / 2].value;
  const auto [usual, middle] = std::ranges::min(values, {}, [&](const auto& one) {
    const Constraint& peer = peers[one.peer];
    return std::tuple(is_line ? misplaced[peer.axis()][peer.subject()] : 0,
                      is_line && !staying[peer.subject()], std::abs(one.value - median));
  });
  for (const auto& [value, i] : values) {
    const Constraint& peer = peers[i];
    // A gap that is out of its range has a defect already.
    const bool is_in_range = value >= peer.low && value <= peer.high;
    const bool is_usual_in_range = usual >= peer.low && usual <= peer.high;
    if (2 * std::abs(value - usual) <= peer.spread || !is_in_range || !is_usual_in_range) continue;
    findings.push_back({peer.rule,
                        {peer.subject(), peer.axis(), usual - value},
                        is_line ? peers[middle].subject() : peer.other()});
  }
}

void FindLinear(const Constraints& constraints, const AnchorTable& anchors,
                std::vector<Finding>& findings) {
  const std::span<const Constraint> linear = constraints.linear;
  Misplaced misplaced{};
  for (const Constraint& c : linear) {
    const Length value = c.ValueIn(anchors);
    if ((value >= c.low && value <= c.high) || c.is_implied) continue;
    // It aims a little within the range, so that rounding does not leave it outside.
    const Length within = std::min((c.high - c.low) / 2, kUnseen);
    const Length change = std::clamp(value, c.low + within, c.high - within) - value;
    const Length shown = change > 0 ? Floor(value, kShownStep) : Ceiling(value, kShownStep);
    const bool has_other = c.other() != anchors.canvas() && !c.is_size();
    Finding finding{c.rule, {c.subject(), c.axis(), change}, has_other ? c.other() : -1, shown};
    const bool is_gap =
        SideOf(AnchorTable::AnchorOf(c.slots[0])) != SideOf(AnchorTable::AnchorOf(c.slots[1]));
    if (has_other && is_gap && constraints.staying[c.subject()] &&
        !constraints.staying[c.other()]) {
      finding.shift = {c.other(), c.axis(), -change};
      finding.other = c.subject();
    }
    findings.push_back(finding);
    Length& worst = misplaced[c.axis()][finding.shift.element];
    worst = std::max(worst, std::abs(change));
  }
  for (std::size_t i = 0; i < linear.size(); ++i) {
    if (linear[i].end_peer != i + 1) continue;
    FindStrays(linear.first(i + 1).subspan(linear[i].first_peer), anchors, constraints.staying,
               misplaced, findings);
  }
}

void Describe(const Finding& finding, const Rule& rule, Defect& defect) {
  const auto [element, axis, by] = finding.shift;
  const int direction = (rule.kind == RuleKind::kSize ? 4 : 0) + 2 * axis + (by > 0 ? 0 : 1);
  const int thousandths = std::max((std::abs(by) + kShownStep / 2) / kShownStep, 1);
  defect.rule = finding.rule;
  defect.kind = rule.kind;
  defect.direction = static_cast<Direction>(direction);
  defect.amount = thousandths / 1e3;
  defect.elements.clear();
  defect.elements.reserve(3);
  defect.elements.push_back(element);
  if (rule.kind == RuleKind::kBalanced) defect.elements.push_back(rule.elements[0]);
  if (finding.other >= 0) defect.elements.push_back(finding.other);
  WriteSentence(defect, rule,
                finding.value ? std::optional(ToFraction(*finding.value)) : std::nullopt);
}

// Gathers the numbers of DefectRows. Training asks for them at every step, so this and the two
// functions that follow avoid branches that depend on the layout. What is demanded of the canvas
// goes into a row that nobody reads.
class Demands {
 public:
  static constexpr std::size_t kSizeGroup = kAllMetrics.size();

  explicit Demands(int elements) {
    std::fill_n(groups_.begin(), kGroups * (elements + 1), Four{} - kAmpleRoom);
  }

  // The element must go at least `least` and at most `most` along the axis.
  void Add(int element, std::size_t group, int axis, Length least, Length most) {
    static constexpr std::array<Four, 2> kOfAxis = {Four{-1, -1, 0, 0}, Four{0, 0, -1, -1}};
    const Four asked = {least, -most, least, -most};
    Four& known = groups_[kGroups * element + group];
    known = (kOfAxis[axis] & (asked > known)) != 0 ? asked : known;
  }

  void Add(Metric metric, const Shift& shift) {
    Add(shift.element, static_cast<std::size_t>(metric), shift.axis,
        shift.by > 0 ? shift.by : -kUnbounded, shift.by > 0 ? kUnbounded : shift.by);
  }

  void Write(std::span<DefectRow> rows) const {
    using Fractions = float __attribute__((vector_size(sizeof(Four))));
    const Four* lengths = groups_.data();
    for (DefectRow& row : rows) {
      for (std::array<float, 4>& group : row) {
        group = std::bit_cast<std::array<float, 4>>(__builtin_convertvector(*lengths++, Fractions) /
                                                    float{kWhole});
      }
    }
  }

 private:
  using Four = Length __attribute__((vector_size(4 * sizeof(Length))));
  static constexpr std::size_t kGroups = kSizeGroup + 1;

  std::array<Four, kGroups*(kMaxElements + 1)> groups_;
};

void DemandLinear(std::span<const Constraint> linear, const AnchorTable& anchors,
                  Demands& demands) {
  const int canvas = anchors.canvas();
  for (const Constraint& c : linear) {
    const Length value = c.ValueIn(anchors);
    Length least = c.low - value;
    Length most = c.high - value;
    const int axis = c.axis();
    if (c.is_size()) {
      demands.Add(c.subject(), Demands::kSizeGroup, axis, least, most);
      continue;
    }
    for (const Constraint& peer : linear.first(c.end_peer).subspan(c.first_peer)) {
      const Length offset = peer.ValueIn(anchors) - value;
      const Length spread = &peer == &c ? kUnbounded : c.spread;
      least = std::max(least, offset - spread);
      most = std::min(most, offset + spread);
    }
    // Being centred on the canvas goes with the margins here, since it too depends on no other box.
    const bool is_of_canvas =
        c.other() == canvas && c.metric == Metric::kAlignment && c.end_peer == 0;
    const auto group = static_cast<std::size_t>(is_of_canvas ? Metric::kBoundary : c.metric);
    demands.Add(c.subject(), group, axis, least, most);
    demands.Add(c.other(), group, axis, -most, -least);
    const int third = AnchorTable::ElementOf(c.slots[2]);
    if (third != canvas) demands.Add(third, group, axis, least, most);
  }
}

// Asks each element to leave the one that WorstCollision would name.
void DemandApart(const Constraints& constraints, const AnchorTable& anchors, Demands& demands) {
  // The depth, and below it a number that is larger for an earlier element.
  constexpr std::int64_t kIds = kMaxElements;
  std::array<std::int64_t, kMaxElements> worst;
  const int count = anchors.canvas();
  for (int a = 0; a < count; ++a) {
    std::int64_t own = 0;
    for (int b = 0; b < a; ++b) {
      const std::int64_t depth = constraints.Collision(anchors, a, b) * kIds + kIds - 1;
      own = std::max(own, depth - b);
      worst[b] = std::max(worst[b], depth - a);
    }
    worst[a] = own;
  }
  for (int a = 0; a < count; ++a) {
    if (worst[a] < kIds) continue;
    const auto other = static_cast<int>(kIds - 1 - worst[a] % kIds);
    demands.Add(Metric::kOverlap, WayApart(anchors, a, other));
  }
}

}  // namespace

std::vector<Defect> FindDefects(const Scene& scene, const Constraints& constraints,
                                std::span<const Box> boxes, std::size_t most,
                                std::vector<Defect> spare) {
  const AnchorTable anchors(boxes);
  std::vector<Finding> findings;
  findings.reserve(constraints.linear.size() + 2 * boxes.size());
  FindLinear(constraints, anchors, findings);
  // One collision an element keeps a pile's list short.
  for (int element = 1; element < anchors.canvas(); ++element) {
    if (const std::optional<int> other = WorstCollision(constraints, anchors, element, element)) {
      const auto weight = [&](int id) {
        return std::pair(constraints.staying[id], boxes[id].area());
      };
      const auto [mover, rest] = weight(element) <= weight(*other) ? std::pair(element, *other)
                                                                   : std::pair(*other, element);
      findings.push_back({constraints.apart_rule, WayApart(anchors, mover, rest, findings), rest});
    }
  }
  for (const Clearance& clearance : constraints.clearances) {
    if (const auto way = WayClear(clearance, boxes[clearance.element], scene.saliency.get())) {
      findings.push_back({clearance.rule, *way});
    }
  }
  std::ranges::sort(findings, [](const Finding& a, const Finding& b) {
    const auto rest = [](const Finding& f) {
      return std::tie(f.rule, f.shift.element, f.shift.axis, f.shift.by, f.other, f.value);
    };
    const Length longer = std::abs(a.shift.by) - std::abs(b.shift.by);
    return longer != 0 ? longer > 0 : rest(a) < rest(b);
  });
  spare.resize(std::min(most, findings.size()));
  for (std::size_t i = 0; i < spare.size(); ++i) {
    Describe(findings[i], scene.brief[findings[i].rule], spare[i]);
  }
  return spare;
}

void FillDefectRows(const Scene& scene, const Constraints& constraints, std::span<const Box> boxes,
                    std::span<DefectRow> rows) {
  const AnchorTable anchors(boxes);
  Demands demands(anchors.canvas());
  DemandLinear(constraints.linear, anchors, demands);
  DemandApart(constraints, anchors, demands);
  for (const Clearance& clearance : constraints.clearances) {
    if (const auto way = WayClear(clearance, boxes[clearance.element], scene.saliency.get())) {
      demands.Add(Metric::kOcclusion, *way);
    }
  }
  demands.Write(rows);
}

}  // namespace layoutenv::standard_v2
