// The floor: a client, a ROUTER-DEALER relay and an echo over loopback TCP, with no logic and no
// storage. Each has a thread and a ZeroMQ context of its own, as a process would.
#pragma once

#include <cstddef>

#include "bench/measurement.h"
#include "common/core/error.h"

namespace layoutenv::bench {

struct MessageSizes {
  std::size_t request = 0;
  std::size_t reply = 0;
};

Result<Figures> MeasureRelay(MessageSizes sizes, int in_flight, Seconds duration);

}  // namespace layoutenv::bench
