// Works out from a stored episode which problem it played, and from which version of its dataset.
// These functions keep no state.
#pragma once

#include "common/store/episode.h"
#include "common/wire/origin.h"

namespace layoutenv::analysis {

// Whether an episode's `dataset` names a user's file, which unlike the generator can be edited.
// The dataset is absent for a layout that came with its request.
bool IsDatasetFile(const std::optional<std::string>& dataset);

// Origin::problem is equal for episodes with the same start, design, media, noise and scoring, as
// those of one seed have. It leaves out the step limit and what observations show, so that runs
// which differ in those can be compared.
wire::Origin OriginOf(const Episode& episode);

}  // namespace layoutenv::analysis
