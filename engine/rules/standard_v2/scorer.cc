#include "engine/rules/standard_v2/scorer.h"

#include <numeric>

#include "engine/rules/discrete_actions.h"
#include "engine/rules/standard_v2/defects.h"
#include "engine/rules/standard_v2/sentences.h"

namespace layoutenv::standard_v2 {
namespace {

// A rule that is missed costs 1 for each MEDIUM move that it still needs.
constexpr Length kPerUnit = 50'000;
// The first part of a miss costs this many times more besides, so that finishing a rule pays like
// a SMALL move.
constexpr Length kOnset = 1'000;
constexpr std::int64_t kOnsetFactor = 10;
// Costs are counted in such parts, so that a line's pairs can share a whole weight.
constexpr std::int64_t kParts = 60;
// A rule about the canvas counts this many times, since the elements follow it and not the reverse.
constexpr std::int64_t kCanvasWeight = 4;
// A size counts for more than all the rules of an edge, so that meeting a rule by resizing never
// pays.
constexpr std::int64_t kSizeWeight = 4 * kCanvasWeight;
// At this mean cost for an element a metric is half way. The starts of `hard` stay below it.
constexpr double kHalfWay = 12;
// Without a design the mean is over a fixed number, so that adding elements cannot raise a score.
constexpr int kSharersWithoutDesign = 10;
// A cover of 1, as in an average part of the picture, counts as a miss by this length.
constexpr double kLengthPerCover = 0.02;

std::int64_t Cost(Length miss) {
  const std::int64_t beyond = std::max(miss, 0);
  return std::min<std::int64_t>(beyond, kOnset) * kOnsetFactor + beyond;
}

}  // namespace

// Keeps each constraint's value, and each metric's total cost.
class BriefScorer::CostTracker final : public Tracker {
 public:
  CostTracker(const BriefScorer& scorer, std::span<const Box> boxes)
      : scorer_(scorer), anchors_(boxes), values_(linear().size()) {
    for (std::size_t i = 0; i < values_.size(); ++i) {
      const Constraint& constraint = linear()[i];
      values_[i] = constraint.ValueIn(anchors_);
      CostOf(constraint.metric) += CostOfBounds(constraint, values_[i]);
      if (constraint.end_peer == 0) continue;
      for (std::size_t peer = constraint.first_peer; peer < i; ++peer) {
        CostOf(constraint.metric) +=
            PeerWeight(constraint) * Cost(std::abs(values_[i] - values_[peer]) - constraint.spread);
      }
    }
    for (int element = 0; element < anchors_.canvas(); ++element) {
      CostOf(Metric::kOverlap) += CostOfCollisions(element, element);
    }
    for (const Clearance& clearance : scorer_.constraints_.clearances) {
      CostOf(Metric::kOcclusion) += CostOfCover(clearance, boxes[clearance.element]);
    }
  }

  std::unique_ptr<Tracker> Clone() const override { return std::make_unique<CostTracker>(*this); }

  void Move(std::span<const Box> boxes, int element, const Box& before) override {
    // Among hundreds of episodes these are not in the cache, and each is needed to find the next.
    __builtin_prefetch(&scorer_.first_touching_[2 * static_cast<std::size_t>(element)]);
    __builtin_prefetch(scorer_.touching_.data());
    __builtin_prefetch(linear().data());
    __builtin_prefetch(values_.data());
    const Box& box = boxes[element];
    const std::array changed = {box.cx != before.cx || box.w != before.w,
                                box.cy != before.cy || box.h != before.h};
    CostOf(Metric::kOverlap) -= CostOfCollisions(element, anchors_.canvas());
    if (changed[0]) anchors_.Set(element, 0, box.cx, box.w);
    if (changed[1]) anchors_.Set(element, 1, box.cy, box.h);
    CostOf(Metric::kOverlap) += CostOfCollisions(element, anchors_.canvas());
    for (const int axis : {0, 1}) {
      if (!changed[axis]) continue;
      for (const std::uint16_t index : scorer_.Touching(element, axis)) Update(index);
    }
    for (const Clearance& clearance : scorer_.constraints_.clearances) {
      if (clearance.element != element) continue;
      CostOf(Metric::kOcclusion) += CostOfCover(clearance, box) - CostOfCover(clearance, before);
    }
  }

  Score Evaluate(std::span<const Box> /*boxes*/) const override {
    const int sharers = scorer_.scene_.has_design ? anchors_.canvas() : kSharersWithoutDesign;
    const double half_way = kHalfWay * kParts * kPerUnit * sharers;
    Score score;
    std::int64_t total = 0;
    for (const Metric metric : kAllMetrics) {
      const std::int64_t cost = costs_[static_cast<std::size_t>(metric)];
      const auto real = static_cast<double>(cost);
      score.metrics[metric] = (IsPenalty(metric) ? real : half_way) / (real + half_way);
      total += cost;
    }
    score.quality = WeightedSum(score.metrics, scorer_.weights_);
    if (total > 0) {
      // This keeps the verdict exact whatever the weights.
      const double best = BestQuality(scorer_.weights_);
      score.quality = std::min(score.quality, best - 1e-9 * (1 + best));
    }
    return score;
  }

 private:
  const std::vector<Constraint>& linear() const { return scorer_.constraints_.linear; }
  std::int64_t& CostOf(Metric metric) { return costs_[static_cast<std::size_t>(metric)]; }

