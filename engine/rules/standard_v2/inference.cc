#include "engine/rules/standard_v2/inference.h"

#include "engine/rules/standard_v2/defects.h"
#include "engine/rules/standard_v2/derivation.h"
#include "engine/rules/standard_v2/guess.h"

namespace layoutenv::standard_v2 {
namespace {

// Where any place from some point on would do, an element may go this much further.
constexpr double kLeeway = 0.02;

// What the layout's own rules leave to be inferred.
class OwnRules {
 public:
  explicit OwnRules(const Scene& scene)
      : count_(scene.start.brief.size()),
        scene_{{}, {}, scene.saliency, Completed(scene.start)},
        constraints_(scene_.brief, AnchorTable(scene.start.Boxes())) {
    for (const Rule& rule : scene.start.brief) {
      if (rule.kind == RuleKind::kLayered) continue;
      ElementSet& set = rule.kind == RuleKind::kApart ? kept_apart : named;
      for (const int element : rule.elements) set[element] = true;
      if (rule.target) named[*rule.target] = true;
    }
    // The completed brief keeps all elements apart, but the own rule is only about its own.
    apart_ = constraints_.apart;
    for (std::size_t id = 0; kept_apart.any() && id < apart_.size(); ++id) {
      constraints_.apart[id] &= kept_apart[id] ? kept_apart : ElementSet();
    }
    breaking = BrokenBy(scene.start.Boxes());
    named |= breaking;
  }

  // Returns the elements of the own rules that these boxes break.
  ElementSet BrokenBy(std::span<const Box> boxes) const {
    ElementSet found;
    if (count_ == 0) return found;
    for (const Defect& defect : FindDefects(scene_, constraints_, boxes, SIZE_MAX)) {
      if (std::cmp_greater_equal(defect.rule, count_)) continue;
      for (const int element : defect.elements) found[element] = true;
    }
    return found;
  }
  // By element, those that no own rule lets it overlap.
  const std::vector<ElementSet>& apart() const { return apart_; }

  ElementSet named;
  ElementSet breaking;      // At the start.
  ElementSet kept_apart;    // No overlap among these is taken to be deliberate.
  bool are_broken = false;  // By the mended layout too.

 private:
  static Brief Completed(const Layout& layout) {
    Brief brief = layout.brief;
    CompleteBrief(layout, {}, brief);
    return brief;
  }

  std::size_t count_;
  Scene scene_;
  Constraints constraints_;
  std::vector<ElementSet> apart_;
};

// Writes the rules that explain the differences between a layout and its mended copy.
class RuleWriter {
 public:
  RuleWriter(const WorkingLayout& start, const GeneralRules& at_start, const WorkingLayout& mended,
             const GeneralRules& at_end, const OwnRules& own, Brief& brief)
      : start_(start),
        at_start_(at_start),
        mended_(mended),
        at_end_(at_end),
        own_(own),
        brief_(brief) {}

  void Write() {
    const ElementSet at_fault = AddGeneralRules();
    ElementSet unsettled = at_fault;
    for (int id = 0; id < canvas_; ++id) {
      AddSize(id);
      if (HasMoved(id, 0) || HasMoved(id, 1)) unsettled[id] = true;
      for (int axis = 0; axis < 2 && unsettled[id]; ++axis) AddPlace(id, axis, at_fault[id]);
    }
    AddLayers();
    // To meet the layout's own rules, any element may have to give way.
    if (own_.are_broken) return;
    Rule stay{.kind = RuleKind::kStay, .tolerance = kFirmly};
    ForEachIn(~unsettled, canvas_, [&](int id) {
      if (!mended_.element(id).locked) stay.elements.push_back(id);
    });
    Add(std::move(stay));
  }

 private:
  void Add(Rule rule) {
    if (!rule.elements.empty()) brief_.push_back(std::move(rule));
  }
  std::optional<int> TargetOf(int id) const {
    return id == canvas_ ? std::nullopt : std::optional(id);
  }
  bool HasMoved(int id, int axis) const {
    return std::abs(mended_.span(id, axis).centre() - start_.span(id, axis).centre()) > kFirmly / 2;
  }

