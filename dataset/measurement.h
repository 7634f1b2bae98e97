// The figures of a layout in a user's file.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "common/layout/ruleset.h"
#include "common/layout/task.h"
#include "dataset/priors.h"
#include "dataset/published_metrics.h"
#include "dataset/record.h"

namespace layoutenv {

struct MeasureOptions {
  const Ruleset* ruleset = &StandardRuleset();
  Mode mode = Mode::kLlm;  // Only kVlm opens media files.
  bool published = false;
  Noise noise = {};  // How noisy the start is.
  std::optional<PriorScorer> priors = {};
};

struct Measurement {
  std::string id;
  std::string record;
  std::size_t elements = 0;
  int dropped_elements = 0;
  Score score = {};
  std::optional<SaliencySource> saliency = {};
  std::optional<double> prior_plausibility = {};
  std::optional<PublishedMetrics> published = {};
  std::optional<PixelSize> background_size = {};

  static void Fields(auto& self, auto& field) {
    field("id", self.id);
    field("record", self.record);
    field("elements", self.elements);
    field("metrics", self.score.metrics);
    field("quality_score", self.score.quality);
    field("saliency", self.saliency);
    field("prior_plausibility", self.prior_plausibility);
    field("published", self.published);
  }
};

// As if an episode that began at `start` had reached the record's layout. Fails if the two differ
// in their number of elements, or a file that the record names cannot be read.
Result<Measurement> Measure(const Record& record, const Layout& start,
                            const MeasureOptions& options);

// Means, each over the layouts that have the figure. For writing only.
struct MeasurementSummary {
  std::size_t layouts = 0;
  double elements = 0;
  Score score;
  std::optional<double> prior_plausibility;
  std::optional<PublishedMeans> published = {};

  static void Fields(auto& self, auto& field) {
    field("elements", self.elements);
    field("metrics", self.score.metrics);
    field("quality_score", self.score.quality);
    field("prior_plausibility", self.prior_plausibility);
    field("published", self.published ? std::optional(self.published->Means()) : std::nullopt);
  }
};

MeasurementSummary Summarise(std::span<const Measurement> measurements);

}  // namespace layoutenv
