#include "gateway/step_batcher.h"

#include <memory>

namespace layoutenv::gateway {
namespace {

constexpr std::size_t kMaxBatchedSteps = 256;
// Smaller groups are not split: another commit would cost more than the overlap gains.
constexpr std::size_t kLeastHalf = 12;

struct StepBatch {
  static constexpr transport::Op kOp = transport::Op::kBatch;

  codec::Packed requests;

  LE_FIELDS(requests);
};

std::size_t Half(std::size_t steps) { return steps < 2 * kLeastHalf ? steps : (steps + 1) / 2; }

}  // namespace

void StepBatcher::Send(int shard_index, Encoded request, Link::Handler handler) {
  Shard& shard = shards_[shard_index];
  if (shard.waiting.empty() && shard.batches_in_flight == 0) {
    link_.AfterTurn([this, &shard] { Flush(shard, Half(shard.waiting.size())); });
  }
  shard.waiting.push_back({std::move(request), std::move(handler)});
  if (shard.waiting.size() == kMaxBatchedSteps) Flush(shard, kMaxBatchedSteps);
}

void StepBatcher::Flush(Shard& shard, std::size_t most) {
  if (shard.waiting.empty()) return;
  const auto end = shard.waiting.begin() + static_cast<int>(std::min(most, shard.waiting.size()));
  const auto steps = std::make_shared<const std::vector<Waiting>>(
      std::move_iterator(shard.waiting.begin()), std::move_iterator(end));
  shard.waiting.erase(shard.waiting.begin(), end);
  codec::Writer requests;
  requests.Array(steps->size());
  for (const Waiting& step : *steps) {
    requests.Map(1 + step.request.field_count);
    codec::FieldWriter{requests}("op", step.request.op);
    requests.Raw(step.request.fields.bytes());
  }
  const StepBatch batch{{std::move(requests).Take()}};
  ++shard.batches_in_flight;
  link_.Send(batch, "", [this, &shard, steps](const Result<codec::Value>& reply) {
    --shard.batches_in_flight;
    if (reply) {
      Flush(shard, Half(shard.waiting.size() + steps->size()));
      Deliver(*steps, *reply);
      return;
    }
    // The broker is gone or full. Those behind would wait for longer than their clients do.
    for (const Waiting& step : std::exchange(shard.waiting, {})) step.handler(reply);
    for (const Waiting& step : *steps) step.handler(reply);
  });
}

void StepBatcher::Deliver(const std::vector<Waiting>& steps, const codec::Value& reply) {
  const codec::Value* list = codec::Find(reply, "replies");
  const auto replies = list != nullptr ? codec::Items(*list) : std::span<const codec::Value>();
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (i < replies.size() && transport::ReadReplyStatus(replies[i])) {
      steps[i].handler(replies[i]);
    } else {
      // The link then retries it, or reports its error.
      link_.Send(steps[i].request, "", steps[i].handler);
    }
  }
}

}  // namespace layoutenv::gateway
