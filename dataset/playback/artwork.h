// What it takes to draw a stored episode as its agent saw it.
#pragma once

#include <optional>

#include "common/image/render.h"
#include "common/store/store.h"

namespace layoutenv {

// Absent if the episode's observations had no picture.
Result<std::optional<PictureOptions>> ObservedPicture(const store::Setup& setup);

// For pictures of that size and style. `shard` is the episode's.
Result<Artwork> ReadArtwork(store::ShardReader& shard, const store::Episode& episode,
                            const PictureOptions& options);

}  // namespace layoutenv
