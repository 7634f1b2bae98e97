#include "engine/rules/classic/scorer.h"

#include "engine/rules/classic/spacing.h"
#include "engine/rules/classic/terms.h"
#include "engine/rules/discrete_actions.h"

namespace layoutenv {
namespace classic {
namespace {

// A layout's terms, added up.
struct Sums {
  double overlap = 0;
  double outside = 0;
  double occlusion = 0;
  int aligned = 0;
  double evenness = 0;
  double plausible = 0;
};

double TotalOverlap(std::span<const Box> boxes) {
  double overlap = 0;
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    for (std::size_t j = i + 1; j < boxes.size(); ++j) {
      overlap += PairOverlap(MeasuredBox(boxes[i]), MeasuredBox(boxes[j]));
    }
  }
  return overlap;
}

class ClassicScorer final : public Scorer {
 public:
  ClassicScorer(const Scene& scene, const Metrics& weights)
      : weights_(weights),
        saliency_(scene.saliency),
        count_(static_cast<double>(scene.start.elements.size())),
        pairs_(count_ * (count_ - 1) / 2) {
    contents_.reserve(scene.start.elements.size());
    for (const Element& element : scene.start.elements) {
      const auto* prior = std::ranges::find(kPriors, element.type, &Prior::type);
      contents_.push_back({prior == kPriors.end() ? nullptr : prior, element.font_size});
      if (prior != kPriors.end()) ++typed_;
    }
  }

  Score Evaluate(std::span<const Box> boxes) const override {
    Sums sums{.occlusion = saliency_ ? saliency_->CoveredShare(boxes) : 0};
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      const MeasuredBox outline(boxes[i]);
      sums.outside += ShareOutside(outline);
      sums.plausible += Plausibility(contents_[i], boxes[i]);
      for (std::size_t j = i + 1; j < boxes.size(); ++j) {
        sums.overlap += PairOverlap(outline, MeasuredBox(boxes[j]));
        sums.aligned += SharedAnchors(outline, MeasuredBox(boxes[j]));
      }
    }
    for (const Axis& axis : kAxes) {
      std::array<std::uint8_t, kMaxElements> room;
      const Order order = std::span(room).first(boxes.size());
      Sort(order, boxes, axis);
      sums.evenness += Gaps(order, boxes, axis).Evenness();
    }
    return ScoreOf(sums);
  }

  std::unique_ptr<Tracker> Track(std::span<const Box> boxes) const override;
  void Lookahead(std::span<const Box> boxes, std::span<double> quality) const override;

  Score ScoreOf(const Sums& sums) const {
    // A mean of no terms is 0, but a lone element is aligned.
    const double pairs = std::max(pairs_, 1.0);
    const Pair faults = Rounded<true>(Pair{sums.overlap / pairs, Clamp01(sums.outside / count_)});
    const Pair middle =
        Rounded<true>(Pair{sums.occlusion, pairs_ > 0 ? sums.aligned / (pairs * kAnchorCount) : 1});
    const Pair merits =
        Rounded<true>(Pair{sums.evenness, sums.plausible} / Pair{2, std::max(typed_, 1.0)});
    const Metrics metrics{{faults[0], faults[1], middle[0], middle[1], merits[0], merits[1]}};
    return {metrics, Rounded<false>(Pair{WeightedSum(metrics, weights_)})[0]};
  }

  const SaliencyMap* saliency() const { return saliency_.get(); }
  const Content& content(std::size_t element) const { return contents_[element]; }
  double per_pair() const { return per_pair_; }

 private:
  Metrics weights_;
  std::shared_ptr<const SaliencyMap> saliency_;
  double count_;
  double pairs_;
  double per_pair_ = 1 / std::max(pairs_, 1.0);
  double typed_ = 0;
  std::vector<Content> contents_;
};

// The tracker keeps overlap and occlusion in fixed point, where a term can be taken back exactly.
// Those sums are within 1e-10 of the rules' own, and so round to the same four decimals, unless
// they are this close to a tie. Then the rules' own sum is taken.
bool IsNearTie(double metric) {
  const double scaled = metric * 1e4;
  return std::abs(scaled - RoundHalfEven(scaled)) > 0.5 - 1e-5;
}

class ClassicTracker final : public Tracker {
 public:
  ClassicTracker(const ClassicScorer& scorer, std::span<const Box> boxes)
      : scorer_(&scorer), members_(boxes.size()), orders_(kAxes.size() * boxes.size()) {
    if (scorer.saliency() != nullptr) pixels_.resize(boxes.size());
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      Relate<+1>(boxes.first(i), i, boxes[i]);
      NoteOwn(i, boxes[i]);
    }
    for (std::size_t axis = 0; axis < kAxes.size(); ++axis) {
      Sort(OrderOf(axis), boxes, kAxes[axis]);
      evenness_[axis] = GapsOf(boxes, axis).Evenness();
    }
  }

  std::unique_ptr<Tracker> Clone() const override {
    return std::make_unique<ClassicTracker>(*this);
  }

