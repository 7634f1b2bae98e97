// Reads what it takes to draw a stored episode as its agent saw it. These functions keep no state.
#pragma once

#include <optional>

#include "common/store/store.h"
#include "render/render.h"

namespace layoutenv::analysis {

// Absent if the episode's observations had no picture.
Result<std::optional<PictureOptions>> ObservedPicture(const EpisodeSetup& setup);

// For pictures of that size and style. `shard` is the episode's.
Result<Artwork> ReadArtwork(store::ShardReader& shard, const Episode& episode,
                            const PictureOptions& options);

}  // namespace layoutenv::analysis
