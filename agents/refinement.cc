#include "agents/refinement.h"

#include <algorithm>

#include "agents/brief_program.h"
#include "agents/denoising.h"
#include "engine/rules/standard_v2/derivation.h"
#include "engine/rules/standard_v2/inference.h"
#include "engine/rules/standard_v2/scorer.h"
#include "engine/sample.h"
#include "engine/starts.h"

namespace layoutenv {
namespace refinement {
namespace {

// Meeting the layout's own rules can give further faults away, so mending is repeated.
constexpr int kMostRounds = 5;
// The solver keeps this far within each range, so that rounding leaves no rule broken.
constexpr double kSolverMargin = 1e-5;

// Returns the layout with these boxes, but for changes that are too small to matter.
Layout WithChanges(Layout layout, std::span<const Box> boxes) {
  constexpr double kLeastChange = 1e-4;
  for (std::size_t id = 0; id < boxes.size(); ++id) {
    Box& box = layout.elements[id].box;
    for (double Box::* number : {&Box::cx, &Box::cy, &Box::w, &Box::h}) {
      if (std::abs(boxes[id].*number - box.*number) >= kLeastChange)
        box.*number = boxes[id].*number;
    }
  }
  return layout;
}

// A layout with its inferred brief.
class Inspection {
 public:
  // The scene has all else.
  Inspection(Scene scene, const Layout& layout) : scene_(std::move(scene)) {
    scene_.start = layout;
    standard_v2::Inference inference = standard_v2::Infer(scene_);
    scene_.brief = std::move(inference.brief);
    scene_.has_design = false;
    mended_ = std::move(inference.mended);
    scorer_.emplace(scene_, standard_v2::kWeights);
  }

  Assessment Assess() const {
    const std::vector<Box> boxes = scene_.start.Boxes();
    return {scorer_->Evaluate(boxes), scorer_->Defects(boxes, SIZE_MAX)};
  }

  // Returns the layout itself if nothing better can be found.
  Layout Mend() const {
    if (scorer_->Defects(scene_.start.Boxes(), 1).empty()) return scene_.start;
    const Layout mended = scene_.start.With(mended_);
    // For its own rules it first tries to move only the elements at fault, then all that those
    // rules list, and then any.
    ElementSet at_fault;
    for (const Defect& defect : scorer_->Defects(mended_, SIZE_MAX)) {
      if (IsOwn(defect)) at_fault[defect.elements[0]] = true;
    }
    ElementSet listed = at_fault;
    for (const Rule& rule : mended.brief) {
      for (const int element : rule.elements) listed[element] = true;
    }
    Layout best = mended;
    const DefectCounts before = CountDefects(mended);
    DefectCounts least = before;
    for (const ElementSet& movable : {at_fault, listed, ~ElementSet()}) {
      if (least.own == 0 && least.others <= before.others) break;
      Layout solved = Solve(mended, movable);
      if (const DefectCounts counts = CountDefects(solved);
          counts.own < before.own && counts < least) {
        best = std::move(solved);
        least = counts;
      }
    }
    return best;
  }

 private:
  struct DefectCounts {
    int own = 0;
    int others = 0;

    auto operator<=>(const DefectCounts&) const = default;
  };

  bool IsOwn(const Defect& defect) const {
    return std::cmp_less(defect.rule, scene_.start.brief.size());
  }

  DefectCounts CountDefects(const Layout& layout) const {
    DefectCounts counts;
    for (const Defect& defect : scorer_->Defects(layout.Boxes(), SIZE_MAX))
      ++(IsOwn(defect) ? counts.own : counts.others);
    return counts;
  }