  void Move(std::span<const Box> boxes, int element, const Box& before) override {
    Relate<-1>(boxes, element, before);
    Relate<+1>(boxes, element, boxes[element]);
    NoteOwn(element, boxes[element]);
    Respace(boxes, element, before);
  }

  Score Evaluate(std::span<const Box> boxes) const override {
    Pair own = {};
    for (const Member& member : members_) own += member.own();
    return scorer_->ScoreOf(SumsOf(totals_, boxes, own, evenness_[0] + evenness_[1]));
  }

  void Blame(std::span<const Box> boxes, Metric metric, std::span<double> blame) const override {
    for (std::size_t i = 0; i < boxes.size(); ++i) blame[i] = OwnBlame(i, metric);
    if (metric != Metric::kSpacing) return;
    for (std::size_t axis = 0; axis < kAxes.size(); ++axis) GapsOf(boxes, axis).AddBlame(blame);
  }

  // Sets Q for each of the element's edits. Leaves `trial`, the layout, as it was.
  void ScoreEdits(std::span<Box> trial, int element, std::span<double> quality) const {
    const Box original = trial[element];
    Edits edits;
    for (int kind = 0; kind < kEditsPerElement; ++kind) {
      edits[kind] = EditedBox(trial, element, kind);
    }
    const auto down = EvennessAfter(edits, trial, element, 0);
    const auto across = EvennessAfter(edits, trial, element, 1);

    const OtherBoxes others(trial, element);
    const MeasuredBox outline(original);
    const std::array aligned = {others.Aligned(outline, 0), others.Aligned(outline, 1)};
    std::vector<PixelBox> others_pixels = pixels_;
    if (!pixels_.empty()) others_pixels[element] = {};
    const auto covered_by = [&, map = scorer_->saliency()](const Box& box) {
      return map == nullptr ? 0 : map->ShareAdded(map->PixelsOf(box), others_pixels);
    };
    const Totals rest = {totals_.overlap - members_[element].overlap,
                         totals_.covered - covered_by(original), totals_.aligned};
    // These two are summed in the elements' order.
    Pair earlier = {};
    for (const Member& member : std::span(members_).first(element)) earlier += member.own();
    const auto later = std::span(members_).subspan(element + 1);

    std::array<Sums, kEditsPerElement> sums;
    for (int kind = 0; kind < kEditsPerElement; ++kind) {
      const Box& box = trial[element] = edits[kind];
      const MeasuredBox edited(box);
      Totals totals = rest;
      totals.overlap += others.Overlap(edited);
      totals.covered += covered_by(box);
      if (kAcross.Differ(box, original)) totals.aligned += others.Aligned(edited, 0) - aligned[0];
      if (kDown.Differ(box, original)) totals.aligned += others.Aligned(edited, 1) - aligned[1];
      Pair own = earlier + Pair{ShareOutside(edited), Plausibility(scorer_->content(element), box)};
      for (const Member& member : later) own += member.own();
      sums[kind] = SumsOf(totals, trial, own, down[kind] + across[kind]);
    }
    trial[element] = original;
    // Apart from the rest, so that the CPU overlaps these long chains of divisions.
    for (int kind = 0; kind < kEditsPerElement; ++kind) {
      quality[FlatIndex(element, kind)] = scorer_->ScoreOf(sums[kind]).quality;
    }
  }

 private:
  struct Member {
    double outside = 0;
    double plausibility = 0;
    std::int64_t overlap = 0;  // With all the others.
    int strangers = 0;         // Others with which it shares no anchor.

    Pair own() const { return Pair{outside, plausibility}; }
  };

  struct Totals {
    std::int64_t overlap = 0;
    std::int64_t covered = 0;
    int aligned = 0;
  };

  using Edits = std::array<Box, kEditsPerElement>;

  // `own` is the sum of Member::own.
  [[gnu::always_inline]] Sums SumsOf(const Totals& totals, std::span<const Box> boxes, Pair own,
                                     double evenness) const {
    Sums sums{static_cast<double>(totals.overlap) * kOverlapUnit,
              own[0],
              0,
              totals.aligned,
              evenness,
              own[1]};
    if (IsNearTie(sums.overlap * scorer_->per_pair())) sums.overlap = TotalOverlap(boxes);
    if (totals.covered == 0) return sums;
    sums.occlusion = Clamp01(static_cast<double>(totals.covered) * SaliencyMap::kShareUnit);
    if (IsNearTie(sums.occlusion)) sums.occlusion = scorer_->saliency()->CoveredShare(boxes);
    return sums;
  }

  std::array<double, kEditsPerElement> EvennessAfter(const Edits& edits, std::span<const Box> boxes,
                                                     int element, std::size_t axis) const {
    std::array<double, kEditsPerElement> evenness{};
    evenness.fill(evenness_[axis]);
    if (boxes.size() < 3) return evenness;
    std::array<const Box*, kEditsPerElement> changed{};
    int count = 0;
    for (const Box& edit : edits) {
      if (kAxes[axis].Differ(edit, boxes[element])) changed[count++] = &edit;
    }
    const OthersOnAxis lineup(OrderOf(axis), boxes, kAxes[axis], element);
    for (int first = 0; first < count; first += OthersOnAxis::kAtOnce) {
      std::array<const Box*, OthersOnAxis::kAtOnce> four{};
      for (int i = 0; i < OthersOnAxis::kAtOnce; ++i) {
        four[i] = changed[std::min(first + i, count - 1)];
      }
      const auto found = lineup.Evenness(four);
      for (int i = 0; i < OthersOnAxis::kAtOnce; ++i) evenness[four[i] - edits.data()] = found[i];
    }
    return evenness;
  }

