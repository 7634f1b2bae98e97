#pragma once

#include "common/store/episode.h"
#include "common/wire/origin.h"

namespace layoutenv {

// Whether an episode's `dataset` names a user's file, which unlike the generator can be edited.
bool IsDatasetFile(const std::optional<std::string>& dataset);

// Its `problem` is equal for episodes with the same start, design, media, noise and scoring, which
// for drawn layouts means the same seed. The step limit and what observations show are left out:
// they are the kind of thing that runs are compared for.
wire::Origin OriginOf(const store::Episode& episode);

}  // namespace layoutenv
