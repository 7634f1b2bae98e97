#include "common/layout/classic.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>

#include "common/core/numeric.h"

namespace layoutenv {
namespace classic {
namespace {

constexpr double kEpsilon = 1e-8;
constexpr double kAlignedWithin = 0.02;
constexpr double kPriorVariance = 0.010001;

struct Prior {
  std::string_view type;
  std::array<double, 5> mean;  // cx, cy, w, h, font size.
};

constexpr std::array<Prior, 3> kPriors = {{
    {"Title", {0.5, 0.2, 0.6, 0.1, 0.06}},
    {"Bodytext", {0.5, 0.475, 0.7, 0.15, 0.045}},
    {"Website", {0.5, 0.885, 0.3, 0.07, 0.024}},
}};

double PairOverlap(const Box& a, const Box& b) {
  return Intersection(a, b) / (std::min(a.area(), b.area()) + kEpsilon);
}

int SharedAnchors(const Box& a, const Box& b) {
  const auto ours = Anchors(a);
  const auto theirs = Anchors(b);
  int shared = 0;
  for (std::size_t k = 0; k < kAnchorCount; ++k) {
    shared += std::abs(ours[k] - theirs[k]) < kAlignedWithin;
  }
  return shared;
}

double ShareOutside(const Box& box) {
  const auto clipped = [](double edge) { return Clamp01(static_cast<float>(edge)); };
  const double inside =
      (clipped(box.right()) - clipped(box.left())) * (clipped(box.bottom()) - clipped(box.top()));
  return 1 - inside / box.area();
}

// Sums as NumPy does, since the order of additions shows in a float.
float PairwiseSum(std::span<const float> values) {
  constexpr std::size_t kLanes = 8;
  if (values.size() < kLanes) return std::accumulate(values.begin(), values.end(), 0.0F);
  if (values.size() > 128) {
    const std::size_t half = values.size() / 2 / kLanes * kLanes;
    return PairwiseSum(values.first(half)) + PairwiseSum(values.subspan(half));
  }
  std::array<float, kLanes> lane{};
  const std::size_t whole = values.size() / kLanes * kLanes;
  for (std::size_t i = 0; i < whole; ++i) lane[i % kLanes] += values[i];
  const float sum =
      ((lane[0] + lane[1]) + (lane[2] + lane[3])) + ((lane[4] + lane[5]) + (lane[6] + lane[7]));
  const auto rest = values.subspan(whole);
  return std::accumulate(rest.begin(), rest.end(), sum);
}

// The gaps between neighbours along one axis. Gap i follows the element order[i].
struct Gaps {
  Gaps(std::span<const Box> boxes, double Box::* centre, double Box::* size)
      : count(boxes.size() - 1) {
    // An insertion sort is stable, and the fastest at these sizes.
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      std::size_t place = i;
      for (; place > 0 && boxes[order[place - 1]].*centre > boxes[i].*centre; --place) {
        order[place] = order[place - 1];
      }
      order[place] = static_cast<std::uint16_t>(i);
    }
    for (std::size_t i = 0; i < count; ++i) {
      const Box& before = boxes[order[i]];
      const Box& after = boxes[order[i + 1]];
      widths[i] = static_cast<float>(after.*centre - after.*size / 2) -
                  static_cast<float>(before.*centre + before.*size / 2);
    }
  }

  float Average(const std::array<float, kMaxElements>& values) const {
    return PairwiseSum(std::span(values).first(count)) / static_cast<float>(count);
  }

  double Evenness() const {
    if (count < 2) return 1;
    const float mean = Average(widths);
    if (std::abs(mean) < kEpsilon) return 1;
    std::array<float, kMaxElements> squares;
    for (std::size_t i = 0; i < count; ++i) squares[i] = (widths[i] - mean) * (widths[i] - mean);
    return Clamp01(1 - std::sqrt(Average(squares)) / (std::abs(mean) + kEpsilon));
  }

  void AddBlame(std::vector<double>& blame) const {
    if (count < 2) return;
    const float mean = Average(widths);
    for (std::size_t i = 0; i < count; ++i) {
      blame[order[i]] += std::abs(widths[i] - mean);
      blame[order[i + 1]] += std::abs(widths[i] - mean);
    }
  }