  // A rule that is broken is met exactly, and not just to within its tolerance.
  Layout Solve(const Layout& from, ElementSet movable) const {
    const std::vector<Box> boxes = from.Boxes();
    Brief brief = scene_.brief;
    for (const Defect& defect : scorer_->Defects(boxes, SIZE_MAX)) {
      if (brief[defect.rule].tolerance) brief[defect.rule].tolerance = 0;
    }
    for (Rule& rule : std::span(brief).subspan(from.brief.size())) {
      const bool is_firm =
          rule.min && rule.max && *rule.max - *rule.min < 2.1 * standard_v2::kFirmly;
      if (is_firm) rule.min = rule.max = (*rule.min + *rule.max) / 2;
      // What is tied to a movable element goes with it.
      if (rule.target && (is_firm || rule.kind == RuleKind::kCentred)) {
        rule.tolerance = 0;
        if (movable[*rule.target]) movable[rule.elements[0]] = true;
      }
      if (rule.kind == RuleKind::kSize || rule.kind == RuleKind::kStay) rule.tolerance = 0;
    }
    BriefProgram program(brief, scene_.start.Boxes(), boxes, kSolverMargin);
    program.FindConflict();
    for (int id = 0; std::cmp_less(id, boxes.size()); ++id) {
      if (movable[id]) continue;
      program.Fix(id, 0, false, boxes[id].cx);
      program.Fix(id, 1, false, boxes[id].cy);
    }
    Layout solved = WithChanges(from, program.Solve());
    KeepLocksAndGroups(from, solved);
    return solved;
  }

  Scene scene_;
  std::vector<Box> mended_;
  std::optional<standard_v2::BriefScorer> scorer_;
};

// Returns the edits that lead to `result`. It undoes those past the limit, a whole group at a time.
std::vector<Action> TakeEdits(const Layout& original, Layout& result, std::size_t max_edits) {
  std::vector<Action> edits;
  const std::vector<Box> boxes = result.Boxes();
  result = original;
  for (const Element& next : original.elements) {
    std::vector<int> changed;
    for (int id = 0; std::cmp_less(id, boxes.size()); ++id) {
      const Element& element = original.elements[id];
      const bool goes_along =
          &element == &next || (!next.group.empty() && element.group == next.group);
      if (goes_along && result.elements[id].box != boxes[id]) changed.push_back(id);
    }
    if (edits.size() + changed.size() > max_edits) continue;
    for (const int id : changed) {
      const Box before = std::exchange(result.elements[id].box, boxes[id]);
      const auto if_new = [&](double Box::* number) {
        return boxes[id].*number == before.*number ? std::nullopt
                                                   : std::optional(boxes[id].*number);
      };
      edits.push_back(
          Action::Place(id, if_new(&Box::cx), if_new(&Box::cy), if_new(&Box::w), if_new(&Box::h)));
    }
  }
  return edits;
}

}  // namespace
}  // namespace refinement

Assessment Assess(const Scene& scene) {
  return refinement::Inspection(scene, scene.start).Assess();
}

Refinement Refine(const Scene& scene, int max_edits) {
  const Layout& layout = scene.start;
  const Noise noise = scene.noise;
  std::optional<refinement::Inspection> inspection(std::in_place, scene, layout);
  Refinement refined{.layout = layout, .before = inspection->Assess()};
  const auto go_to = [&](Layout next) {
    if (next == refined.layout || !ToLayout(ToSample(next))) return false;
    refined.layout = std::move(next);
    inspection.emplace(scene, refined.layout);
    return true;
  };
  if (noise.scale > 0) {
    Layout denoised = refinement::WithChanges(layout, Denoise(layout, noise));
    KeepLocksAndGroups(layout, denoised);
    go_to(std::move(denoised));
  }
  if (noise.scale == 0 || !layout.brief.empty()) {
    const Layout unmended = refined.layout;
    int rounds = 0;
    while (rounds < refinement::kMostRounds && go_to(inspection->Mend())) ++rounds;
    // Repairs that never settle undo each other, so none of them is to be trusted.
    if (rounds == refinement::kMostRounds) go_to(unmended);
  }
  Layout limited = refined.layout;
  refined.edits = refinement::TakeEdits(layout, limited, max_edits);
  go_to(std::move(limited));
  refined.after = inspection->Assess();
  return refined;
}

}  // namespace layoutenv
