// Scores a layout by how far it is from meeting its scene's brief. docs/rules.md gives the
// formulas.
#pragma once

#include <memory>
#include <mutex>

#include "engine/rules/standard_v2/constraints.h"
#include "engine/scorer.h"

namespace layoutenv::standard_v2 {

// A defect costs the same under every metric. At this scale, mending the smallest one among 10
// elements pays for its step.
inline constexpr Metrics kWeights = {{4, 4, 4, 4, 4, 4}};

// Q where no defect is left. Any defect lowers it, even one whose metric has no weight.
constexpr double BestQuality(const Metrics& weights) {
  return WeightedSum({{0, 0, 0, 1, 1, 1}}, weights);
}

class BriefScorer final : public Scorer {
 public:
  // The scene must outlive the scorer.
  BriefScorer(const Scene& scene, const Metrics& weights);

  Score Evaluate(std::span<const Box> boxes) const override;
  std::unique_ptr<Tracker> Track(std::span<const Box> boxes) const override;
  void Lookahead(std::span<const Box> boxes, std::span<double> quality) const override;
  std::vector<Defect> Defects(std::span<const Box> boxes, std::size_t most) const override;
  void DefectRows(std::span<const Box> boxes, std::span<DefectRow> rows) const override;

  // Finds all defects, and reuses the memory of those that the list had.
  void UpdateDefects(std::span<const Box> boxes, std::vector<Defect>& defects) const;
  // The brief with its sentences, which are written when they are first asked for.
  const Brief& DescribedBrief() const;

 private:
  class CostTracker;

  // The constraints that change when an element moves along an axis.
  std::span<const std::uint16_t> Touching(int element, int axis) const {
    const std::uint32_t* first = &first_touching_[2 * element + axis];
    return std::span(touching_).subspan(first[0], first[1] - first[0]);
  }

  const Scene& scene_;
  Metrics weights_;
  Constraints constraints_;
  std::vector<std::uint16_t> touching_;
  std::vector<std::uint32_t> first_touching_;
  mutable std::once_flag is_described_;
  mutable Brief described_;
};

}  // namespace layoutenv::standard_v2
