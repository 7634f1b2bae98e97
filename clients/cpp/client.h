// The C++ client: asynchronous, pipelined across episodes, and safe across restarts of the fleet.
//
//   client::Client client = LE_TRY(client::Client::Open("tcp://127.0.0.1:5555"));
//   const wire::ResetReply reset = LE_TRY(client.Call(wire::ResetRequest{}));
//   client.Send(wire::StepRequest{reset.episode_id, 0, {Action{}}},
//               [](Result<wire::StepReply> reply) { ... });
//   client.Drain();
//
// Source that includes only <layoutenv/client.h> keeps compiling within a major version, as far as
// it uses Client, Batch, Options, Brokers, ReadClientKeys, the messages with the types of their
// fields, Simulation, and Result with Error and LE_TRY. Structs gain fields at their ends and enums
// gain values, so avoid structured bindings, and give a switch a default. The rest of the installed
// headers is internal, and there is no stable ABI.
//
// The libraries are static, and are for programs, not for shared libraries. Building against them
// needs GCC or Clang, and the development files of cppzmq, fmt, libsodium, msgpack-cxx, spdlog and
// tl-expected.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "clients/cpp/batch.h"
#include "clients/cpp/connection.h"
#include "clients/cpp/lanes.h"
#include "common/core/shard.h"
#include "common/transport/status.h"
#include "common/wire/requests.h"

namespace layoutenv::client {

// For one thread at a time. Callbacks run inside Poll, Drain and Call; they may Send, and must not
// call those three.
class Client {
 public:
  // One endpoint, or several with commas between them. Keys come from LAYOUTENV_KEY, if it is set.
  static Result<Client> Open(const std::string& endpoints, const Options& options = {}) {
    return Client(LE_TRY(Connection::Open(endpoints, options)));
  }
  // Ignores the environment.
  static Result<Client> Open(const Brokers& brokers, const Options& options = {}) {
    return Client(LE_TRY(Connection::Open(brokers, options)));
  }

  // Calls `callback(Result<Reply>)` once. One episode's requests, forks of it included, run in the
  // order of sending. `Reply` may be any record that declares a part of the reply's fields.
  template <class Request, class Reply = Request::Reply>
  void Send(Request request, auto callback) {
    internal::DrawMissingId(request);
    fields_.Clear();
    codec::WriteFields(fields_, request);
    const std::size_t field_count = codec::CountFields(request);
    connection_.Send(
        Request::kOp, field_count, fields_.bytes(), TakeLanes(request),
        [callback = std::move(callback)](const Result<codec::Value>& reply) mutable {
          callback(reply.and_then(codec::Decode<Reply>));
        },
        Connection::Parts::kRetried);
  }

  // Sends and waits. Other requests' callbacks may run meanwhile.
  template <class Request>
  Result<typename Request::Reply> Call(Request request) {
    // Shared, since another request's callback may throw while this one is still pending.
    const auto result = std::make_shared<std::optional<Result<typename Request::Reply>>>();
    Send(std::move(request), [result](auto reply) { *result = std::move(reply); });
    while (!*result) Poll(std::chrono::seconds(1));
    return std::move(**result);
  }

  // Waits until something happens or the time is up, and runs the callbacks that are due.
  void Poll(std::chrono::milliseconds timeout) { connection_.Poll(timeout); }
  // Polls until no request is pending, those that callbacks send included.
  void Drain() {
    while (pending() > 0) Poll(std::chrono::seconds(1));
  }
  // Requests whose callbacks have not run yet. Destroying the client drops them.
  std::size_t pending() const { return connection_.pending(); }

 private:
  explicit Client(Connection connection) : connection_(std::move(connection)) {}

  template <class Request>
  static std::vector<std::string> TakeLanes(Request& request) {
    return internal::TakeLanes(request);
  }
  static std::vector<std::string> TakeLanes(Batch& batch) { return std::move(batch.lanes_); }

  Connection connection_;
  codec::Writer fields_;
};

}  // namespace layoutenv::client
