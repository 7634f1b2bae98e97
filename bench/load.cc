#include "bench/load.h"

#include <algorithm>

#include "clients/cpp/client.h"
#include "common/wire/arrays.h"

namespace layoutenv::bench {
namespace {

// It has 5 to 7 elements, so 6 on average.
constexpr const Task& kLoadTask = kTasks[1];

wire::ResetOptions LoadOptions() {
  wire::ResetOptions options;
  options.task = kLoadTask.name;
  options.run = "bench";
  return options;
}

// Any valid edit. Never NO_OP, so an episode runs to its limit.
int DrawEdit(Random& random) { return random.Between(1, ActionCount(kLoadTask.min_elements) - 1); }

// Sends until the time is up or something fails.
class Load {
 public:
  Load(client::Client client, Seconds duration)
      : client_(std::move(client)), stopwatch_(duration) {}

  void BeginEpisode() {
    client_.Send(wire::ResetRequest{LoadOptions()}, [this](const Result<wire::ResetReply>& reply) {
      if (Keep(reply)) Step(reply->episode_id, 0);
    });
  }

  void BeginGroup() {
    auto group = std::make_shared<wire::PackedRequest>();
    group->episode_ids.assign(kPackedEpisodes, DrawId());
    group->steps = group->actions = wire::Zeros<std::int32_t>(kPackedEpisodes);
    group->reset = LoadOptions();
    group->max_elements = kLoadTask.max_elements;
    for (std::size_t row = 0; row < kPackedEpisodes; ++row) Renew(*group, row);
    StepGroup(group, 0);
  }

  Result<Rate> Finish() {
    client_.Drain();
    LE_TRY(outcome_);
    return stopwatch_.Read();
  }

 private:
  void Step(const std::string& id, int step) {
    client_.Send<wire::StepRequest, wire::StepOutcome>(
        {id, step, {Action::FromFlat(DrawEdit(random_))}},
        [this, id, step, sent = Clock::now()](const Result<wire::StepOutcome>& reply) {
          if (!Keep(reply) || !stopwatch_.Count(sent, 1)) return;
          reply->done ? BeginEpisode() : Step(id, step + 1);
        });
  }

  void StepGroup(const std::shared_ptr<wire::PackedRequest>& group, std::size_t steps) {
    client_.Send(*group, [=, this, sent = Clock::now()](const Result<wire::PackedReply>& reply) {
      if (!Keep(reply)) return;
      if (!reply->errors.empty()) outcome_ = Failure(reply->errors[0].error.ToError());
      if (!outcome_ || !stopwatch_.Count(sent, steps)) return;
      std::size_t next_steps = 0;
      for (std::size_t row = 0; row < kPackedEpisodes; ++row) {
        if (wire::ItemOf<std::uint8_t>(reply->truncated, row) != 0) {
          Renew(*group, row);
          continue;
        }
        wire::SetItem(group->steps, row, wire::ItemOf<std::int32_t>(group->steps, row) + 1);
        wire::SetItem(group->actions, row, DrawEdit(random_));
        ++next_steps;
      }
      StepGroup(group, next_steps);
    });
  }

  void Renew(wire::PackedRequest& group, std::size_t row) {
    group.episode_ids[row] = fmt::format("{}:{}", ShardKey(group.episode_ids[row]), episodes_++);
    wire::SetItem(group.steps, row, wire::PackedRequest::kReset);
  }

  template <class T>
  bool Keep(const Result<T>& reply) {
    if (!reply && outcome_) outcome_ = Failure(reply.error());
    return outcome_.has_value();
  }

  client::Client client_;
  Stopwatch stopwatch_;
  Random random_{1};
  std::uint64_t episodes_ = 0;
  Result<> outcome_;
};

}  // namespace

Result<MessageSizes> MeasureSizes(const std::string& endpoint) {
  constexpr std::size_t kSamples = 32;
  client::Client client = LE_TRY(client::Client::Open(endpoint));
  const transport::RequestId id{codec::Pack(100'000)};
  codec::Writer requests;
  codec::Writer replies;
  for (std::size_t i = 0; i < kSamples; ++i) {
    const wire::ResetReply reset = LE_TRY(client.Call(wire::ResetRequest{LoadOptions()}));
    wire::StepRequest step{reset.episode_id, 0, {Action::FromFlat(1)}};
    codec::Write(requests, transport::Enveloped<wire::StepRequest>{wire::Op::kStep, id, step});
    transport::WriteReply(replies, id, LE_TRY(client.Call(step)));
  }
  return MessageSizes{requests.size() / kSamples, replies.size() / kSamples};
}

Result<Rate> MeasureSteps(const std::string& endpoint, int episodes, Seconds duration) {
  Load load(LE_TRY(client::Client::Open(endpoint)), duration);
  for (int i = 0; i < episodes; ++i) load.BeginEpisode();
  return load.Finish();
}

Result<Rate> MeasurePacked(const std::string& endpoint, int messages, Seconds duration) {
  Load load(LE_TRY(client::Client::Open(endpoint)), duration);
  for (int i = 0; i < messages; ++i) load.BeginGroup();
  return load.Finish();
}

}  // namespace layoutenv::bench
