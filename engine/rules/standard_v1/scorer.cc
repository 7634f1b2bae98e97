#include "engine/rules/standard_v1/scorer.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "common/core/numeric.h"
#include "engine/rules/discrete_actions.h"
#include "engine/rules/standard_v1/blocks.h"

namespace layoutenv {
namespace standard {
namespace {

constexpr double kDefaultTolerance = 0.1;
constexpr double kLeastTolerance = 0.001;
constexpr double kGaussianReach = 2.5;  // In deviations.
// The mean cost of departure at which plausibility is one half.
constexpr double kHalfDeparture = 20;

Tolerance ToleranceOf(Noise noise) {
  if (noise.scale == 0) return {kDefaultTolerance, 0, 1};
  const bool gaussian = noise.kind == NoiseKind::kGaussian;
  const double reach = std::max(noise.scale * (gaussian ? kGaussianReach : 1), kLeastTolerance);
  return {static_cast<float>(reach), gaussian ? static_cast<float>(reach) : 0,
          static_cast<float>(std::clamp(reach / kDefaultTolerance, 0.25, 1.5))};
}

// Q grows with the elements of a large layout, so that tidying one still pays for its steps.
double ScaleFor(double count) { return std::max(count / 7, 1.0); }

// The saliency under the box as a multiple of the map's mean. The box is first slid back onto the
// canvas, so that leaving it is no way off the subject. As each element has its own density,
// neither shrinking boxes nor piling them up hides any occlusion.
float Density(const SaliencyMap& map, Box box) {
  const auto slide = [](double centre, double size) {
    const double slack = std::abs(1 - size) / 2;
    return std::clamp(centre, 0.5 - slack, 0.5 + slack);
  };
  box.cx = slide(box.cx, box.w);
  box.cy = slide(box.cy, box.h);
  const auto first = [](double edge, int size) { return static_cast<int>(Clamp01(edge) * size); };
  const auto end = [&](double edge, int size) { return size - first(1 - edge, size); };
  const int left = first(box.left(), map.width());
  const int top = first(box.top(), map.height());
  const int right = end(box.right(), map.width());
  const int bottom = end(box.bottom(), map.height());
  if (right <= left || bottom <= top) return 0;
  const double share = std::max(map.Sum(left, top, right, bottom), 0.0) / map.total();
  return static_cast<float>(share * map.width() * map.height() /
                            (static_cast<double>(right - left) * (bottom - top)));
}

// Up to this many elements, relating every pair afresh is no slower than mending the tallies, so an
// episode does not keep them.
constexpr int kFewElements = 10;

class StandardScorer final : public Scorer {
 public:
  StandardScorer(const Scene& scene, const Metrics& weights)
      : count_(static_cast<int>(scene.start.elements.size())),
        tolerance_(ToleranceOf(scene.noise)),
        weights_(weights),
        scale_(ScaleFor(count_)),
        per_mark_(1.0 / kFixedOne / count_) {
    if (scene.saliency && scene.saliency->total() > 1e-8) saliency_ = scene.saliency;
    const std::vector<Box> boxes = scene.start.Boxes();
    origins_.resize(blocks());
    for (int block = 0; block < blocks(); ++block) origins_[block].box = Pack(boxes, block);
    for (int i = 0; i < count_; ++i) {
      origins_[i / kLanes].role[i % kLanes] = static_cast<float>(RoleOf(scene.start.elements[i]));
    }
  }

  Score Evaluate(std::span<const Box> boxes) const override {
    Scratch<Block> marked;
    Scratch<Tally> tallies;
    const BlockState state{marked.First(blocks()), tallies.First(blocks())};
    Take(state, boxes);
    return ScoreOf(state.blocks);
  }

  std::unique_ptr<Tracker> Track(std::span<const Box> boxes) const override;

  void Lookahead(std::span<const Box> boxes, std::span<double> quality) const override {
    Scratch<Block> marked;
    Scratch<Tally> tallies;
    const BlockState state{marked.First(blocks()), tallies.First(blocks())};
    Take(state, boxes);
    for (int element = 0; element < count_; ++element) {
      OwnMarks of_others;
      for (int block = 0; block < blocks(); ++block) {
        of_others = of_others + Masked(IdsOf(block) != element, state.blocks[block].own);
      }
      ScoreEdits(boxes, state, element, Summed(of_others), quality);
    }
  }

