// Reads the CPU time and the memory that local processes use, as Linux reports them.
#pragma once

#include <sys/types.h>

#include <optional>
#include <vector>

#include "tools/bench/measurement.h"

namespace layoutenv::bench {

Seconds ThreadCpuTime();

// These two are absent once the process has ended.
std::optional<Seconds> CpuTimeOf(pid_t process);
std::optional<double> ResidentMegabytesOf(pid_t process);

std::vector<pid_t> WithChildren(pid_t parent);

}  // namespace layoutenv::bench