  // The pairs of a line weigh as much together as its elements, less one.
  static std::int64_t PeerWeight(const Constraint& constraint) {
    return std::max(2 * static_cast<int>(kParts) / (constraint.end_peer - constraint.first_peer),
                    1);
  }

  std::int64_t CostOfBounds(const Constraint& constraint, Length value) const {
    const std::int64_t of_place = constraint.other() == anchors_.canvas() ? kCanvasWeight : 1;
    return kParts * (constraint.is_size() ? kSizeWeight : of_place) *
           Cost(std::max(constraint.low - value, value - constraint.high));
  }

  // With the elements below `end`.
  std::int64_t CostOfCollisions(int element, int end) const {
    std::int64_t cost = 0;
    for (int other = 0; other < end; ++other) {
      cost += Cost(scorer_.constraints_.Collision(anchors_, element, other));
    }
    return kParts * cost;
  }

  std::int64_t CostOfCover(const Clearance& clearance, const Box& box) const {
    const SaliencyMap* map = scorer_.scene_.saliency.get();
    const double excess = map != nullptr ? clearance.Cover(box, *map) - clearance.most : 0;
    return excess > 0 ? kParts * Cost(1 + ToLength(kLengthPerCover * excess)) : 0;
  }

  void Update(std::size_t index) {
    const Constraint& constraint = linear()[index];
    const Length now = constraint.ValueIn(anchors_);
    const Length before = std::exchange(values_[index], now);
    if (now == before) return;
    std::int64_t change = CostOfBounds(constraint, now) - CostOfBounds(constraint, before);
    if (constraint.end_peer != 0) {
      // The loop pairs the old value with the new one too, which this undoes.
      std::int64_t of_peers = Cost(std::abs(before - now) - constraint.spread);
      for (std::size_t peer = constraint.first_peer; peer < constraint.end_peer; ++peer) {
        of_peers += Cost(std::abs(now - values_[peer]) - constraint.spread) -
                    Cost(std::abs(before - values_[peer]) - constraint.spread);
      }
      change += PeerWeight(constraint) * of_peers;
    }
    CostOf(constraint.metric) += change;
  }

  const BriefScorer& scorer_;
  AnchorTable anchors_;
  std::vector<Length> values_;
  std::array<std::int64_t, kAllMetrics.size()> costs_{};
};

BriefScorer::BriefScorer(const Scene& scene, const Metrics& weights)
    : scene_(scene),
      weights_(weights),
      constraints_(scene.brief, AnchorTable(scene.start.Boxes())),
      first_touching_(2 * scene.start.elements.size() + 3) {
  const auto for_each_touch = [&](auto visit) {
    for (std::size_t i = 0; i < constraints_.linear.size(); ++i) {
      const Constraint& constraint = constraints_.linear[i];
      const int third = AnchorTable::ElementOf(constraint.slots[2]);
      const int canvas = static_cast<int>(scene.start.elements.size());
      const int axis = constraint.axis();
      visit(2 * constraint.subject() + axis, i);
      if (constraint.other() != canvas && !constraint.is_size()) {
        visit(2 * constraint.other() + axis, i);
      }
      if (third != canvas) visit(2 * third + axis, i);
    }
  };
  // A counting sort, after which each list ends where the next begins.
  for_each_touch([&](int list, std::size_t) { ++first_touching_[list + 2]; });
  std::partial_sum(first_touching_.begin(), first_touching_.end(), first_touching_.begin());
  touching_.resize(first_touching_.back());
  for_each_touch([&](int list, std::size_t index) {
    touching_[first_touching_[list + 1]++] = static_cast<std::uint16_t>(index);
  });
}

Score BriefScorer::Evaluate(std::span<const Box> boxes) const {
  return CostTracker(*this, boxes).Evaluate(boxes);
}

std::unique_ptr<Tracker> BriefScorer::Track(std::span<const Box> boxes) const {
  return std::make_unique<CostTracker>(*this, boxes);
}

void BriefScorer::Lookahead(std::span<const Box> boxes, std::span<double> quality) const {
  CostTracker tracker(*this, boxes);
  std::vector<Box> trial(boxes.begin(), boxes.end());
  const auto put = [&](int element, const Box& box) {
    const Box before = std::exchange(trial[element], box);
    tracker.Move(trial, element, before);
  };
  quality[kNoOp] = tracker.Evaluate(trial).quality;
  for (int element = 0; std::cmp_less(element, boxes.size()); ++element) {
    for (int kind = 0; kind < kEditsPerElement; ++kind) {
      put(element, EditedBox(boxes, element, kind));
      quality[FlatIndex(element, kind)] = tracker.Evaluate(trial).quality;
    }
    put(element, boxes[element]);
  }
}

std::vector<Defect> BriefScorer::Defects(std::span<const Box> boxes, std::size_t most) const {
  return FindDefects(scene_, constraints_, boxes, most);
}

void BriefScorer::UpdateDefects(std::span<const Box> boxes, std::vector<Defect>& defects) const {
  defects = FindDefects(scene_, constraints_, boxes, SIZE_MAX, std::move(defects));
}

void BriefScorer::DefectRows(std::span<const Box> boxes, std::span<DefectRow> rows) const {
  FillDefectRows(scene_, constraints_, boxes, rows);
}

const Brief& BriefScorer::DescribedBrief() const {
  std::call_once(is_described_, [this] {
    described_ = scene_.brief;
    for (Rule& rule : described_) rule.text = SentenceOf(rule, scene_.start.elements.size());
  });
  return described_;
}

}  // namespace layoutenv::standard_v2
