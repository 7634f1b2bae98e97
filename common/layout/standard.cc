#include "common/layout/standard.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "common/core/numeric.h"
#include "common/layout/action.h"
#include "common/layout/standard_terms.h"

namespace layoutenv {
namespace standard {
namespace {

constexpr double kDefaultTolerance = 0.1;
constexpr double kLeastTolerance = 0.001;
constexpr double kGaussianReach = 2.5;  // In deviations.
// The mean cost of departure at which plausibility is one half.
constexpr double kHalfDeparture = 20;

// Element i is in lane i % kLanes of block i / kLanes.
constexpr int kMaxBlocks = kMaxElements / kLanes;
constexpr int BlocksFor(int count) { return (count + kLanes - 1) / kLanes; }

Tolerance ToleranceOf(Noise noise) {
  if (noise.scale == 0) return {kDefaultTolerance, 0, 1};
  const bool gaussian = noise.kind == NoiseKind::kGaussian;
  const double reach = std::max(noise.scale * (gaussian ? kGaussianReach : 1), kLeastTolerance);
  return {static_cast<float>(reach), gaussian ? static_cast<float>(reach) : 0,
          static_cast<float>(std::clamp(reach / kDefaultTolerance, 0.25, 1.5))};
}

// Q grows with the elements of a large layout, so that tidying one still pays for its steps.
double ScaleFor(double count) { return std::max(count / 7, 1.0); }

// Lanes past the last box repeat it.
Boxes Pack(std::span<const Box> boxes, int block) {
  const auto lanes = [&](double Box::* field) {
    const auto at = [&](std::size_t lane) {
      const std::size_t i = static_cast<std::size_t>(block) * kLanes + lane;
      return static_cast<float>(boxes[std::min(i, boxes.size() - 1)].*field);
    };
    return Floats{at(0), at(1), at(2), at(3)};
  };
  return {lanes(&Box::cx), lanes(&Box::cy), lanes(&Box::w), lanes(&Box::h)};
}

// Each of these repeats one lane in all.
Boxes Spread(const Boxes& box, int lane) {
  return {All(box.cx[lane]), All(box.cy[lane]), All(box.w[lane]), All(box.h[lane])};
}

Origins Spread(const Origins& origins, int lane) {
  return {Spread(origins.box, lane), All(origins.role[lane])};
}

[[gnu::always_inline]] inline Tally Spread(const Tally& tally, int lane) {
  const auto spread = [lane](auto field, auto) { return All(field[lane]); };
  return tally.Join({}, spread, spread, spread);
}

// The tally in the lanes of the mask, and an empty one elsewhere.
[[gnu::always_inline]] inline Tally Only(Ints mask, const Tally& tally) {
  const auto keep = [mask](auto field, auto empty) { return mask ? field : empty; };
  return tally.Join({}, keep, keep, keep);
}

// The sum of all lanes' tallies, in each lane.
[[gnu::always_inline]] inline Tally Merged(const Tally& tally) {
  return tally.Join(
      {}, [](Ints field, Ints) { return Total(field); },
      [](Floats field, Floats) { return Fold(field, Max); },
      [](Floats field, Floats) { return Fold(field, Min); });
}

// The saliency under the box as a multiple of the map's mean. The box is first slid back onto the
// canvas, so that leaving it is no way off the subject.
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

// The marks that depend on an element's own box alone, in fixed point.
struct OwnMarks {
  Ints boundary = {};
  Ints occlusion = {};
  Ints departure = {};

