// The interfaces through which a ruleset measures layouts. A Scorer rates whole layouts of one
// scene, and a Tracker follows one of them through its edits.
#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include "engine/layout.h"
#include "engine/metrics.h"
#include "engine/saliency_map.h"
#include "engine/task.h"

namespace layoutenv {

// All that a score may know besides the current boxes. The design is not part of it.
struct Scene {
  Layout start;
  Noise noise = {};
  std::shared_ptr<const SaliencyMap> saliency = {};  // Null in llm mode, and without a map.
  Brief brief = {};                                  // Empty under a ruleset that has none.
  bool has_design = true;  // If not, the brief is inferred from the start.
  bool is_saliency_estimated = false;
};

// Follows one layout through its edits, and keeps what lets it score an edit in time proportional
// to the elements. Its answers are the Scorer's bit for bit, whatever edits led to the layout.
// Every span of boxes is the layout as it now is. Only one thread at a time may use a tracker.
class Tracker {
 public:
  virtual ~Tracker() = default;

  virtual std::unique_ptr<Tracker> Clone() const = 0;

  // Takes note that one element is no longer where it was `before`.
  virtual void Move(std::span<const Box> boxes, int element, const Box& before) = 0;

  virtual Score Evaluate(std::span<const Box> boxes) const = 0;

  // Sets blame[i] to how much element i is to blame for the metric's distance from its best value.
  // Only the proportions matter; 0 is blameless. A ruleset with a brief has defects instead.
  virtual void Blame(std::span<const Box> /*boxes*/, Metric, std::span<double> blame) const {
    std::ranges::fill(blame, 0);
  }
};

// A ruleset's metrics, prepared for one scene. Immutable, so any thread may call it. Every span of
// boxes has one for each element of the scene.
class Scorer {
 public:
  virtual ~Scorer() = default;

  virtual Score Evaluate(std::span<const Box> boxes) const = 0;

  // The scorer must outlive the tracker and its clones.
  virtual std::unique_ptr<Tracker> Track(std::span<const Box> boxes) const = 0;

  // As Tracker::Blame.
  std::vector<double> Blame(std::span<const Box> boxes, Metric metric) const;

  // Sets quality[i] to Q after the action of flat index i, bit for bit as Evaluate gives it.
  virtual void Lookahead(std::span<const Box> boxes, std::span<double> quality) const;

  // Returns the worst defects of the scene's brief, worst first, and no more than `most`.
  virtual std::vector<Defect> Defects(std::span<const Box> /*boxes*/, std::size_t /*most*/) const {
    return {};
  }
  // Fills in a row for each element. Without a brief, it leaves them as they are.
  virtual void DefectRows(std::span<const Box> /*boxes*/, std::span<DefectRow> /*rows*/) const {}
};

}  // namespace layoutenv