  int blocks() const { return BlocksFor(count_); }
  bool has_few() const { return count_ <= kFewElements; }

  void Take(const BlockState& state, std::span<const Box> boxes) const {
    LE_CHECK(std::cmp_equal(boxes.size(), count_));
    for (int block = 0; block < blocks(); ++block) state.blocks[block].boxes = Pack(boxes, block);
    RelateAll(state);
    for (int block = 0; block < blocks(); ++block) {
      Block& four = state.blocks[block];
      const Ints real = IdsOf(block) < count_;
      const Placement place = PlacementOf(four.boxes, tolerance_);
      four.group = Masked(real, MarkGroup(place, state.tallies[block]));
      four.own = Masked(real, MarkOwn(Densities(boxes, block), four.boxes, place, origins_[block]));
    }
  }

  // Brings the state up to date after an edit of one element. Few elements' tallies may be junk.
  void Amend(const BlockState& state, std::span<const Box> boxes, int element) const {
    Block& home = state.blocks[element / kLanes];
    const Boxes before = Spread(home.boxes, element % kLanes);
    home.boxes = Pack(boxes, element / kLanes);
    has_few() ? RelateAll(state) : RelateMoved(state, element, before);
    for (int block = 0; block < blocks(); ++block) {
      Block& four = state.blocks[block];
      const Placement place = PlacementOf(four.boxes, tolerance_);
      four.group = Masked(IdsOf(block) < count_, MarkGroup(place, state.tallies[block]));
      if (&four != &home) continue;
      const Floats density = All(saliency_ ? Density(*saliency_, boxes[element]) : 0);
      const Ints edited = IdsOf(block) == element;
      four.own = Masked(~edited, four.own) +
                 Masked(edited, MarkOwn(density, four.boxes, place, origins_[block]));
    }
  }

  Score ScoreOf(std::span<const Block> marked) const {
    GroupMarks group;
    OwnMarks own;
    for (const Block& four : marked) {
      group = group + four.group;
      own = own + four.own;
    }
    return ScoreOf({Total(group.overlap), Total(group.alignment), Total(group.spacing)},
                   Summed(own), 0);
  }

 private:
  static Ints IdsOf(int block) { return kLaneIndex + block * kLanes; }
  Ints OthersThan(int element, int block) const {
    return (IdsOf(block) != element) & (IdsOf(block) < count_);
  }

  static GroupMarks Masked(Ints mask, const GroupMarks& marks) {
    return {mask & marks.overlap, mask & marks.alignment, mask & marks.spacing};
  }
  static OwnMarks Masked(Ints mask, const OwnMarks& marks) {
    return {mask & marks.boundary, mask & marks.occlusion, mask & marks.departure};
  }
  static OwnMarks Summed(const OwnMarks& marks) {
    return {Total(marks.boundary), Total(marks.occlusion), Total(marks.departure)};
  }

  Starts StartOf(int element) const { return Spread(origins_[element / kLanes], element % kLanes); }
  static Boxes BoxOf(const BlockState& state, int element) {
    return Spread(state.blocks[element / kLanes].boxes, element % kLanes);
  }

  // The relations of a block's elements to one element.
  [[gnu::always_inline]] Tally RelateBlock(const BlockState& state, int block, int other) const {
    return Relate(state.blocks[block].boxes, BoxOf(state, other),
                  PairTraitsOf(origins_[block], StartOf(other)), tolerance_);
  }

  // Relates each pair once.
  void RelateAll(const BlockState& state) const {
    for (Tally& tally : state.tallies) tally = {};
    for (int later = 1; later < count_; ++later) {
      Tally to_earlier;
      for (int block = 0; block < BlocksFor(later); ++block) {
        Tally relation = RelateBlock(state, block, later);
        if (block == later / kLanes) relation = Only(IdsOf(block) < later, relation);
        state.tallies[block] = state.tallies[block] + relation;
        to_earlier = to_earlier + relation.Reversed();
      }
      Tally& home = state.tallies[later / kLanes];
      home = home + Only(kLaneIndex == later % kLanes, Merged(to_earlier));
    }
  }