  // Returns the elements that still break one of them, with all that moves with those.
  ElementSet AddGeneralRules() {
    ElementSet at_fault;
    Rule clear{.kind = RuleKind::kClear, .min = 0, .max = at_end_.most_cover()};
    for (int id = 0; id < canvas_; ++id) {
      if (at_end_.MustClearSubject(id)) clear.elements.push_back(id);
      bool is_at_fault = at_end_.CoversSubject(id, mended_.extent(id));
      for (const int axis : {0, 1}) {
        for (const int side : {0, 2})
          is_at_fault |= at_end_.SticksOut(id, mended_.extent(id), axis, side);
      }
      for (int other = 0; other < canvas_ && !is_at_fault; ++other) {
        is_at_fault = at_end_.MustPart(id, other);
      }
      if (is_at_fault) at_fault |= mended_.family(id);
    }
    Add(std::move(clear));
    for (const int axis : {0, 1}) {
      for (const int side : {0, 2}) {
        Rule margin{RuleKind::kMargin, {}, {}, AnchorAt(axis, side), -ToFraction(kUnseen)};
        for (int id = 0; id < canvas_; ++id) {
          const bool sticks_out = at_end_.SticksOut(id, mended_.extent(id), axis, side);
          const bool may_be_pushed_out = (own_.are_broken || at_fault[id]) &&
                                         Overhang(mended_.span(id, axis), {0, 1}, side) <= 0;
          if ((sticks_out || may_be_pushed_out) && !HasOwnMargin(id, *margin.anchor))
            margin.elements.push_back(id);
        }
        Add(std::move(margin));
      }
    }
    return at_fault;
  }

  bool HasOwnMargin(int id, Anchor edge) const {
    return own_.named[id] && std::ranges::any_of(brief_, [&](const Rule& rule) {
             const bool is_of_edge =
                 rule.kind == RuleKind::kMargin && !rule.target && rule.anchor == edge;
             return (is_of_edge || rule.kind == RuleKind::kStay) &&
                    std::ranges::count(rule.elements, id) > 0;
           });
  }

  void AddSize(int id) {
    const auto changed = [&](int axis) {
      const double size = mended_.span(id, axis).size();
      return std::abs(size - start_.span(id, axis).size()) > kFirmly / 2
                 ? std::optional(std::max(Round<4>(size), kFirmly))
                 : std::nullopt;
    };
    if (!changed(0) && !changed(1)) return;
    Add({.kind = RuleKind::kSize,
         .elements = {id},
         .w = changed(0),
         .h = changed(1),
         .tolerance = kFirmly});
  }

  void AddPlace(int id, int axis, bool is_at_fault) {
    const std::optional<Reason>& reason = mended_.reason(id, axis);
    const bool has_moved = reason && HasMoved(id, axis);
    // An own rule that the element breaks says the same already.
    const bool needs_rule = has_moved && reason->kind != RuleKind::kClear &&
                            (!own_.breaking[id] || reason->kind != RuleKind::kLine);
    if (needs_rule) Add(RuleFor(id, axis, *reason));
    if ((needs_rule && !reason->is_least) || own_.are_broken) return;
    double leeway = has_moved ? kLeeway : kFirmly;
    if (is_at_fault)
      leeway = kLongestEscape + std::max(Overhang(mended_.span(id, axis), {0, 1}), 0.0);
    const auto [least, most] = std::minmax(start_.span(id, axis).low, mended_.span(id, axis).low);
    Add({RuleKind::kMargin,
         {id},
         {},
         AnchorAt(axis, 0),
         Round<4>(least - leeway),
         Round<4>(most + leeway)});
  }

  Rule RuleFor(int id, int axis, const Reason& reason) const {
    const Span& own = mended_.span(id, axis);
    const Span& other = mended_.span(reason.other, axis);
    const auto agree = [&](int side) {
      return std::abs(own.At(side) - other.At(side)) <= kFirmly / 2;
    };
    if (reason.kind == RuleKind::kLine && agree(reason.side)) {
      return {RuleKind::kLine, {reason.other, id}, {}, AnchorAt(axis, agree(0) ? 0 : reason.side)};
    }
    if (reason.kind == RuleKind::kCentred && agree(1)) {
      return {RuleKind::kCentred, {id}, TargetOf(reason.other), AnchorAt(axis, 1)};
    }
    // A line that a later change has broken still fixes the place.
    const int side = reason.side == 2 ? 2 : 0;
    Rule rule = Firm({RuleKind::kMargin, {id}, TargetOf(reason.other), AnchorAt(axis, side)},
                     -Overhang(own, other, side));
    if (reason.kind == RuleKind::kStack) {
      const bool follows = own.low - other.high >= other.low - own.high;
      rule = Firm({axis == 0 ? RuleKind::kRow : RuleKind::kStack,
                   follows ? std::vector{reason.other, id} : std::vector{id, reason.other}},
                  own.GapTo(other));
    }
    if (reason.is_least) rule.max.reset();
    return rule;
  }

