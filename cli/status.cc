#include "common/transport/status.h"

#include <future>

#include "cli/access.h"
#include "cli/commands.h"
#include "cli/results.h"
#include "cli/status_text.h"
#include "clients/cpp/connection.h"
#include "common/codec/json.h"

namespace layoutenv::cli {
namespace {

struct StatusOptions {
  BrokerFlags brokers;
  double timeout_seconds = 2;
  bool json = false;
};

struct BrokerReport {
  std::string broker;
  std::optional<transport::Status> status;  // Absent if it did not answer.
  std::optional<std::string> cause;         // Why it is not ready, either way.

  LE_FIELDS(broker, cause, status);
};

struct FleetReport {
  bool ready = false;
  std::vector<BrokerReport> brokers;

  LE_FIELDS(ready, brokers);
};

Result<transport::Status> AskStatus(const client::Brokers& broker, const StatusOptions& options) {
  const auto patience = std::chrono::ceil<std::chrono::milliseconds>(
      std::chrono::duration<double>(options.timeout_seconds));
  client::Connection connection = LE_TRY(client::Connection::Open(broker, {patience}));
  Result<transport::Status> status;
  connection.Send(transport::Op::kStatus, 0, "", {}, [&](const Result<codec::Value>& reply) {
    status = reply.and_then(transport::Status::Decode);
  });
  while (connection.pending() > 0) connection.Poll(patience);
  return status;
}

// All at once, so that silent brokers cost one time-out between them.
FleetReport AskBrokers(const client::Brokers& all, const StatusOptions& options) {
  const std::vector<std::string>& brokers = all.endpoints;
  std::vector<std::future<Result<transport::Status>>> answers;
  answers.reserve(brokers.size());
  for (const std::string& broker : brokers) {
    answers.push_back(
        std::async(std::launch::async, AskStatus, client::Brokers{{broker}, all.keys}, options));
  }
  FleetReport fleet{true, {}};
  for (std::size_t i = 0; i < brokers.size(); ++i) {
    const Result<transport::Status> status = answers[i].get();
    fleet.ready = fleet.ready && status && status->ready;
    fleet.brokers.push_back(status ? BrokerReport{brokers[i], *status, status->cause}
                                   : BrokerReport{brokers[i], {}, status.error().Text()});
  }
  return fleet;
}

Result<> RunStatus(const StatusOptions& options) {
  const FleetReport fleet = AskBrokers(LE_TRY(options.brokers.Read()), options);
  if (options.json) PrintJson(fleet);
  std::vector<std::string> causes;
  bool printed = false;
  for (const auto& [broker, status, cause] : fleet.brokers) {
    if (cause)
      causes.push_back(status ? fmt::format("{} is not ready: {}", broker, *cause) : *cause);
    if (options.json || !status) continue;
    if (std::exchange(printed, true)) fmt::print("\n");
    PrintStatus(broker, *status);
  }
  if (fleet.ready) return {};
  std::fflush(stdout);
  return Fail(ErrorCode::kUnavailable, "{}", Join(causes, "; "));
}

}  // namespace

void DeclareStatus(Command program) {
  const Command command = program.Add("status", "Show whether a fleet is ready, and what it does");
  StatusOptions& options = command.Runs(RunStatus);
  options.brokers.Declare(command, "A broker's --bind").FromEnvironment();
  command.Value("--timeout-seconds", options.timeout_seconds, "How long a broker has to answer")
      .Range(0.01, 3600);
  command.Json(options.json);
}

}  // namespace layoutenv::cli
