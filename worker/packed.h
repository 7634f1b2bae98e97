// Runs a `packed` request, in which each row is the reset or step of one episode.
#pragma once

#include "common/wire/requests.h"
#include "worker/episode_builder.h"
#include "worker/episodes.h"
#include "worker/request_hash.h"

namespace layoutenv::worker {

// A row that fails does not affect the others.
Result<wire::PackedReply> RunPacked(const wire::PackedRequest& request, int shard,
                                    Episodes& episodes, EpisodeBuilder& builder,
                                    const std::function<void()>& on_progress);

}  // namespace layoutenv::worker
