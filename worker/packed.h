#pragma once

#include "common/wire/requests.h"
#include "worker/episode_builder.h"
#include "worker/episodes.h"
#include "worker/request_hash.h"

namespace layoutenv::worker {

// Runs each row as a reset or step of its own would. A row that fails leaves the others alone.
Result<wire::PackedReply> RunPacked(const wire::PackedRequest& request, int shard,
                                    Episodes& episodes, EpisodeBuilder& builder,
                                    const std::function<void()>& on_progress);

}  // namespace layoutenv::worker
