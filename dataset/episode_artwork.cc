#include "dataset/episode_artwork.h"

#include <algorithm>
#include <map>

#include "dataset/generator/backdrop.h"

namespace layoutenv {

Result<Artwork> LoadEpisodeArtwork(
    const Episode& episode, const PictureOptions& options,
    const std::function<Result<std::string>(const MediaHash&)>& read) {
  const EpisodeSetup& setup = episode.setup;
  const bool is_poster = options.style != PictureStyle::kBoxes;
  const auto decode = [&](const MediaHash& hash) -> Result<Bitmap> {
    return DecodePicture(LE_TRY(read(hash)));
  };
  Artwork artwork;
  if (!setup.start.backdrop.empty() && (is_poster || episode.mode == Mode::kVlm)) {
    artwork.background = std::make_shared<Bitmap>(LE_TRY(DrawBackdrop(setup.start, options.size)));
  } else if (!setup.background.empty()) {
    artwork.background = std::make_shared<Bitmap>(
        Resample(LE_TRY(decode(setup.background)), PictureSize(setup.start, options.size)));
  }
  if (!is_poster) return artwork;

  std::map<MediaHash, std::shared_ptr<const Bitmap>> layers = {{"", nullptr}};
  for (const MediaHash& hash : setup.layers) {
    if (!layers.contains(hash)) {
      Bitmap layer = LE_TRY(decode(hash));
      if (std::max(layer.width, layer.height) > kMaxPictureSize) {
        layer = Resample(layer, FitSize(layer.width, layer.height, kMaxPictureSize));
      }
      layers[hash] = std::make_shared<Bitmap>(std::move(layer));
    }
    artwork.layers.push_back(layers[hash]);
  }
  return artwork;
}

}  // namespace layoutenv
