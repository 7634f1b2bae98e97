#include "engine/faults.h"

#include <algorithm>
#include <cmath>

#include "common/core/random.h"

namespace layoutenv {
namespace {

constexpr std::uint64_t kFaultStream = 0xFA017;
constexpr int kTriesPerFault = 24;
// A line is plain to see if one of its elements is this near.
constexpr double kNear = 0.1;
// Anchors this near look as if they were meant to be in line.
constexpr double kLooksInLine = 0.006;

double& Centre(Box& box, int axis) { return axis == 0 ? box.cx : box.cy; }
double& Size(Box& box, int axis) { return axis == 0 ? box.w : box.h; }

double Gap(Box a, Box b, int axis) {
  return std::abs(Centre(a, axis) - Centre(b, axis)) - (Size(a, axis) + Size(b, axis)) / 2;
}

bool AreAlike(const Element& a, const Element& b) {
  return a.type == b.type && a.look == b.look && std::abs(a.font_size - b.font_size) < 1e-4;
}

// Each of its faults picks at random, and returns false if what it picked cannot have the fault.
class FaultMaker {
 public:
  FaultMaker(const Scene& design, std::uint64_t seed)
      : design_(design), boxes_(design.start.Boxes()), random_(seed, kFaultStream) {}

  std::optional<Layout> Make() && {
    constexpr std::array kFaults = {&FaultMaker::Displace, &FaultMaker::Nudge,
                                    &FaultMaker::SpoilGap, &FaultMaker::Exchange,
                                    &FaultMaker::Resize,   &FaultMaker::CoverSubject};
    int wanted = random_.Between(1, 3);
    for (int round = 0; round < 12 && wanted > 0; ++round) {
      const auto fault = random_.Pick(kFaults);
      int tries = 0;
      while (tries < kTriesPerFault && !(this->*fault)()) ++tries;
      wanted -= tries < kTriesPerFault;
    }
    if (faulty_.none()) return std::nullopt;
    Layout start = design_.start.With(boxes_);
    Rule& stay = start.brief.emplace_back(Rule{RuleKind::kStay});
    for (int element = 0; element < count(); ++element) {
      if (!faulty_[element]) stay.elements.push_back(element);
    }
    return start;
  }

 private:
  // Sound elements that show where another belongs along an axis.
  struct Evidence {
    ElementSet references;
    Anchor anchor;
  };

  int count() const { return static_cast<int>(boxes_.size()); }
  const Element& At(int element) const { return design_.start.elements[element]; }
  int AnyElement() { return random_.Between(0, count() - 1); }
  double AnySign() { return random_.Chance(0.5) ? 1 : -1; }

  // The element and all that lies on it.
  ElementSet WithContent(int element) const {
    ElementSet group;
    group[element] = true;
    for (const Rule& rule : design_.brief) {
      if (rule.kind != RuleKind::kInside || rule.target != element) continue;
      for (const int inner : rule.elements) group |= WithContent(inner);
    }
    return group;
  }

  // With `of_its_kind`, only elements like it count.
  std::optional<Evidence> EvidenceFor(int element, int axis, bool of_its_kind = false) const {
    const ElementSet moving = WithContent(element);
    for (const Rule& rule : design_.brief) {
      const bool is_line = rule.kind == RuleKind::kLine || rule.kind == RuleKind::kCentred;
      if (!is_line || AxisOf(*rule.anchor) != axis ||
          std::ranges::count(rule.elements, element) == 0)
        continue;
      ElementSet references;
      bool is_near = false;
      for (const int other : rule.elements) {
        if (moving[other] || faulty_[other] || (of_its_kind && !AreAlike(At(element), At(other))))
          continue;
        references[other] = true;
        is_near |= Gap(boxes_[element], boxes_[other], 1 - axis) <= kNear;
      }
      // A label that is alone on its plate belongs in the middle.
      const bool is_label = rule.target && !of_its_kind && WithContent(*rule.target).count() == 2;
      if (rule.target) references[*rule.target] = true;
      if ((references & faulty_).none() && (is_label || (is_near && references.count() >= 2))) {
        return Evidence{references, *rule.anchor};
      }
    }
    return std::nullopt;
  }

  bool BreaksLockOrGroup(const ElementSet& moving) const {
    for (int a = 0; a < count(); ++a) {
      if (!moving[a]) continue;
      if (At(a).locked) return true;
      for (int b = 0; b < count() && !At(a).group.empty(); ++b) {
        if (!moving[b] && At(b).group == At(a).group) return true;
      }
    }
    return false;
  }

  // Marks them, unless a lock, a group or an earlier fault stands in the way.
  bool Claim(const ElementSet& faulty, const ElementSet& references) {
    if (BreaksLockOrGroup(faulty)) return false;
    if ((faulty & (faulty_ | references_ | references)).any() || (references & faulty_).any())
      return false;
    faulty_ |= faulty;
    references_ |= references;
    return true;
  }

  void Shift(const ElementSet& group, int axis, double by) {
    for (int element = 0; element < count(); ++element) {
      if (group[element]) Centre(boxes_[element], axis) += by;
    }
  }

