// Declares the flags for the log and the health file, which every server has.
#pragma once

#include <string>

#include "cli/command.h"
#include "common/core/health.h"
#include "common/core/log.h"

namespace layoutenv::cli {

struct MonitoringFlags {
  log::Format log_format = log::Format::kText;
  std::string health_file = "off";

  void Declare(Command command);
  // Sets up the process's log and health file. Call it first.
  Result<> Apply(health::Part part, bool quiet) const;
};

}  // namespace layoutenv::cli
