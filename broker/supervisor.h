// Runs the workers of `layoutenv serve` as child processes, and restarts those that die.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <string>
#include <vector>

#include "common/core/error.h"

namespace layoutenv::broker {

// Owns the child processes, and is for one thread. They get SIGTERM when the thread that started
// them ends, however it ends.
class Supervisor {
 public:
  // `arguments` follow the name of this very program. `variables`, each NAME=value, are set beside
  // this process's own.
  Supervisor(std::vector<std::string> arguments, const std::vector<std::string>& variables,
             int count);
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;
  // Asks the workers to stop, and kills those that take too long.
  ~Supervisor();

  // Starts the missing workers, with a growing pause for those that keep dying. Fails if a worker
  // gives up before the fleet has once been ready: its flags or its store are wrong.
  Result<> StartMissing(bool fleet_was_ready);

  // Does nothing unless the process is one of its own.
  void Kill(pid_t pid);

 private:
  using Clock = std::chrono::steady_clock;

  struct Child {
    pid_t pid = 0;
    Clock::time_point started;
    Clock::duration pause{};
  };

  pid_t Spawn();

  std::vector<std::string> arguments_;
  std::vector<std::string> environment_;
  std::vector<Child> children_;
};

}  // namespace layoutenv::broker
