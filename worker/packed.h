// Runs a `packed` request, in which each row is the reset or step of one episode.
#pragma once

#include <optional>

#include "common/wire/requests.h"
#include "worker/episode_builder.h"
#include "worker/episodes.h"
#include "worker/progress.h"

namespace layoutenv::worker {

// A row that fails does not affect the others. Returns nothing if the request has paused.
Result<std::optional<wire::PackedReply>> RunPacked(const wire::PackedRequest& request, int shard,
                                                   Episodes& episodes, EpisodeBuilder& builder,
                                                   const Pausing& pausing);

}  // namespace layoutenv::worker
