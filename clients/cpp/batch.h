// A Batch sends several requests of any kinds in one message. It owns encoded copies of them.
//
//   client::Batch batch;
//   const auto step = batch.Add(wire::StepRequest{id, 0, {action}});
//   const auto grade = batch.Add(wire::GradeRequest{id});
//   const client::BatchReply replies = LE_TRY(client.Call(batch));
//   const Result<wire::GradeReply> graded = replies.Get(grade);
#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "clients/cpp/lanes.h"

namespace layoutenv::client {

// The place of a request in its Batch, and of its reply.
template <class Reply>
class Slot {
  friend class Batch;
  friend class BatchReply;
  explicit Slot(std::size_t index) : index_(index) {}

  std::size_t index_;
};

class BatchReply {
 public:
  // The reply to the request for which Batch::Add returned `slot`.
  template <class Reply>
  Result<Reply> Get(Slot<Reply> slot) const {
    if (slot.index_ >= replies_.size()) {
      return Fail(ErrorCode::kNotFound, "the batch has no request {}", slot.index_);
    }
    codec::Parser parser(SIZE_MAX);
    const codec::Value reply = LE_TRY(parser.Parse(replies_[slot.index_].data));
    LE_TRY(transport::ReadReplyStatus(reply));
    return codec::Decode<Reply>(reply);
  }

  static void Fields(auto& self, auto& field) { field.Required("replies", self.replies_); }

 private:
  std::vector<codec::Packed> replies_;
};

// Each request succeeds or fails by itself, but the client resends them all while one's error is
// retryable.
class Batch {
 public:
  using Reply = BatchReply;
  static constexpr wire::Op kOp = wire::Op::kBatch;

  template <class Request>
  Slot<typename Request::Reply> Add(Request request) {
    static_assert(Request::kOp != kOp, "a batch cannot hold another");
    internal::DrawMissingId(request);
    codec::Writer writer;
    writer.Map(1 + codec::CountFields(request));
    codec::FieldWriter{writer}("op", Request::kOp);
    codec::WriteFields(writer, request);
    requests_.push_back({std::move(writer).Take()});
    for (std::string& lane : internal::TakeLanes(request)) lanes_.push_back(std::move(lane));
    return Slot<typename Request::Reply>(requests_.size() - 1);
  }

  std::size_t size() const { return requests_.size(); }

  static void Fields(auto& self, auto& field) { field.Required("requests", self.requests_); }

 private:
  friend class Client;

  std::vector<codec::Packed> requests_;
  std::vector<std::string> lanes_;
};

}  // namespace layoutenv::client
