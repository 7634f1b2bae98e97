#include "cli/monitoring.h"

#include "cli/commands.h"

namespace layoutenv::cli {
namespace {

struct HealthOptions {
  std::filesystem::path file;
};

Result<> RunHealth(const HealthOptions& options) {
  LE_TRY(health::CheckFile(options.file));
  fmt::print("healthy\n");
  return {};
}

}  // namespace

void MonitoringFlags::Declare(Command command) {
  command.Value("--log-format", log_format, "json logs one object a line").FromEnvironment();
  command.Value("--health-file", health_file, "A file to keep fresh for `layoutenv health`, or off")
      .FromEnvironment();
}

Result<> MonitoringFlags::Apply(health::Part part, bool quiet) const {
  log::Configure(Name(part), quiet ? log::Level::kWarning : log::Level::kInfo, log_format);
  return health_file == "off" ? Result<>() : health::KeepFile(part, health_file);
}

void DeclareHealth(Command program) {
  const Command command = program.Add("health", "Check a server on this machine, as containers do");
  HealthOptions& options = command.Runs(RunHealth);
  command.Value("--health-file", options.file, "The server's --health-file")
      .Required()
      .FromEnvironment();
}

}  // namespace layoutenv::cli