  OwnMarks operator+(const OwnMarks& more) const {
    return {boundary + more.boundary, occlusion + more.occlusion, departure + more.departure};
  }
};

// Room for a layout's blocks that is not cleared first, as that would take longer than scoring a
// small layout does.
template <class T>
union Scratch {
  Scratch() {}  // NOLINT(modernize-use-equals-default): that would be deleted.
  T& operator[](int block) { return blocks[block]; }
  const T& operator[](int block) const { return blocks[block]; }
  std::array<T, kMaxBlocks> blocks;
};

// A layout in blocks, with every element's relations.
struct Survey {
  Scratch<Boxes> boxes;
  Scratch<Tally> tallies;
};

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
    Survey survey;
    Take(survey, boxes);
    GroupMarks group;
    OwnMarks own;
    for (int block = 0; block < blocks(); ++block) {
      const Ints real = IdsOf(block) < count_;
      const Placement place = PlacementOf(survey.boxes[block], tolerance_);
      const GroupMarks marks = MarkGroup(place, survey.tallies[block]);
      group =
          group + GroupMarks{real & marks.overlap, real & marks.alignment, real & marks.spacing};
      own = own + Masked(real, MarkOwn(boxes, block, survey.boxes[block], place, origins_[block]));
    }
    return ScoreOf({Total(group.overlap), Total(group.alignment), Total(group.spacing)},
                   Summed(own), 0);
  }

  std::vector<double> Blame(std::span<const Box> boxes, Metric metric) const override {
    Survey survey;
    Take(survey, boxes);
    std::vector<double> blame(count_);
    for (int block = 0; block < blocks(); ++block) {
      const Placement place = PlacementOf(survey.boxes[block], tolerance_);
      const GroupMarks group = MarkGroup(place, survey.tallies[block]);
      const OwnMarks own = MarkOwn(boxes, block, survey.boxes[block], place, origins_[block]);
      const Ints full = ToFixed(All(1.0F));
      const std::array faults = {group.overlap,          own.boundary,         own.occlusion,
                                 full - group.alignment, full - group.spacing, own.departure};
      const Floats fault = FromFixed(faults[static_cast<std::size_t>(metric)]);
      for (int i = block * kLanes; i < std::min((block + 1) * kLanes, count_); ++i) {
        blame[i] = fault[i % kLanes];
      }
    }
    return blame;
  }

  void Lookahead(std::span<const Box> boxes, std::span<double> quality) const override {
    Survey survey;
    Take(survey, boxes);
    Scratch<OwnMarks> own;
    for (int block = 0; block < blocks(); ++block) {
      own[block] = MarkOwn(boxes, block, survey.boxes[block],
                           PlacementOf(survey.boxes[block], tolerance_), origins_[block]);
    }
    for (int element = 0; element < count_; ++element) {
      OwnMarks of_others;
      for (int block = 0; block < blocks(); ++block) {
        const Ints ids = IdsOf(block);
        of_others = of_others + Masked((ids < count_) & (ids != element), own[block]);
      }
      ScoreEdits(boxes, survey, element, Summed(of_others), quality);
    }
  }

 private:
  int blocks() const { return BlocksFor(count_); }
  static Ints IdsOf(int block) { return kLaneIndex + block * kLanes; }

  static OwnMarks Masked(Ints mask, const OwnMarks& marks) {
    return {mask & marks.boundary, mask & marks.occlusion, mask & marks.departure};
  }
  static OwnMarks Summed(const OwnMarks& marks) {
    return {Total(marks.boundary), Total(marks.occlusion), Total(marks.departure)};
  }

  // The relations of a block's elements to one element.
  [[gnu::always_inline]] Tally RelateBlock(const Survey& survey, int block, int other) const {
    return Relate(survey.boxes[block], Spread(survey.boxes[other / kLanes], other % kLanes),
                  KinshipOf(origins_[block], Spread(origins_[other / kLanes], other % kLanes)),
                  tolerance_);
  }

  // Relates each pair once.
  void Take(Survey& survey, std::span<const Box> boxes) const {
    LE_CHECK(std::cmp_equal(boxes.size(), count_));
    for (int block = 0; block < blocks(); ++block) {
      survey.boxes[block] = Pack(boxes, block);
      survey.tallies[block] = {};
    }
    for (int later = 1; later < count_; ++later) {
      Tally to_earlier;
      for (int block = 0; block < BlocksFor(later); ++block) {
        Tally relation = RelateBlock(survey, block, later);
        if (block == later / kLanes) relation = Only(IdsOf(block) < later, relation);
        survey.tallies[block] = survey.tallies[block] + relation;
        to_earlier = to_earlier + relation.Reversed();
      }
      Tally& home = survey.tallies[later / kLanes];
      home = home + Only(kLaneIndex == later % kLanes, Merged(to_earlier));
    }
  }

