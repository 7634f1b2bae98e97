#include "analysis/artwork.h"

#include "dataset/episode_artwork.h"

namespace layoutenv::analysis {

Result<std::optional<PictureOptions>> ObservedPicture(const EpisodeSetup& setup) {
  return codec::Unpack<std::optional<PictureOptions>>(setup.picture.data);
}

Result<Artwork> ReadArtwork(store::ShardReader& shard, const Episode& episode,
                            const PictureOptions& options) {
  return LoadEpisodeArtwork(episode, options,
                            [&](const MediaHash& hash) { return shard.ReadMedia(hash); });
}

}  // namespace layoutenv::analysis
