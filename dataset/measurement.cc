#include "dataset/measurement.h"

#include <vector>

#include "common/core/statistics.h"
#include "dataset/record_media.h"

namespace layoutenv {

Result<Measurement> Measure(const Record& record, const Layout& start,
                            const MeasureOptions& options) {
  const Layout& layout = record.layout;
  if (start.elements.size() != layout.elements.size()) {
    return BadField("elements", "there are {}, but the start has {}", layout.elements.size(),
                    start.elements.size());
  }
  Measurement measured{layout.id, record.place, layout.elements.size(), record.dropped_elements};
  std::shared_ptr<const SaliencyMap> saliency;
  std::shared_ptr<const Bitmap> background;
  if (options.mode == Mode::kVlm) {
    background = LE_TRY(LoadBackground(record));
    if (background) measured.background_size = background->size();
    saliency = LE_TRY(
        LoadSaliency(record, options.ruleset->estimates_saliency() ? background.get() : nullptr));
  }
  if (saliency) {
    measured.saliency =
        layout.saliency_image_path.empty() ? SaliencySource::kEstimated : SaliencySource::kGiven;
  }
  const Scene scene = options.ruleset->SceneOf(layout.With(start.Boxes()), options.noise, saliency,
                                               {}, measured.saliency);
  measured.score =
      options.ruleset->MakeScorer(scene, options.ruleset->weights)->Evaluate(layout.Boxes());
  measured.reward = options.ruleset->LayoutReward(layout, measured.score.quality);
  if (options.priors) measured.prior_plausibility = options.priors->Plausibility(layout);
  if (options.published) {
    measured.published =
        MeasurePublished({layout, record.dropped_elements, scene.saliency.get(), background.get()});
  }
  return measured;
}

MeasurementSummary Summarise(std::span<const Measurement> measurements) {
  MeasurementSummary mean{measurements.size()};
  const auto count = static_cast<double>(measurements.size());
  std::vector<double> plausibilities;
  for (const Measurement& one : measurements) {
    mean.elements += static_cast<double>(one.elements);
    mean.score.quality += one.score.quality;
    mean.reward += one.reward;
    for (const Metric metric : kAllMetrics) mean.score.metrics[metric] += one.score.metrics[metric];
    if (one.prior_plausibility) plausibilities.push_back(*one.prior_plausibility);
    if (one.published) {
      if (!mean.published) mean.published.emplace();
      mean.published->Add(*one.published, one.elements + one.dropped_elements);
    }
  }
  if (measurements.empty()) return mean;
  mean.elements /= count;
  mean.score.quality /= count;
  mean.reward /= count;
  for (double& value : mean.score.metrics.values) value /= count;
  if (!plausibilities.empty()) mean.prior_plausibility = Mean(plausibilities);
  return mean;
}

}  // namespace layoutenv
