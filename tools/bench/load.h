// Loads a fleet with random agents that play as fast as it answers. Resets take time but do not
// count as steps. The first episodes stop at random steps, so resets come evenly from the start.
#pragma once

#include <cstdint>
#include <optional>

#include "clients/cpp/brokers.h"
#include "common/core/error.h"
#include "engine/picture_options.h"
#include "engine/task.h"
#include "tools/bench/measurement.h"
#include "tools/bench/relay.h"

namespace layoutenv::bench {

// It has 5 to 7 elements, so 6 on average.
inline constexpr const Task& kLoadTask = kTasks[1];
inline constexpr int kPackedRows = 256;

// Returns the sizes of a single step's request and reply.
Result<MessageSizes> MeasureSizes(const client::Brokers& brokers);

// Describes a number of episodes that each have one request in flight.
struct Players {
  int episodes = 0;
  std::optional<PictureOptions> picture = {};  // They play in vlm mode if they have one.
};

// `others` play meanwhile, and are not counted.
Result<Figures> MeasureSteps(const client::Brokers& brokers, const Players& players,
                             const Players& others, Stopwatch stopwatch);

// Groups of kPackedRows episodes take turns, with `in_flight` messages under way.
Result<Figures> MeasurePacked(const client::Brokers& brokers, int groups, int in_flight,
                              Stopwatch stopwatch);

// Begins that many episodes, and leaves each after `steps` steps, which may be up to the limit.
Result<> Fill(const client::Brokers& brokers, std::int64_t episodes, int steps);

}  // namespace layoutenv::bench