  std::size_t count;
  std::array<std::uint16_t, kMaxElements> order;
  std::array<float, kMaxElements> widths;
};

Gaps VerticalGaps(std::span<const Box> boxes) { return {boxes, &Box::cy, &Box::h}; }
Gaps HorizontalGaps(std::span<const Box> boxes) { return {boxes, &Box::cx, &Box::w}; }

class ClassicScorer final : public Scorer {
 public:
  ClassicScorer(const Scene& scene, const Metrics& weights)
      : weights_(weights), saliency_(scene.saliency) {
    for (std::size_t i = 0; i < scene.start.elements.size(); ++i) {
      const Element& element = scene.start.elements[i];
      const auto* prior = std::ranges::find(kPriors, element.type, &Prior::type);
      if (prior != kPriors.end()) typed_.push_back({i, element.font_size, prior});
    }
  }

  Score Evaluate(std::span<const Box> boxes) const override {
    double overlap = 0;
    double outside = 0;
    int aligned = 0;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      outside += ShareOutside(boxes[i]);
      for (std::size_t j = i + 1; j < boxes.size(); ++j) {
        overlap += PairOverlap(boxes[i], boxes[j]);
        aligned += SharedAnchors(boxes[i], boxes[j]);
      }
    }
    double plausible = 0;
    for (const Typed& typed : typed_) plausible += Plausibility(typed, boxes);

    const auto count = static_cast<double>(boxes.size());
    const double pairs = count * (count - 1) / 2;
    Metrics metrics{{
        pairs > 0 ? overlap / pairs : 0,
        Clamp01(outside / count),
        saliency_ ? saliency_->CoveredShare(boxes) : 0,
        pairs > 0 ? aligned / (pairs * kAnchorCount) : 1,
        (VerticalGaps(boxes).Evenness() + HorizontalGaps(boxes).Evenness()) / 2,
        typed_.empty() ? 0 : plausible / static_cast<double>(typed_.size()),
    }};
    for (double& value : metrics.values) value = Round<4>(value);
    return {metrics, Round<4>(WeightedSum(metrics, weights_))};
  }

  std::vector<double> Blame(std::span<const Box> boxes, Metric metric) const override {
    std::vector<double> blame(boxes.size());
    const auto each = [&](auto fault) { std::ranges::transform(boxes, blame.begin(), fault); };
    const auto with_others = [&](auto fault) {
      each([&](const Box& box) {
        double sum = 0;
        for (const Box& other : boxes) sum += &other == &box ? 0 : fault(box, other);
        return sum;
      });
    };
    switch (metric) {
      case Metric::kOverlap:
        with_others(PairOverlap);
        break;
      case Metric::kBoundary:
        each([](const Box& box) { return Round<4>(Clamp01(ShareOutside(box))); });
        break;
      case Metric::kOcclusion:
        if (saliency_) each([&](const Box& box) { return saliency_->CoveredShare({&box, 1}); });
        break;
      case Metric::kAlignment:
        with_others([](const Box& a, const Box& b) { return SharedAnchors(a, b) == 0 ? 1 : 0; });
        break;
      case Metric::kSpacing:
        VerticalGaps(boxes).AddBlame(blame);
        HorizontalGaps(boxes).AddBlame(blame);
        break;
      case Metric::kPlausibility:
        for (const Typed& typed : typed_) blame[typed.element] = 1 - Plausibility(typed, boxes);
        break;
    }
    return blame;
  }

 private:
  // An element whose type has a prior.
  struct Typed {
    std::size_t element;
    double font_size;
    const Prior* prior;
  };

  static double Plausibility(const Typed& typed, std::span<const Box> boxes) {
    const Box& box = boxes[typed.element];
    const std::array features = {box.cx, box.cy, box.w, box.h, typed.font_size};
    double squares = 0;
    for (std::size_t k = 0; k < features.size(); ++k) {
      const double offset = Clamp01(features[k]) - typed.prior->mean[k];
      squares += offset * offset;
    }
    return Exp(-std::sqrt(squares / kPriorVariance) / 2);
  }

  Metrics weights_;
  std::shared_ptr<const SaliencyMap> saliency_;
  std::vector<Typed> typed_;
};

}  // namespace
}  // namespace classic

std::unique_ptr<Scorer> MakeClassicScorer(const Scene& scene, const Metrics& weights) {
  return std::make_unique<classic::ClassicScorer>(scene, weights);
}

}  // namespace layoutenv
