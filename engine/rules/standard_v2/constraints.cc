#include "engine/rules/standard_v2/constraints.h"

namespace layoutenv::standard_v2 {
namespace {

// Half of the smallest MOVE or RESIZE, so that one always gets this near.
constexpr double kHalfStep = 0.005;
// Observations round a size by half of this.
constexpr double kSameSize = 0.001;

// Appends the linear constraints of one rule after another.
class Compiler {
 public:
  Compiler(const AnchorTable& start, std::vector<Constraint>& linear)
      : start_(start), linear_(linear) {}

  void Add(const Rule& rule, int index) {
    rule_ = index;
    const std::size_t first = linear_.size();
    if (rule.kind == RuleKind::kStack || rule.kind == RuleKind::kRow) {
      AddGaps(rule, first);
    } else if (rule.kind == RuleKind::kBalanced) {
      AddBalance(rule);
    } else {
      for (const int element : rule.elements) AddFor(rule, element);
      if (rule.kind == RuleKind::kLine) MakePeers(first, *rule.tolerance);
    }
  }

 private:
  static int Slot(int element, int axis, int side) {
    return AnchorTable::Slot(element, axis, side);
  }

  int zero() const { return Slot(start_.canvas(), 0, 0); }
  int TargetOf(const Rule& rule) const { return rule.target.value_or(start_.canvas()); }

  void Bound(Metric metric, int plus, int minus, Length low, Length high) {
    const auto narrow = [](int slot) { return static_cast<std::uint16_t>(slot); };
    linear_.push_back({.slots = {narrow(plus), narrow(minus), narrow(zero()), narrow(zero())},
                       .low = low,
                       .high = high,
                       .rule = narrow(rule_),
                       .metric = metric});
  }

  void BoundNear(Metric metric, int plus, int minus, Length value, const Rule& rule) {
    const Length tolerance = ToLength(*rule.tolerance);
    Bound(metric, plus, minus, value - tolerance, value + tolerance);
  }

  void BoundMargin(Metric metric, const Rule& rule, int element, int axis, int side) {
    const Length least = ToLength(*rule.min);
    const Length most = rule.max ? ToLength(*rule.max) : kUnbounded;
    Bound(metric, Slot(element, axis, side), Slot(TargetOf(rule), axis, side),
          side == 0 ? least : -most, side == 0 ? most : -least);
  }

  void MakePeers(std::size_t first, double tolerance) {
    for (Constraint& peer : std::span(linear_).subspan(first)) {
      peer.spread = ToLength(tolerance);
      peer.first_peer = static_cast<std::uint16_t>(first);
      peer.end_peer = static_cast<std::uint16_t>(linear_.size());
    }
  }

  void AddGaps(const Rule& rule, std::size_t first) {
    const int axis = rule.kind == RuleKind::kStack ? 1 : 0;
    const auto bound_each = [&](Metric metric, Length low, Length high) {
      for (std::size_t i = 1; i < rule.elements.size(); ++i) {
        Bound(metric, Slot(rule.elements[i], axis, 0), Slot(rule.elements[i - 1], axis, 2), low,
              high);
        linear_.back().is_implied = metric == Metric::kPlausibility;
      }
    };
    const Length least = ToLength(*rule.min);
    bound_each(Metric::kSpacing, least, rule.max ? ToLength(*rule.max) : kUnbounded);
    if (rule.tolerance) MakePeers(first, *rule.tolerance);
    // A gap that is only too narrow spoils the spacing. One that is gone spoils the order, too.
    bound_each(Metric::kPlausibility, std::min(least, 0), kUnbounded);
  }

  void AddBalance(const Rule& rule) {
    const int axis = AxisOf(*rule.anchor);
    BoundNear(Metric::kSpacing, Slot(rule.elements[1], axis, 2), Slot(TargetOf(rule), axis, 2), 0,
              rule);
    linear_.back().slots[2] = static_cast<std::uint16_t>(Slot(rule.elements[0], axis, 0));
    linear_.back().slots[3] = static_cast<std::uint16_t>(Slot(TargetOf(rule), axis, 0));
  }

