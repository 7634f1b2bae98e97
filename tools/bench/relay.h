// Measures bare ZeroMQ for comparison: a client, a ROUTER-DEALER relay and an echo over loopback
// TCP, without logic or storage. Each has its own thread and ZeroMQ context, as a process would.
#pragma once

#include <cstddef>

#include "common/core/error.h"
#include "tools/bench/measurement.h"

namespace layoutenv::bench {

struct MessageSizes {
  std::size_t request = 0;
  std::size_t reply = 0;
};

Result<Figures> MeasureRelay(MessageSizes sizes, int in_flight, Seconds duration);

}  // namespace layoutenv::bench
