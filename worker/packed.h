#pragma once

#include "common/wire/requests.h"
#include "worker/episodes.h"
#include "worker/request_hash.h"
#include "worker/stage.h"

namespace layoutenv::worker {

// Runs each row as a reset or step of its own would. A row that fails leaves the others alone.
Result<wire::PackedReply> RunPacked(const wire::PackedRequest& request, int shard,
                                    Episodes& episodes, Stage& stage,
                                    const std::function<void()>& on_progress);

}  // namespace layoutenv::worker
