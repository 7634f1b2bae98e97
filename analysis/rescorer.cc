#include "analysis/rescorer.h"

#include "dataset/saliency.h"

namespace layoutenv::analysis {

Result<Recording> Rescorer::Read(const store::Summary& summary) {
  Recording recording = LE_TRY(archive_.Read(summary));
  if (ruleset_ == nullptr) return recording;
  Episode& episode = recording.episode;
  // Under a ruleset with a brief, the stored threshold is not the task's.
  const double of_task = episode.rules.ruleset->has_brief()
                             ? FindTask(episode.task).value_or(&kCustomTask)->threshold
                             : episode.threshold;
  episode.rules.ruleset = ruleset_;
  episode.rules.weights = ruleset_->weights;

  // Whether a background without a map has saliency is up to the rules.
  Scene scene = recording.start.scene();
  const EpisodeSetup& setup = episode.setup;
  if (!ruleset_->estimates_saliency() && setup.saliency_source == SaliencySource::kEstimated) {
    scene.saliency = nullptr;
  } else if (ruleset_->estimates_saliency() && !setup.saliency_source &&
             !setup.background.empty()) {
    scene.saliency = LE_TRY(EstimateFor(summary.shard, setup.background));
    scene.is_saliency_estimated = true;
  }
  scene.brief = ruleset_->BriefOf(scene, setup.design);
  // The actions keep the meaning that they had.
  recording.start =
      Simulation(episode.rules, std::move(scene), episode.max_steps, recording.start.access());
  episode.threshold = ruleset_->Threshold(of_task, recording.start);
  episode.initial_quality = recording.start.quality();
  return recording;
}

Result<> Rescorer::ForEach(
    const store::Filter& filter,
    const std::function<void(const store::Summary&, const Recording&)>& visit) {
  return archive_.ForEachSummary(filter, [&](const store::Summary& summary) {
    if (Result<Recording> recording = Read(summary)) {
      visit(summary, *recording);
    } else {
      archive_.NoteUnreadable(summary, std::move(recording.error()));
    }
    return Result<>();
  });
}

Result<MediaCache::Map> Rescorer::EstimateFor(int shard, const MediaHash& background) {
  if (const MediaCache::Map* known = estimates_.Find(background)) return *known;
  const std::string picture = LE_TRY(LE_TRY(archive_.reader().Shard(shard))->ReadMedia(background));
  const auto map = std::make_shared<const SaliencyMap>(
      LE_TRY(ReadSaliency(LE_TRY(DecodeAndEstimate(picture, true)))));
  return estimates_.Put(background, map, map->bytes());
}

}  // namespace layoutenv::analysis
