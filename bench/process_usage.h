// What processes of this machine have used, as Linux tells it.
#pragma once

#include <sys/types.h>

#include <optional>
#include <vector>

#include "bench/measurement.h"

namespace layoutenv::bench {

Seconds ThreadCpuTime();

// These two are absent once the process has ended.
std::optional<Seconds> CpuTimeOf(pid_t process);
std::optional<double> ResidentMegabytesOf(pid_t process);

std::vector<pid_t> WithChildren(pid_t parent);

}  // namespace layoutenv::bench
