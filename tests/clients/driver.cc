// Passes requests through the C++ client's typed messages. tests/e2e/drivers.py has the contract.
#include <fmt/core.h>

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "clients/cpp/client.h"

namespace layoutenv {
namespace {

codec::Packed Report(const auto& reply) {
  if (reply) return {codec::Pack(*reply)};
  codec::Writer writer;
  writer.Map(1);
  codec::FieldWriter{writer}("error", transport::ErrorBody::From(reply.error()));
  return {std::move(writer).Take()};
}

template <class Request>
Request Typed(const codec::Value& message) {
  Result<Request> request = transport::ReadRequest<Request>(message);
  LE_CHECK(request.has_value());
  return *std::move(request);
}

template <class... Requests>
void WithOneOf(const codec::Value& message, const auto& use) {
  const transport::Op op = transport::ReadOp(message).value_or(transport::Op::kBatch);
  LE_CHECK(((op == Requests::kOp) || ...));
  ((op == Requests::kOp ? use(Typed<Requests>(message)) : void()), ...);
}

// Calls `use` with the message as the type that its `op` names.
void WithTyped(const codec::Value& message, const auto& use) {
  WithOneOf<wire::InfoRequest, transport::StatusRequest, wire::ResetRequest, wire::StepRequest,
            wire::PackedRequest, wire::StateRequest, wire::ForkRequest, wire::LookaheadRequest,
            wire::SnapshotRequest, wire::MeasureRequest, wire::GradeRequest,
            wire::TrajectoryRequest, wire::EpisodesRequest>(message, use);
}

void SubmitBatch(client::Client& client, const codec::Value& parts, codec::Packed& answer) {
  client::Batch batch;
  std::vector<std::function<codec::Packed(const client::BatchReply&)>> readers;
  for (const codec::Value& part : codec::Items(parts)) {
    WithTyped(part, [&](const auto& request) {
      readers.emplace_back([slot = batch.Add(request)](const client::BatchReply& replies) {
        return Report(replies.Get(slot));
      });
    });
  }
  client.Send(batch, [&answer, readers](const Result<client::BatchReply>& reply) {
    answer = Report(reply.map([&](const client::BatchReply& replies) {
      std::map<std::string, std::vector<codec::Packed>> body;
      for (const auto& read : readers) body["replies"].push_back(read(replies));
      return body;
    }));
  });
}

void Submit(client::Client& client, const codec::Value& message, codec::Packed& answer) {
  if (const codec::Value* parts = codec::Find(message, "requests")) {
    SubmitBatch(client, *parts, answer);
    return;
  }
  WithTyped(message, [&](const auto& request) {
    client.Send(request, [&answer](const auto& reply) { answer = Report(reply); });
  });
}

Result<> Drive(const std::string& endpoint, const client::Options& options) {
  client::Client client = LE_TRY(client::Client::Open(endpoint, options));
  codec::Parser parser;
  for (std::uint32_t size = 0; std::fread(&size, sizeof size, 1, stdin) == 1;) {
    std::string round(size, '\0');
    LE_CHECK(std::fread(round.data(), 1, size, stdin) == size);
    const codec::Value list = LE_TRY(parser.Parse(round));
    const auto messages = codec::Items(list);
    std::vector<codec::Packed> answers(messages.size());
    for (std::size_t i = 0; i < messages.size(); ++i) Submit(client, messages[i], answers[i]);
    client.Drain();
    const std::string output = codec::Pack(answers);
    LE_CHECK(std::fwrite(output.data(), 1, output.size(), stdout) == output.size());
    LE_CHECK(std::fflush(stdout) == 0);
  }
  return {};
}

}  // namespace
}  // namespace layoutenv

int main(int argc, char** argv) {
  LE_CHECK(argc == 4);
  using std::chrono::milliseconds;
  const auto driven = layoutenv::Drive(argv[1], {.deadline = milliseconds(std::stoi(argv[2])),
                                                 .resend_after = milliseconds(std::stoi(argv[3]))});
  if (!driven) fmt::print(stderr, "{}\n", driven.error().Text());
  return driven ? 0 : 1;
}