  // A block's tallies as if one element were not there.
  Tally TallyWithout(const Survey& survey, int block, int absent) const {
    const Ints ids = IdsOf(block);
    const Tally lost = Only((ids != absent) & (ids < count_), RelateBlock(survey, block, absent));
    // A sum can be taken back. So can an extreme, unless it was the absent element's.
    Ints was_extreme = {};
    const auto keep = [&was_extreme](float none) {
      return [&was_extreme, none](Floats all, Floats its) {
        was_extreme |= (its == all) & (all != none);
        return all;
      };
    };
    Tally tally = survey.tallies[block].Join(lost, std::minus(), keep(0), keep(kFar));
    if (Total(was_extreme)[0] == 0) return tally;
    tally = {};
    for (int other = 0; other < count_; ++other) {
      if (other != absent) tally = tally + Only(ids != other, RelateBlock(survey, block, other));
    }
    return tally;
  }

  // Scores all of an element's edits, one to a lane. The spare last lane holds NO_OP.
  void ScoreEdits(std::span<const Box> boxes, const Survey& survey, int element,
                  const OwnMarks& of_others, std::span<double> quality) const {
    constexpr int kEditBlocks = BlocksFor(kEditsPerElement + 1);
    std::array<Box, kEditsPerElement + 1> edited;
    for (int kind = 0; kind < kEditsPerElement; ++kind)
      edited[kind] = ApplyEdit(boxes, element, kind);
    edited.back() = boxes[element];
    std::array<Boxes, kEditBlocks> edits;
    for (int k = 0; k < kEditBlocks; ++k) edits[k] = Pack(edited, k);

    const Origins origin = Spread(origins_[element / kLanes], element % kLanes);
    std::array<Tally, kEditBlocks> tallies;
    std::array<GroupMarks, kEditBlocks> group;
    for (int block = 0; block < blocks(); ++block) {
      const Tally without = TallyWithout(survey, block, element);
      for (int lane = 0; lane < std::min(kLanes, count_ - block * kLanes); ++lane) {
        if (block * kLanes + lane == element) continue;
        const Boxes other = Spread(survey.boxes[block], lane);
        const Placement place = PlacementOf(other, tolerance_);
        const Kinship kinship = KinshipOf(origin, Spread(origins_[block], lane));
        const Tally rest = Spread(without, lane);
        for (int k = 0; k < kEditBlocks; ++k) {
          const Tally relation = Relate(edits[k], other, kinship, tolerance_);
          tallies[k] = tallies[k] + relation;
          group[k] = group[k] + MarkGroup(place, rest + relation.Reversed());
        }
      }
    }
    for (int k = 0; k < kEditBlocks; ++k) {
      const Placement place = PlacementOf(edits[k], tolerance_);
      const GroupMarks all_group = group[k] + MarkGroup(place, tallies[k]);
      const OwnMarks all_own = of_others + MarkOwn(edited, k, edits[k], place, origin);
      for (int lane = 0; lane < kLanes; ++lane) {
        const int kind = k * kLanes + lane;
        quality[kind < kEditsPerElement ? FlatIndex(element, kind) : kNoOp] =
            ScoreOf(all_group, all_own, lane).quality;
      }
    }
  }

  // `packed` is that block of `boxes`.
  OwnMarks MarkOwn(std::span<const Box> boxes, int block, const Boxes& packed,
                   const Placement& place, const Origins& origins) const {
    Floats density = {};
    if (saliency_) {
      const std::span<const Box> rest = boxes.subspan(static_cast<std::size_t>(block) * kLanes);
      for (std::size_t lane = 0; lane < std::min<std::size_t>(kLanes, rest.size()); ++lane) {
        density[lane] = Density(*saliency_, rest[lane]);
      }
    }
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
  std::vector<Origins> origins_;  // By block.
};

}  // namespace
}  // namespace standard

std::unique_ptr<Scorer> MakeStandardScorer(const Scene& scene, const Metrics& weights) {
  return std::make_unique<standard::StandardScorer>(scene, weights);
}

}  // namespace layoutenv