  // Lets all overlap that does so harmlessly, before or after.
  void AddLayers() {
    std::vector<Rule> inside(canvas_);
    for (int id = 0; id < canvas_; ++id) {
      const int plate = mended_.parent(id);
      if (plate == canvas_ || (own_.are_broken && own_.named[id]) ||
          at_end_.Collide(id, mended_.extent(id), plate))
        continue;
      const auto lies_within = [&](const WorkingLayout& layout) {
        return std::max(Overhang(layout.span(id, 0), layout.span(plate, 0)),
                        Overhang(layout.span(id, 1), layout.span(plate, 1))) <= kFirmly;
      };
      if (lies_within(start_) && lies_within(mended_)) inside[plate].elements.push_back(id);
      if (own_.are_broken && own_.named[plate] && mended_.kind(plate) != ElementKind::kPicture) {
        for (const int axis : {0, 1}) Add(RuleFor(id, axis, {RuleKind::kCentred, plate}));
      }
    }
    for (int plate = 0; plate < canvas_; ++plate) {
      Rule layered{RuleKind::kLayered, {}, plate};
      for (int id = 0; id < canvas_; ++id) {
        const auto rank = [&](int any) { return std::pair(Area(mended_.extent(any)), -any); };
        if (rank(id) < rank(plate) && own_.apart()[id][plate] && MayOverlap(id, plate) &&
            !(own_.kept_apart[id] && own_.kept_apart[plate]) &&
            std::ranges::count(inside[plate].elements, id) == 0)
          layered.elements.push_back(id);
      }
      Add({RuleKind::kInside, std::move(inside[plate].elements), plate, {}, -ToFraction(kUnseen)});
      Add(std::move(layered));
    }
  }

  bool MayOverlap(int a, int b) const {
    // The layout's own rules may send an element onto a picture.
    if (own_.are_broken && own_.named[a] && mended_.kind(b) == ElementKind::kPicture &&
        mended_.kind(a) != ElementKind::kPicture)
      return true;
    if (Depth(mended_.extent(a), mended_.extent(b)) > kFirmly)
      return !at_end_.Collide(a, mended_.extent(a), b);
    return Depth(start_.extent(a), start_.extent(b)) > kFirmly &&
           !at_start_.Collide(a, start_.extent(a), b);
  }

  const WorkingLayout& start_;
  const GeneralRules& at_start_;
  const WorkingLayout& mended_;
  const GeneralRules& at_end_;
  const OwnRules& own_;
  Brief& brief_;
  int canvas_ = start_.canvas();
};

}  // namespace

Inference Infer(const Scene& scene) {
  const Layout& layout = scene.start;
  OwnRules own(scene);
  const auto boxes_of = [](const WorkingLayout& working) {
    std::vector<Box> boxes;
    boxes.reserve(working.canvas());
    for (int id = 0; id < working.canvas(); ++id) boxes.push_back(working.box(id));
    return boxes;
  };
  WorkingLayout start(layout);
  WorkingLayout mended = start;
  GeneralRules at_end(mended, scene, own.apart(), own.kept_apart);
  GuessDesign(mended, at_end);
  // The own rules win. If the guess does not meet them, it is made again without their elements.
  if (own.BrokenBy(boxes_of(mended)).any()) {
    own.are_broken = own.breaking.any();
    ElementSet left_out;
    ForEachIn(own.named, start.canvas(), [&](int id) {
      left_out |= start.kind(id) == ElementKind::kPicture ? start.group(id) : start.family(id);
    });
    start.Fix(own.are_broken ? left_out : own.named, !own.are_broken);
    mended = start;
    GuessDesign(mended, at_end);
  }

  Inference inference{layout.brief, boxes_of(mended)};
  const GeneralRules at_start(start, scene, own.apart(), own.kept_apart);
  RuleWriter(start, at_start, mended, at_end, own, inference.brief).Write();
  CompleteBrief(layout, {}, inference.brief);
  return inference;
}

}  // namespace layoutenv::standard_v2