  // Swaps the element's old relations for its new ones.
  void RelateMoved(const BlockState& state, int element, const Boxes& before) const {
    const Starts origin = StartOf(element);
    const Boxes after = BoxOf(state, element);
    Tally to_others;
    for (int block = 0; block < blocks(); ++block) {
      Block& four = state.blocks[block];
      const Ints others = OthersThan(element, block);
      const PairTraits traits = PairTraitsOf(origins_[block], origin);
      const Tally was = Only(others, Relate(four.boxes, before, traits, tolerance_));
      const Tally now = Only(others, Relate(four.boxes, after, traits, tolerance_));
      to_others = to_others + now.Reversed();
      state.tallies[block] = state.tallies[block] + now;
      const Ints stale = TakeBack(state.tallies[block], Unrepeated(was, now));
      if (Total(stale)[0] != 0) FindExtremes(state, block, stale, kNobody, state.tallies[block]);
    }
    Tally& home = state.tallies[element / kLanes];
    const Ints its = kLaneIndex == element % kLanes;
    home = Only(~its, home) + Only(its, Merged(to_others));
  }

  // Finds the extremes of a block's tally anew in the stale lanes, as if `absent` were not there.
  static constexpr int kNobody = -1;
  void FindExtremes(const BlockState& state, int block, Ints stale, int absent,
                    Tally& tally) const {
    const auto unchanged = [](Ints sum, Ints) { return sum; };
    for (int lane = 0; lane < kLanes; ++lane) {
      if (stale[lane] == 0) continue;
      const int element = block * kLanes + lane;
      Tally found;
      for (int next = 0; next < blocks(); ++next) {
        const Ints present = OthersThan(element, next) & (IdsOf(next) != absent);
        found = found.Join(Only(present, RelateBlock(state, next, element)), unchanged, Max, Min);
      }
      const auto choose = [its = kLaneIndex == lane](Floats old, Floats fresh) {
        return its ? fresh : old;
      };
      tally = tally.Join(Merged(found.Reversed()), unchanged, choose, choose);
    }
  }

  // A block's tallies as if one element were not there.
  Tally TallyWithout(const BlockState& state, int block, int absent) const {
    Tally tally = state.tallies[block];
    const Ints stale =
        TakeBack(tally, Only(OthersThan(absent, block), RelateBlock(state, block, absent)));
    FindExtremes(state, block, stale, absent, tally);
    return tally;
  }

  // Scores all of an element's edits, one to a lane. The spare last lane holds NO_OP.
  void ScoreEdits(std::span<const Box> boxes, const BlockState& state, int element,
                  const OwnMarks& of_others, std::span<double> quality) const {
    constexpr int kEditBlocks = BlocksFor(kEditsPerElement + 1);
    std::array<Box, kEditsPerElement + 1> edited;
    for (int kind = 0; kind < kEditsPerElement; ++kind)
      edited[kind] = EditedBox(boxes, element, kind);
    edited.back() = boxes[element];
    std::array<Boxes, kEditBlocks> edits;
    for (int k = 0; k < kEditBlocks; ++k) edits[k] = Pack(edited, k);

    const Starts origin = StartOf(element);
    std::array<Tally, kEditBlocks> tallies;
    std::array<GroupMarks, kEditBlocks> group;
    for (int block = 0; block < blocks(); ++block) {
      const Tally without = TallyWithout(state, block, element);
      for (int lane = 0; lane < std::min(kLanes, count_ - block * kLanes); ++lane) {
        if (block * kLanes + lane == element) continue;
        const Boxes other = Spread(state.blocks[block].boxes, lane);
        const Placement place = PlacementOf(other, tolerance_);
        const PairTraits traits = PairTraitsOf(origin, Spread(origins_[block], lane));
        const Tally rest = Spread(without, lane);
        for (int k = 0; k < kEditBlocks; ++k) {
          const Tally relation = Relate(edits[k], other, traits, tolerance_);
          tallies[k] = tallies[k] + relation;
          group[k] = group[k] + MarkGroup(place, rest + relation.Reversed());
        }
      }
    }
    for (int k = 0; k < kEditBlocks; ++k) {
      const Placement place = PlacementOf(edits[k], tolerance_);
      const GroupMarks all_group = group[k] + MarkGroup(place, tallies[k]);
      const OwnMarks all_own = of_others + MarkOwn(Densities(edited, k), edits[k], place, origin);
      for (int lane = 0; lane < kLanes; ++lane) {
        const int kind = k * kLanes + lane;
        quality[kind < kEditsPerElement ? FlatIndex(element, kind) : kNoOp] =
            ScoreOf(all_group, all_own, lane).quality;
      }
    }
  }