  [[gnu::always_inline]] static std::int64_t FixedOverlap(const MeasuredBox& a,
                                                          const MeasuredBox& b) {
    return FixedOverlaps(Pair{PairOverlap(a, b)})[0];
  }

  // Adds, or takes back, the pairs of the element in that box with the others.
  template <int kSign>
  void Relate(std::span<const Box> boxes, std::size_t element, const Box& box) {
    const MeasuredBox outline(box);
    Member own;
    int aligned = 0;
    for (std::size_t other = 0; other < boxes.size(); ++other) {
      if (other == element) continue;
      const std::int64_t overlap = kSign * FixedOverlap(outline, MeasuredBox(boxes[other]));
      const int shared = SharedAnchors(outline, MeasuredBox(boxes[other]));
      const int stranger = shared == 0 ? kSign : 0;
      members_[other].overlap += overlap;
      members_[other].strangers += stranger;
      own.overlap += overlap;
      own.strangers += stranger;
      aligned += shared;
    }
    members_[element].overlap += own.overlap;
    members_[element].strangers += own.strangers;
    totals_.overlap += own.overlap;
    totals_.aligned += kSign * aligned;
  }

  void NoteOwn(std::size_t element, const Box& box) {
    members_[element].outside = ShareOutside(MeasuredBox(box));
    members_[element].plausibility = Plausibility(scorer_->content(element), box);
    if (pixels_.empty()) return;
    const SaliencyMap& map = *scorer_->saliency();
    const PixelBox was = std::exchange(pixels_[element], {});
    const PixelBox pixels = map.PixelsOf(box);
    totals_.covered += map.ShareAdded(pixels, pixels_) - map.ShareAdded(was, pixels_);
    pixels_[element] = pixels;
  }

  void Respace(std::span<const Box> boxes, int element, const Box& before) {
    for (std::size_t axis = 0; axis < kAxes.size(); ++axis) {
      if (!kAxes[axis].Differ(boxes[element], before)) continue;
      const Order order = OrderOf(axis);
      Resort(order, std::ranges::find(order, element) - order.begin(), boxes, kAxes[axis]);
      evenness_[axis] = GapsOf(boxes, axis).Evenness();
    }
  }

  double OwnBlame(std::size_t element, Metric metric) const {
    const Member& member = members_[element];
    switch (metric) {
      case Metric::kOverlap:
        return static_cast<double>(member.overlap) * kOverlapUnit;
      case Metric::kBoundary:
        return Round<4>(Clamp01(member.outside));
      case Metric::kOcclusion:
        return pixels_.empty() ? 0 : scorer_->saliency()->ShareIn(pixels_[element]);
      case Metric::kAlignment:
        return member.strangers;
      case Metric::kPlausibility:
        return scorer_->content(element).prior == nullptr ? 0 : 1 - member.plausibility;
      case Metric::kSpacing:
        break;
    }
    return 0;
  }

  Order OrderOf(std::size_t axis) {
    return std::span(orders_).subspan(axis * members_.size(), members_.size());
  }
  std::span<const std::uint8_t> OrderOf(std::size_t axis) const {
    return std::span(orders_).subspan(axis * members_.size(), members_.size());
  }
  Gaps GapsOf(std::span<const Box> boxes, std::size_t axis) const {
    return {OrderOf(axis), boxes, kAxes[axis]};
  }

  const ClassicScorer* scorer_;
  std::vector<Member> members_;
  std::vector<std::uint8_t> orders_;  // One axis after the other.
  std::vector<PixelBox> pixels_;      // Empty without a saliency map.
  std::array<double, kAxes.size()> evenness_{};
  Totals totals_;
};

std::unique_ptr<Tracker> ClassicScorer::Track(std::span<const Box> boxes) const {
  return std::make_unique<ClassicTracker>(*this, boxes);
}

void ClassicScorer::Lookahead(std::span<const Box> boxes, std::span<double> quality) const {
  const ClassicTracker tracker(*this, boxes);
  std::vector<Box> trial(boxes.begin(), boxes.end());
  quality[kNoOp] = tracker.Evaluate(boxes).quality;
  for (int element = 0; std::cmp_less(element, boxes.size()); ++element) {
    tracker.ScoreEdits(trial, element, quality);
  }
}

}  // namespace
}  // namespace classic

std::unique_ptr<Scorer> MakeClassicScorer(const Scene& scene, const Metrics& weights) {
  return std::make_unique<classic::ClassicScorer>(scene, weights);
}

}  // namespace layoutenv
