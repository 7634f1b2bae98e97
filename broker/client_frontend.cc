#include "broker/client_frontend.h"

#include "broker/info.h"
#include "common/core/log.h"
#include "common/core/random.h"
#include "common/core/shard.h"

namespace layoutenv::broker {
namespace {

using transport::Op;

// A reply of this size costs little more to keep than the error that would replace it.
constexpr std::size_t kSmallReplyBytes = 512;
constexpr std::size_t kModestRequests = 16;

struct InfoRequest {
  static constexpr Op kOp = Op::kInfo;
  static void Fields(auto&, auto&) {}
};

// Checks only the names of a batch's fields. Its requests are read from the parsed message.
struct BatchFields {
  static constexpr Op kOp = Op::kBatch;
  static void Fields(auto&, auto& field) {
    codec::Ignored requests;
    field.Required("requests", requests);
  }
};

std::string_view TextField(const codec::Value& request, std::string_view name) {
  const codec::Value* value = codec::Find(request, name);
  return value != nullptr ? codec::Text(*value) : "";
}

}  // namespace

void ClientFrontend::OnMessage(const ReturnAddress& address, std::string_view message) {
  Destination destination = DestinationOf(address);
  const Result<codec::Value> request =
      message.size() <= transport::kMaxMessageBytes
          ? parser_.Parse(message)
          : Fail(ErrorCode::kTooLarge, "the message has {} bytes, and the limit is {}",
                 message.size(), transport::kMaxMessageBytes);
  destination.id = request ? transport::EchoedId(*request) : transport::SalvagedId(message);
  const Result<> accepted =
      request ? Accept(destination, *request, message) : Failure(request.error());
  if (!accepted) Reject(destination, accepted.error());
}

void ClientFrontend::OnMalformed(const ReturnAddress& address, const Error& error) {
  Reject(DestinationOf(address), error);
}

ClientFrontend::Destination ClientFrontend::DestinationOf(const ReturnAddress& address) {
  auto client = clients_.find(address.routing_id);
  if (client == clients_.end()) {
    client = clients_.emplace(address.routing_id, Client{address.routing_id, next_client_++}).first;
  }
  return {&client->second, address.preamble, counters_.now()};
}

Result<> ClientFrontend::Accept(Destination& destination, const codec::Value& request,
                                std::string_view message) {
  const Op op = LE_TRY(transport::ReadOp(request));
  destination.op = op;
  if (op == Op::kBatch) return Split(destination, request, message.size());
  if (op == Op::kInfo || op == Op::kStatus) {
    if (op == Op::kInfo) LE_TRY(transport::ReadRequest<InfoRequest>(request));
    if (op == Op::kStatus) LE_TRY(transport::ReadRequest<transport::StatusRequest>(request));
    Deliver(destination, OwnReply(destination, op));
    return {};
  }
  Client& client = *destination.client;
  if (!destination.batch) LE_TRY(CheckRoom(client, 1, message.size()));
  busy_clients_ += client.request_count() == 0;
  ++request_count_;
  request_bytes_ += message.size();
  client.request_bytes += message.size();

  Request accepted{destination, std::string(message)};
  Route(op, request, accepted);
  if (client.held.empty() && !client.running_alone && !accepted.runs_alone) {
    Start(std::move(accepted));
  } else {
    client.held.push_back(std::move(accepted));
    StartHeld(client);
  }
  return {};
}

Result<> ClientFrontend::Split(const Destination& destination, const codec::Value& request,
                               std::size_t bytes) {
  if (destination.batch) return BadField("op", "a batch cannot hold another batch");
  LE_TRY(transport::ReadRequest<BatchFields>(request));
  const codec::Value& list = *codec::Find(request, "requests");
  if (!codec::IsArray(list)) {
    return BadField("requests", "expected a list, got {}", codec::Describe(list));
  }
  const auto parts = codec::Items(list);
  if (parts.size() > transport::kMaxBatch) {
    return Fail(ErrorCode::kTooLarge, "requests: {} are more than the limit of {}", parts.size(),
                transport::kMaxBatch);
  }
  LE_TRY(CheckRoom(*destination.client, parts.size(), bytes));

  // The count starts one too high, so that the batch cannot finish before all parts are submitted.
  Destination part = destination;
  part.batch = std::make_shared<Batch>(
      Batch{destination.id, std::vector<std::string>(parts.size()), parts.size() + 1});
  codec::Writer writer;
  for (; part.index < parts.size(); ++part.index) {
    const codec::Value& value = parts[part.index];
    part.op.reset();
    part.id = transport::EchoedId(value);
    writer.Clear();
    writer.Copy(value);
    if (const Result<> accepted = Accept(part, value, writer.bytes()); !accepted) {
      Deliver(part, transport::ErrorReply(part.id, accepted.error()));
    }
  }
  Deliver(part, {});
  return {};
}

Result<> ClientFrontend::CheckRoom(const Client& client, std::size_t requests,
                                   std::size_t bytes) const {
  if (closed_) return Fail(ErrorCode::kUnavailable, "the broker is shutting down");
  if (*client.unread > ReplyAllowance()) {
    return Fail(ErrorCode::kOverloaded, "this connection has too many unread replies; read them");
  }
  const std::size_t own_bytes = client.request_bytes + bytes;
  if (client.request_count() + requests > limits_.client_requests ||
      own_bytes > limits_.client_bytes) {
    return Fail(ErrorCode::kOverloaded,
                "a connection may have {} requests and {} bytes in flight; wait for replies",
                limits_.client_requests, limits_.client_bytes);
  }
  if (client.request_count() == 0 && busy_clients_ >= limits_.clients) {
    return Fail(ErrorCode::kOverloaded,
                "{} connections have requests in flight, which is the limit; try again later",
                limits_.clients);
  }
  // A client with a few small requests is admitted even when others have filled the queues.
  const bool modest =
      client.request_count() + requests <= kModestRequests && own_bytes <= kSmallRequestBytes;
  if (!modest && (request_count_ + requests > limits_.all_requests ||
                  request_bytes_ + bytes > limits_.all_bytes)) {
    return Fail(ErrorCode::kOverloaded, "the broker's queues are full; try again later");
  }
  return {};
}

// Returns how many bytes of replies a client may leave unread. The allowance shrinks when all
// clients together are over their limit, so that those who do read can still be served.
std::size_t ClientFrontend::ReplyAllowance() const {
  constexpr std::size_t kScarceShare = 128;
  return limits_.client_bytes / (reply_bytes_ > limits_.all_reply_bytes ? kScarceShare : 1);
}

// A request with malformed ids may go to any shard, since every worker gives the same error for it.
void ClientFrontend::Route(Op op, const codec::Value& value, Request& request) {
  std::string_view episode = TextField(value, "episode_id");
  if (op == Op::kReset && episode.empty()) {
    episode = request.drawn_id = DrawId();
  } else if (op == Op::kFork) {
    const std::string_view parent = episode;
    episode = TextField(value, "new_episode_id");
    if (episode.empty()) episode = request.drawn_id = transport::DrawSiblingId(parent);
    request.runs_alone = ShardKey(episode) != ShardKey(parent);
  } else if (op == Op::kPacked) {
    const codec::Value* ids = codec::Find(value, "episode_ids");
    if (ids != nullptr && !codec::Items(*ids).empty()) episode = codec::Text(codec::Items(*ids)[0]);
  }
  if (!episode.empty()) request.shard_hash = ShardHash(episode);
}

void ClientFrontend::Start(Request request) {
  Client& client = *request.destination.client;
  ++client.running;
  client.running_alone = request.runs_alone;
  const Ticket ticket = next_ticket_++;
  const Request& kept = running_.emplace(ticket, std::move(request)).first->second;
  dispatcher_.Submit(ticket, client.id, kept.shard_hash, kept.message, kept.drawn_id);
}

void ClientFrontend::StartHeld(Client& client) {
  while (!client.held.empty() && !client.running_alone &&
         (!client.held.front().runs_alone || client.running == 0)) {
    Start(std::move(client.held.front()));
    client.held.pop_front();
  }
}

void ClientFrontend::Answer(Ticket ticket, std::string_view reply) {
  const auto node = running_.extract(ticket);
  const Request& request = node.mapped();
  Client& client = *request.destination.client;
  --request_count_;
  request_bytes_ -= request.message.size();
  client.request_bytes -= request.message.size();
  --client.running;
  busy_clients_ -= client.request_count() == 0;
  client.running_alone = false;
  Deliver(request.destination, reply);
  StartHeld(client);
}

void ClientFrontend::Refuse(Ticket ticket, const Error& error) {
  Answer(ticket, transport::ErrorReply(running_.at(ticket).destination.id, error));
}

void ClientFrontend::Deliver(const Destination& destination, std::string_view reply) {
  Client& client = *destination.client;
  std::string replacement;
  if (reply.size() > kSmallReplyBytes && client.reply_bytes() > ReplyAllowance()) {
    reply = replacement = transport::ErrorReply(
        destination.id, {ErrorCode::kOverloaded,
                         "this connection has too many unread replies; read them, send smaller "
                         "batches, and send this request again"});
  }
  if (!reply.empty())
    counters_.CountReply(destination.op, destination.arrival, destination.id, reply);
  reply_bytes_ += reply.size();
  if (!destination.batch) {
    Send(destination, reply);
    return;
  }
  Batch& batch = *destination.batch;
  if (destination.index < batch.replies.size()) batch.replies[destination.index] = reply;
  batch.bytes += reply.size();
  client.batch_bytes += reply.size();
  if (--batch.missing > 0) return;

  codec::Writer writer;
  transport::WriteReplyHead(writer, batch.id, 1);
  writer.Text("replies");
  writer.Array(batch.replies.size());
  for (const std::string& part : batch.replies) writer.Raw(part);
  client.batch_bytes -= batch.bytes;
  counters_.CountReply(Op::kBatch, destination.arrival, batch.id, writer.bytes());
  Send(destination, writer.bytes());
}

void ClientFrontend::Reject(const Destination& destination, const Error& error) {
  const std::string reply = transport::ErrorReply(destination.id, error);
  counters_.CountReply(destination.op, destination.arrival, destination.id, reply);
  Send(destination, reply);
}

void ClientFrontend::Send(const Destination& destination, std::string_view reply) {
  Client& client = *destination.client;
  // A client that keeps sending without reading gets one more allowance of replies, and then none.
  if (*client.unread <= ReplyAllowance()) {
    client.excess_bytes = 0;
  } else if (client.excess_bytes <= ReplyAllowance()) {
    client.excess_bytes += std::max(reply.size(), kSmallReplyBytes);
  } else {
    if (!std::exchange(client.warned, true)) {
      log::Warning("a client has stopped reading; its replies are dropped until it reads again");
    }
    return;
  }
  port_.SendToClient({client.routing_id, destination.preamble}, reply, client.unread);
}

void ClientFrontend::Tick() {
  std::erase_if(clients_, [](const auto& entry) {
    const Client& client = entry.second;
    return client.request_count() == 0 && *client.unread == 0;
  });
  reply_bytes_ = 0;
  for (const auto& [routing_id, client] : clients_) reply_bytes_ += client.reply_bytes();
}

std::string ClientFrontend::OwnReply(const Destination& destination, Op op) const {
  const auto make = [&](const transport::RequestId& id) {
    return op == Op::kInfo ? InfoReply(id) : StatusReply(id);
  };
  if (!destination.batch) return make(destination.id);
  std::string& shared = destination.batch->own_replies[op];
  if (shared.empty()) shared = make({});
  constexpr std::string_view kIdKey = "\xA2id";  // The first in a reply.
  return std::string(shared).replace(shared.find(kIdKey) + kIdKey.size(), 1, destination.id.data);
}

std::string ClientFrontend::InfoReply(const transport::RequestId& id) const {
  const Info info{dispatcher_.ready() && !closed_,
                  dispatcher_.worker_count(),
                  {{"in_flight", limits_.client_requests},
                   {"in_flight_bytes", limits_.client_bytes},
                   {"unread_bytes", limits_.client_bytes},
                   {"connections", limits_.clients},
                   {"total_in_flight", limits_.all_requests},
                   {"total_in_flight_bytes", limits_.all_bytes},
                   {"total_unread_bytes", limits_.all_reply_bytes}}};
  return info.ToReply(id, dispatcher_.fleet());
}

std::string ClientFrontend::StatusReply(const transport::RequestId& id) const {
  transport::Status status = dispatcher_.Describe();
  status.queued = request_count_ - status.in_flight;
  if (closed_) {
    status.ready = false;
    status.cause = "the broker is shutting down";
  }
  return status.ToReply(id);
}

}  // namespace layoutenv::broker
