#include "common/transport/status.h"

#include <future>

#include "cli/commands.h"
#include "cli/status_text.h"
#include "clients/cpp/connection.h"
#include "common/codec/json.h"
#include "common/transport/socket.h"

namespace layoutenv::cli {
namespace {

struct StatusOptions {
  std::vector<std::string> brokers;
  double timeout_seconds = 2;
  bool json = false;
};

struct BrokerReport {
  std::string broker;
  std::optional<transport::Status> status;  // Absent if it did not answer.
  std::optional<std::string> cause;         // Why it is not ready, either way.

  static void Fields(auto& self, auto& field) {
    field("broker", self.broker);
    field("cause", self.cause);
    field("status", self.status);
  }
};

struct FleetReport {
  bool ready = false;
  std::vector<BrokerReport> brokers;

  static void Fields(auto& self, auto& field) {
    field("ready", self.ready);
    field("brokers", self.brokers);
  }
};

Result<transport::Status> AskStatus(const std::string& broker, const StatusOptions& options) {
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
FleetReport AskBrokers(const std::vector<std::string>& brokers, const StatusOptions& options) {
  std::vector<std::future<Result<transport::Status>>> answers;
  answers.reserve(brokers.size());
  for (const std::string& broker : brokers) {
    answers.push_back(std::async(std::launch::async, AskStatus, broker, options));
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
  std::vector<std::string> brokers = options.brokers;
  if (brokers.empty()) brokers.emplace_back(transport::kDefaultEndpoint);
  const FleetReport fleet = AskBrokers(brokers, options);
  if (options.json) fmt::print("{}\n", codec::ToJson(fleet, codec::JsonStyle::kIndented));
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
  command.Value("--broker", options.brokers, "A broker's --bind; repeatable").FromEnvironment();
  command.Value("--timeout-seconds", options.timeout_seconds, "How long a broker has to answer")
      .Range(0.01, 3600);
  command.Json(options.json);
}

}  // namespace layoutenv::cli
