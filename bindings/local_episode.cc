#include "bindings/local_episode.h"

#include "dataset/episode_artwork.h"

namespace layoutenv::bindings {

Transition LocalEpisode::Step(std::int64_t flat_index) {
  actions_.push_back(flat_index);
  const bool is_valid = flat_index >= 0 && flat_index < simulation_.action_count();
  return is_valid ? simulation_.Step(static_cast<int>(flat_index))
                  : simulation_.Step(Action::FromFlat(flat_index));
}

EpisodeGrade LocalEpisode::Grade() const {
  Recording recording{episode(), {}, begun_->start};
  for (const std::int64_t index : actions_)
    recording.steps.push_back({{}, Action::FromFlat(index)});
  EpisodeGrade grade = GradeOf(recording);
  if (!simulation_.shown().score) grade.HideGrade();
  if (!simulation_.shown().defects) grade.defects.reset();
  return grade;
}

Result<Bitmap> LocalEpisode::Draw(const PictureOptions& options) {
  if (artwork_options_ != options) {
    const auto read = [&](const MediaHash& hash) { return begun_->media.at(hash); };
    artwork_ = LE_TRY(LoadEpisodeArtwork(episode(), options, read));
    artwork_options_ = options;
  }
  return RenderBitmap(simulation_.CurrentLayout(), artwork_, options);
}

}  // namespace layoutenv::bindings
