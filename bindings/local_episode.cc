#include "bindings/local_episode.h"

#include "dataset/generator/backdrop.h"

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
    artwork_ = LE_TRY(LoadArtwork(options));
    artwork_options_ = options;
  }
  return RenderBitmap(simulation_.CurrentLayout(), artwork_, options);
}

Result<Artwork> LocalEpisode::LoadArtwork(const PictureOptions& options) const {
  const EpisodeSetup& setup = episode().setup;
  const auto share = [](Bitmap bitmap) {
    return std::make_shared<const Bitmap>(std::move(bitmap));
  };
  const bool is_poster = options.style != PictureStyle::kBoxes;
  Artwork artwork;
  if (!setup.start.backdrop.empty() && (episode().mode == Mode::kVlm || is_poster)) {
    artwork.background = share(LE_TRY(DrawBackdrop(setup.start, options.size)));
  } else if (!setup.background.empty()) {
    const Bitmap whole = LE_TRY(DecodePicture(begun_->media.at(setup.background)));
    artwork.background = share(Resample(whole, PictureSize(setup.start, options.size)));
  }
  if (!is_poster) return artwork;
  for (const MediaHash& hash : setup.layers) {
    std::shared_ptr<const Bitmap>& layer = artwork.layers.emplace_back();
    if (hash.empty()) continue;
    layer = share(LE_TRY(DecodePicture(begun_->media.at(hash))));
    if (std::max(layer->width, layer->height) <= kMaxPictureSize) continue;
    layer = share(Resample(*layer, FitSize(layer->width, layer->height, kMaxPictureSize)));
  }
  return artwork;
}

}  // namespace layoutenv::bindings