  bool MoveOutOfLine(int element, int axis, double by) {
    const std::optional<Evidence> evidence = EvidenceFor(element, axis);
    if (!evidence) return false;
    const ElementSet group = WithContent(element);
    const auto anchor_of = [&](int any) {
      return Anchors(boxes_[any])[static_cast<std::size_t>(evidence->anchor)];
    };
    for (int other = 0; other < count(); ++other) {
      if (!group[other] && std::abs(anchor_of(element) + by - anchor_of(other)) < kLooksInLine)
        return false;
    }
    const double centre = Centre(boxes_[element], axis) + by;
    if (centre < 0.05 || centre > 0.95 || !Claim(group, evidence->references)) return false;
    Shift(group, axis, by);
    return true;
  }

  bool MoveAnyBy(double least, double most) {
    const int element = AnyElement();
    const int axis = random_.Between(0, 1);
    const double length = random_.Uniform(least, most);
    return MoveOutOfLine(element, axis, length * AnySign());
  }

  bool Displace() { return MoveAnyBy(0.03, 0.1); }
  bool Nudge() { return MoveAnyBy(0.008, 0.014); }

  bool CoverSubject() {
    const int element = AnyElement();
    const int axis = random_.Between(0, 1);
    const double by = random_.Uniform(-0.5, 0.5);
    const SaliencyMap* map = design_.saliency.get();
    if (map == nullptr || !At(element).has_text() || std::abs(by) < 0.03) return false;
    Box moved = boxes_[element];
    Centre(moved, axis) += by;
    const auto cover = [&](const Box& box) {
      return map->ShareIn(map->PixelsOf(box)) / box.area();
    };
    return cover(moved) > 1.5 + cover(boxes_[element]) && MoveOutOfLine(element, axis, by);
  }

  // Moves one of at least four evenly spaced elements, with all that is in line with it.
  bool SpoilGap() {
    const Rule& rule = random_.Pick(design_.brief);
    const bool has_gaps = rule.kind == RuleKind::kStack || rule.kind == RuleKind::kRow;
    if (!has_gaps || !rule.tolerance || rule.elements.size() < 4) return false;
    const int axis = rule.kind == RuleKind::kStack ? 1 : 0;
    const int* middle = &rule.elements[1 + random_.Below(rule.elements.size() - 2)];
    if (!AreAlike(At(middle[0]), At(middle[-1])) || !AreAlike(At(middle[0]), At(middle[1])))
      return false;
    ElementSet group = WithContent(*middle);
    for (const Rule& line : design_.brief) {
      if (line.kind != RuleKind::kLine || AxisOf(*line.anchor) != axis ||
          std::ranges::count(line.elements, *middle) == 0)
        continue;
      for (const int mate : line.elements) group |= WithContent(mate);
    }
    ElementSet references;
    for (const int element : rule.elements) references[element] = element != *middle;
    if (!Claim(group, references)) return false;
    const double gap = Gap(boxes_[middle[0]], boxes_[middle[1]], axis);
    Shift(group, axis, std::max(0.012, 0.6 * gap) * AnySign());
    return true;
  }

  // Exchanges two unlike elements that are abreast, each of which is in line with its like.
  bool Exchange() {
    const int a = AnyElement();
    const int axis = random_.Between(0, 1);
    const std::optional<Evidence> of_a = EvidenceFor(a, axis, true);
    for (int b = 0; of_a && b < count(); ++b) {
      const bool are_abreast =
          Gap(boxes_[a], boxes_[b], 1 - axis) < 0 && Gap(boxes_[a], boxes_[b], axis) > 0;
      if (!are_abreast || AreAlike(At(a), At(b))) continue;
      const std::optional<Evidence> of_b = EvidenceFor(b, axis, true);
      if (!of_b || BreaksLockOrGroup(WithContent(a)) ||
          !Claim(WithContent(a) | WithContent(b), of_a->references | of_b->references))
        continue;
      const double by = Centre(boxes_[b], axis) - Centre(boxes_[a], axis);
      Shift(WithContent(a), axis, by);
      Shift(WithContent(b), axis, -by);
      return true;
    }
    return false;
  }

  // Changes a side that at least two like elements share, with both of its edges.
  bool Resize() {
    const int element = AnyElement();
    const int axis = random_.Between(0, 1);
    Box& box = boxes_[element];
    const auto same = [](double a, double b) { return std::abs(a - b) < 0.001; };
    ElementSet references;
    for (int other = 0; other < count(); ++other) {
      Box& like = boxes_[other];
      references[other] = other != element && At(other).type == At(element).type &&
                          same(like.w, box.w) && same(like.h, box.h) &&
                          same(Centre(like, axis), Centre(box, axis));
    }
    const double change = Size(box, axis) * random_.Uniform(0.15, 0.3);
    if (references.count() < 2 || change < 0.012 || !At(element).group.empty() ||
        !Claim(ElementSet().set(element), references))
      return false;
    Size(box, axis) += change * AnySign();
    return true;
  }

  const Scene& design_;
  std::vector<Box> boxes_;
  Random random_;
  ElementSet faulty_;
  ElementSet references_;
};

}  // namespace

std::optional<Layout> AddFaults(const Scene& design, std::uint64_t seed) {
  return FaultMaker(design, seed).Make();
}

}  // namespace layoutenv
