// Computes the metrics of layouts from a user's file, and their means.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "dataset/priors.h"
#include "dataset/published_metrics.h"
#include "dataset/record.h"
#include "engine/ruleset.h"
#include "engine/task.h"

namespace layoutenv {

struct MeasureOptions {
  const Ruleset* ruleset = &StandardRuleset();
  Mode mode = Mode::kLlm;  // Only kVlm opens media files.
  bool published = false;
  Noise noise = {};  // Tells the scorer how noisy the start is.
  std::optional<PriorScorer> priors = {};
};

struct Measurement {
  std::string id;
  std::string record;
  std::size_t elements = 0;
  int dropped_elements = 0;
  Score score = {};
  double reward = 0;
  std::optional<SaliencySource> saliency = {};
  std::optional<double> prior_plausibility = {};
  std::optional<PublishedMetrics> published = {};
  std::optional<PixelSize> background_size = {};

  static void Fields(auto& self, auto& field) {
    LE_VISIT(id, record, elements);
    field("metrics", self.score.metrics);
    field("quality_score", self.score.quality);
    LE_VISIT(reward, saliency, prior_plausibility, published);
  }
};

// Scores the record's layout as if an episode that began at `start` had reached it. Fails if the
// two differ in their number of elements, or a file that the record names cannot be read.
Result<Measurement> Measure(const Record& record, const Layout& start,
                            const MeasureOptions& options);

// Holds means, each over the layouts that have the figure. It can be encoded but not decoded.
struct MeasurementSummary {
  std::size_t layouts = 0;
  double elements = 0;
  Score score;
  double reward = 0;
  std::optional<double> prior_plausibility;
  std::optional<PublishedMeans> published = {};

  static void Fields(auto& self, auto& field) {
    field("elements", self.elements);
    field("metrics", self.score.metrics);
    field("quality_score", self.score.quality);
    LE_VISIT(reward, prior_plausibility);
    field("published", self.published ? std::optional(self.published->Means()) : std::nullopt);
  }
};

MeasurementSummary Summarise(std::span<const Measurement> measurements);

}  // namespace layoutenv
