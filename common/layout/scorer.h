#pragma once

#include <memory>
#include <span>
#include <vector>

#include "common/layout/layout.h"
#include "common/layout/metrics.h"
#include "common/layout/saliency_map.h"
#include "common/layout/task.h"

namespace layoutenv {

// All that a score may know besides the current boxes. The design is not part of it.
struct Scene {
  Layout start;
  Noise noise = {};
  std::shared_ptr<const SaliencyMap> saliency = {};  // Null in llm mode, and without a map.
};

// A ruleset's metrics, prepared for one scene. Immutable, so any thread may call it. Every span of
// boxes has one for each element of the scene.
class Scorer {
 public:
  virtual ~Scorer() = default;

  virtual Score Evaluate(std::span<const Box> boxes) const = 0;

  // For each element, how much it is to blame for the metric's distance from its best value. Only
  // the proportions matter; 0 is blameless.
  virtual std::vector<double> Blame(std::span<const Box> boxes, Metric metric) const = 0;

  // Sets quality[i] to Q after the action of flat index i, bit for bit as Evaluate gives it.
  virtual void Lookahead(std::span<const Box> boxes, std::span<double> quality) const;
};

}  // namespace layoutenv
