// Passes requests through the C++ client's typed messages. tests/e2e/drivers.py has the contract.
#include <fmt/core.h>

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

#include "clients/cpp/client.h"

namespace layoutenv {
namespace {

template <class Request>
void Submit(client::Client& client, const codec::Value& message, codec::Packed& answer) {
  Result<Request> request = transport::ReadRequest<Request>(message);
  LE_CHECK(request.has_value());
  client.Send(*std::move(request), [&answer](const auto& reply) {
    codec::Writer writer;
    if (reply) {
      codec::Write(writer, *reply);
    } else {
      writer.Map(1);
      codec::FieldWriter{writer}("error", transport::ErrorBody::From(reply.error()));
    }
    answer.data = writer.bytes();
  });
}

template <class... Requests>
void SubmitOneOf(client::Client& client, const codec::Value& message, codec::Packed& answer) {
  const transport::Op op = transport::ReadOp(message).value_or(transport::Op::kBatch);
  LE_CHECK(((op == Requests::kOp) || ...));
  ((op == Requests::kOp ? Submit<Requests>(client, message, answer) : void()), ...);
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
    for (std::size_t i = 0; i < messages.size(); ++i) {
      SubmitOneOf<wire::InfoRequest, wire::ResetRequest, wire::StepRequest, wire::PackedRequest,
                  wire::StateRequest, wire::ForkRequest, wire::LookaheadRequest,
                  wire::SnapshotRequest, wire::MeasureRequest, wire::GradeRequest,
                  wire::TrajectoryRequest, wire::EpisodesRequest>(client, messages[i], answers[i]);
    }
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
