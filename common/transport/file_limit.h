// Reads and raises the process's limit on open files. Servers need this because every connection
// takes a descriptor, and the usual soft limit is 1,024.
#pragma once

namespace layoutenv::transport {

// Raises the process's limit on open files as far as allowed, up to `wanted`, and returns it.
int RaiseFileLimit(int wanted);

int CountOpenFiles();

}  // namespace layoutenv::transport