  void AddFor(const Rule& rule, int element) {
    using enum Metric;
    if (rule.anchor) {
      const int axis = AxisOf(*rule.anchor);
      const int side = SideOf(*rule.anchor);
      if (rule.kind == RuleKind::kLine) {
        Bound(kAlignment, Slot(element, axis, side), zero(), -kUnbounded, kUnbounded);
      } else if (rule.kind == RuleKind::kCentred) {
        BoundNear(kAlignment, Slot(element, axis, 1), Slot(TargetOf(rule), axis, 1), 0, rule);
      } else {
        BoundMargin(rule.target ? kSpacing : kBoundary, rule, element, axis, side);
      }
      return;
    }
    for (const int axis : {0, 1}) {
      if (rule.kind == RuleKind::kInside) {
        for (const int side : {0, 2}) BoundMargin(kPlausibility, rule, element, axis, side);
      } else if (rule.kind == RuleKind::kSize) {
        const std::optional<double>& given = axis == 0 ? rule.w : rule.h;
        BoundNear(kPlausibility, Slot(element, axis, 2), Slot(element, axis, 0),
                  given ? ToLength(*given) : start_.Size(element, axis), rule);
      } else if (rule.kind == RuleKind::kStay) {
        BoundNear(kPlausibility, Slot(element, axis, 1), zero(), start_.At(element, axis, 1), rule);
      }
    }
  }

  const AnchorTable& start_;
  std::vector<Constraint>& linear_;
  int rule_ = 0;
};

// Returns, for each element, those that it must keep apart from under the rule.
std::vector<ElementSet> PairsApart(const Brief& brief, const Rule& apart, int count) {
  // What lies on a plate lies on all that the plate lies on.
  std::vector<ElementSet> below(count);
  ElementSet plates;
  for (const Rule& rule : brief) {
    if (rule.kind != RuleKind::kInside) continue;
    plates[*rule.target] = true;
    for (const int element : rule.elements) below[element][*rule.target] = true;
  }
  for (int plate = 0; plate < count; ++plate) {
    if (!plates[plate]) continue;
    for (ElementSet& set : below) {
      if (set[plate]) set |= below[plate];
    }
  }
  for (const Rule& rule : brief) {
    if (rule.kind != RuleKind::kLayered) continue;
    for (const int element : rule.elements) below[element][*rule.target] = true;
  }
  std::vector<ElementSet> pairs(count);
  for (const int a : apart.elements) {
    for (const int b : apart.elements) pairs[a][b] = a != b && !below[a][b] && !below[b][a];
  }
  return pairs;
}

}  // namespace

double Clearance::Cover(const Box& box, const SaliencyMap& map) const {
  const PixelBox pixels = map.PixelsOf({box.cx, box.cy, box.w + 2 * padding, box.h + 2 * padding});
  if (pixels.empty()) return 0;
  const double area = 1.0 * (pixels.right - pixels.left) * (pixels.bottom - pixels.top);
  return map.ShareIn(pixels) * map.width() * map.height() / area;
}

Constraints::Constraints(const Brief& brief, const AnchorTable& start) {
  linear.reserve(8 * static_cast<std::size_t>(start.canvas()));
  Compiler compiler(start, linear);
  for (int index = 0; std::cmp_less(index, brief.size()); ++index) {
    const Rule& rule = brief[index];
    if (rule.kind == RuleKind::kApart) {
      apart = PairsApart(brief, rule, start.canvas());
      overlap = ToLength(*rule.tolerance);
      apart_rule = index;
    } else if (rule.kind == RuleKind::kClear) {
      for (const int element : rule.elements) {
        clearances.push_back({element, index, *rule.min, *rule.max});
      }
    } else if (rule.kind != RuleKind::kLayered) {
      compiler.Add(rule, index);
    }
    if (rule.kind != RuleKind::kStay) continue;
    for (const int element : rule.elements) staying[element] = true;
  }
  apart.resize(start.canvas());
  LE_CHECK(linear.size() <= UINT16_MAX);
}

void FillDefaults(Rule& rule) {
  const auto fill = [](std::optional<double>& member, double usual) {
    member = member.value_or(usual);
  };
  switch (rule.kind) {
    case RuleKind::kClear:
      fill(rule.max, kSlightCover);
      [[fallthrough]];
    case RuleKind::kInside:
    case RuleKind::kStack:
    case RuleKind::kRow:
    case RuleKind::kMargin:
      fill(rule.min, 0);
      break;
    case RuleKind::kLine:
    case RuleKind::kCentred:
      fill(rule.tolerance, ToFraction(kInLine));
      break;
    case RuleKind::kApart:
    case RuleKind::kBalanced:
      fill(rule.tolerance, ToFraction(kUnseen));
      break;
    case RuleKind::kSize:
      fill(rule.tolerance, rule.w || rule.h ? kHalfStep : kSameSize);
      break;
    case RuleKind::kStay:
      fill(rule.tolerance, kHalfStep);
      break;
    case RuleKind::kLayered:
      break;
  }
}

}  // namespace layoutenv::standard_v2