  Floats Densities(std::span<const Box> boxes, int block) const {
    Floats density = {};
    if (!saliency_) return density;
    const std::span<const Box> rest = boxes.subspan(static_cast<std::size_t>(block) * kLanes);
    for (std::size_t lane = 0; lane < std::min<std::size_t>(kLanes, rest.size()); ++lane) {
      density[lane] = Density(*saliency_, rest[lane]);
    }
    return density;
  }

  OwnMarks MarkOwn(Floats density, const Boxes& packed, const Placement& place,
                   const Starts& origins) const {
    return {ToFixed(Outside(place)), ToFixed(Saturate(density, kHalfDensity)),
            ToFixed(Departure(packed, origins.box, tolerance_))};
  }

  // From the sums over all elements in one lane. Departure saturates only in the mean, so wrecking
  // one element to relieve the others never comes cheap.
  Score ScoreOf(const GroupMarks& group, const OwnMarks& own, int lane) const {
    const auto mean = [&](Ints sum) { return std::min(sum[lane] * per_mark_, 1.0); };
    const Metrics metrics{{mean(group.overlap), mean(own.boundary), mean(own.occlusion),
                           mean(group.alignment), mean(group.spacing),
                           kHalfDeparture / (kHalfDeparture + own.departure[lane] * per_mark_)}};
    return {metrics, scale_ * WeightedSum(metrics, weights_)};
  }

  int count_;
  Tolerance tolerance_;
  Metrics weights_;
  double scale_;
  double per_mark_;  // Turns a fixed-point sum into a mean.
  std::shared_ptr<const SaliencyMap> saliency_;
  std::vector<Starts> origins_;  // By block.
};

class StandardTracker final : public Tracker {
 public:
  StandardTracker(const StandardScorer& scorer, std::span<const Box> boxes)
      : scorer_(&scorer),
        blocks_(scorer.blocks()),
        tallies_(scorer.has_few() ? 0 : scorer.blocks()) {
    Scratch<Tally> room;
    scorer.Take(SurveyWith(room), boxes);
  }

  std::unique_ptr<Tracker> Clone() const override {
    return std::make_unique<StandardTracker>(*this);
  }

  void Move(std::span<const Box> boxes, int element, const Box&) override {
    Scratch<Tally> room;
    scorer_->Amend(SurveyWith(room), boxes, element);
  }

  Score Evaluate(std::span<const Box>) const override { return scorer_->ScoreOf(blocks_); }

  void Blame(std::span<const Box> boxes, Metric metric, std::span<double> blame) const override {
    const Ints full = ToFixed(All(1.0F));
    for (std::size_t first = 0; first < boxes.size(); first += kLanes) {
      const GroupMarks& group = blocks_[first / kLanes].group;
      const OwnMarks& own = blocks_[first / kLanes].own;
      const std::array faults = {group.overlap,          own.boundary,         own.occlusion,
                                 full - group.alignment, full - group.spacing, own.departure};
      const Floats fault = FromFixed(faults[static_cast<std::size_t>(metric)]);
      for (std::size_t i = first; i < std::min(first + kLanes, boxes.size()); ++i) {
        blame[i] = fault[i - first];
      }
    }
  }

 private:
  BlockState SurveyWith(Scratch<Tally>& room) {
    return {blocks_, tallies_.empty() ? room.First(scorer_->blocks()) : std::span(tallies_)};
  }

  const StandardScorer* scorer_;
  std::vector<Block> blocks_;
  std::vector<Tally> tallies_;  // Empty for few elements.
};

std::unique_ptr<Tracker> StandardScorer::Track(std::span<const Box> boxes) const {
  return std::make_unique<StandardTracker>(*this, boxes);
}

}  // namespace
}  // namespace standard

std::unique_ptr<Scorer> MakeStandardScorer(const Scene& scene, const Metrics& weights) {
  return std::make_unique<standard::StandardScorer>(scene, weights);
}

}  // namespace layoutenv
