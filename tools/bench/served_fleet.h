// Runs `layoutenv serve` as a child process, so that its memory and CPU time can be measured apart.
#pragma once

#include <sys/types.h>

#include <memory>
#include <string>
#include <vector>

#include "clients/cpp/brokers.h"
#include "common/core/error.h"
#include "common/core/files.h"
#include "tools/bench/measurement.h"

namespace layoutenv::bench {

// It listens on free ports of the loopback interface, and ends with this object or this process.
class ServedFleet {
 public:
  // Returns once the fleet is ready. It inherits none of this process's LAYOUTENV_ variables.
  static Result<std::unique_ptr<ServedFleet>> Start(const std::string& store,
                                                    std::vector<std::string> flags);
  ServedFleet() = default;
  ServedFleet(const ServedFleet&) = delete;
  ServedFleet& operator=(const ServedFleet&) = delete;
  // Waits until its workers have closed the store.
  ~ServedFleet();

  client::Brokers brokers() const { return {{endpoint_}}; }
  Seconds time_to_ready() const { return time_to_ready_; }

  // These sum over the broker, the gateway and the workers. Shared pages count in each of them.
  Seconds CpuTime() const;
  // Fails once one of them has ended: its clients carry on, but no figure is right any more.
  Result<double> ResidentMegabytes() const;

 private:
  pid_t pid_ = 0;
  std::vector<pid_t> processes_;
  Descriptor input_;
  Descriptor output_;
  std::string endpoint_;
  Seconds time_to_ready_{};
};

}  // namespace layoutenv::bench
