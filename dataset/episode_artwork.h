// Decodes what it takes to draw an episode as its agent saw it. Any thread may call it.
#pragma once

#include <functional>
#include <string>

#include "engine/episode.h"
#include "render/render.h"

namespace layoutenv {

// For pictures of that size and style. `read` gives the bytes of one of the episode's files.
Result<Artwork> LoadEpisodeArtwork(
    const Episode& episode, const PictureOptions& options,
    const std::function<Result<std::string>(const MediaHash&)>& read);

}  // namespace layoutenv
