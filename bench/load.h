// Random agents that play as fast as a fleet answers. Resets take time but do not count as steps.
#pragma once

#include <string>

#include "bench/measurement.h"
#include "bench/relay.h"
#include "common/core/error.h"

namespace layoutenv::bench {

inline constexpr int kPackedEpisodes = 256;

// The sizes of a single step's request and reply.
Result<MessageSizes> MeasureSizes(const std::string& endpoint);

// One request in flight for each episode.
Result<Rate> MeasureSteps(const std::string& endpoint, int episodes, Seconds duration);

// Each message in flight carries kPackedEpisodes episodes.
Result<Rate> MeasurePacked(const std::string& endpoint, int messages, Seconds duration);

}  // namespace layoutenv::bench
