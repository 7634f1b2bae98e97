#include "tools/bench/load.h"

#include <algorithm>
#include <deque>

#include "clients/cpp/client.h"
#include "common/core/interruption.h"
#include "common/wire/arrays.h"
#include "engine/rules/discrete_actions.h"

namespace layoutenv::bench {
namespace {

ResetOptions LoadOptions(const std::optional<PictureOptions>& picture = {}) {
  ResetOptions options;
  options.task = kLoadTask.name;
  options.run = "bench";
  if (picture) {
    options.mode = Mode::kVlm;
    options.image = PictureChoice{picture};
  }
  return options;
}

// The load generator shares the cores with the fleet, so it writes and reads the least it can.
struct FlatStep {
  static constexpr wire::Op kOp = wire::Op::kStep;
  std::string_view episode_id;
  int step = 0;
  int action = 0;

  LE_FIELDS(episode_id, step, action);
};

struct RowErrors {
  std::vector<wire::RowError> errors;

  LE_FIELDS(errors);
};

// Where an episode stands. Its agent knows when it will end, and so need not read the replies.
struct Progress {
  int step = 0;
  int last_step = kLoadTask.max_steps;

  static Progress Staggered(Random& random) { return {0, random.Between(1, kLoadTask.max_steps)}; }
  bool done() const { return step == last_step; }

  int Advance(Random& random) {
    ++step;
    if (done() && step < kLoadTask.max_steps) return kNoOp;
    return random.Between(1, ActionCount(kLoadTask.min_elements) - 1);
  }
};

// A connection that stops at the first failure. No two requests in flight share an episode.
class Driver {
 public:
  static Result<Driver> Open(const client::Brokers& brokers) {
    return Driver(LE_TRY(client::Connection::Open(brokers, {.send_on_poll = true})));
  }

  template <class Request>
  void Send(const Request& request, const auto& on_reply) {
    fields_.Clear();
    codec::WriteFields(fields_, request);
    connection_.Send(Request::kOp, codec::CountFields(request), fields_.bytes(), {},
                     [this, on_reply](const Result<codec::Value>& reply) {
                       if (outcome_) outcome_ = reply.and_then(Check<Request>);
                       if (outcome_) on_reply();
                     });
  }

  Result<> Drain() {
    while (connection_.pending() > 0) {
      LE_TRY(CheckNotInterrupted());
      connection_.Poll(std::chrono::seconds(1));
    }
    return outcome_;
  }

 private:
  explicit Driver(client::Connection connection) : connection_(std::move(connection)) {}

  template <class Request>
  static Result<> Check(const codec::Value& reply) {
    if (Request::kOp != wire::Op::kPacked) return {};
    const RowErrors rows = LE_TRY(codec::Decode<RowErrors>(reply));
    if (!rows.errors.empty()) return Failure(rows.errors[0].error.ToError());
    return {};
  }

  client::Connection connection_;
  codec::Writer fields_;
  Result<> outcome_;
};

class SingleLoad {
 public:
  SingleLoad(Driver driver, Stopwatch stopwatch)
      : driver_(std::move(driver)), stopwatch_(std::move(stopwatch)) {}

  void Add(const Players& players, bool counted) {
    for (int i = 0; i < players.episodes; ++i) {
      Player& player = players_.emplace_back(
          Player{{LoadOptions(players.picture)}, Progress::Staggered(random_), counted});
      Reset(player);
    }
  }

  Result<Figures> Run() {
    LE_TRY(driver_.Drain());
    return stopwatch_.Read();
  }

 private:
  struct Player {
    wire::ResetRequest reset;
    Progress progress;
    bool counted;
  };

  void Reset(Player& player) {
    player.reset.episode_id = DrawId();
    driver_.Send(player.reset, [this, &player] { Step(player); });
  }

  void Step(Player& player) {
    if (!running_) return;
    if (player.progress.done()) {
      player.progress = {};
      Reset(player);
      return;
    }
    const int step = player.progress.step;
    driver_.Send(FlatStep{*player.reset.episode_id, step, player.progress.Advance(random_)},
                 [this, &player, sent = Clock::now()] {
                   if (player.counted) running_ = stopwatch_.Count(sent, 1);
                   Step(player);
                 });
  }

  Driver driver_;
  Stopwatch stopwatch_;
  Random random_{1};
  std::deque<Player> players_;
  bool running_ = true;
};

// Episodes that share a packed message, and so a shard.
class Group {
 public:
  explicit Group(std::size_t rows) : random_(DrawSeed()), progress_(rows) {
    request_.episode_ids.resize(rows);
    request_.steps = request_.actions = wire::Zeros<std::int32_t>(rows);
    request_.reset = LoadOptions();
    request_.max_elements = kLoadTask.max_elements;
    request_.defects = true;  // As Python's vector environment asks.
    for (std::size_t row = 0; row < rows; ++row) Renew(row);
  }

  // At first it resets every row.
  const wire::PackedRequest& request() const { return request_; }

  void Stagger() {
    for (Progress& progress : progress_) progress = Progress::Staggered(random_);
  }

  // Makes the next request, and returns how many of its rows are steps.
  std::size_t Advance() {
    std::size_t steps = 0;
    for (std::size_t row = 0; row < progress_.size(); ++row) {
      if (progress_[row].done()) {
        Renew(row);
        continue;
      }
      wire::SetItem<std::int32_t>(request_.steps, row, progress_[row].step);
      wire::SetItem<std::int32_t>(request_.actions, row, progress_[row].Advance(random_));
      ++steps;
    }
    return steps;
  }

 private:
  void Renew(std::size_t row) {
    request_.episode_ids[row] = fmt::format("{}:{}", prefix_, episodes_++);
    wire::SetItem(request_.steps, row, wire::PackedRequest::kReset);
    progress_[row] = {};
  }

  Random random_;
  std::string prefix_ = DrawId();
  std::uint64_t episodes_ = 0;
  std::vector<Progress> progress_;
  wire::PackedRequest request_;
};

constexpr int kFillsInFlight = 8;

}  // namespace

Result<MessageSizes> MeasureSizes(const client::Brokers& brokers) {
  constexpr std::size_t kSamples = 32;
  client::Client client = LE_TRY(client::Client::Open(brokers));
  const transport::RequestId id{codec::Pack(100'000)};
  codec::Writer requests;
  codec::Writer replies;
  for (std::size_t i = 0; i < kSamples; ++i) {
    const wire::ResetReply reset = LE_TRY(client.Call(wire::ResetRequest{LoadOptions()}));
    FlatStep step{reset.episode_id, 0, 1};
    codec::Write(requests, transport::Enveloped<FlatStep>{wire::Op::kStep, id, step});
    const wire::StepRequest same{reset.episode_id, step.step, {Action::FromFlat(step.action)}};
    transport::WriteReply(replies, id, LE_TRY(client.Call(same)));
  }
  return MessageSizes{requests.size() / kSamples, replies.size() / kSamples};
}

Result<Figures> MeasureSteps(const client::Brokers& brokers, const Players& players,
                             const Players& others, Stopwatch stopwatch) {
  SingleLoad load(LE_TRY(Driver::Open(brokers)), std::move(stopwatch));
  load.Add(others, false);
  load.Add(players, true);
  return load.Run();
}

Result<Figures> MeasurePacked(const client::Brokers& brokers, int groups, int in_flight,
                              Stopwatch stopwatch) {
  Driver driver = LE_TRY(Driver::Open(brokers));
  std::deque<Group> all;
  std::deque<Group*> waiting;
  while (std::ssize(all) < groups) {
    Group& group = all.emplace_back(kPackedRows);
    // After one step some episodes have ended, so the first measured message has its resets too.
    driver.Send(group.request(), [&] {
      group.Stagger();
      group.Advance();
      driver.Send(group.request(), [] {});
    });
    waiting.push_back(&group);
    if (std::ssize(all) % kFillsInFlight == 0) LE_TRY(driver.Drain());
  }
  LE_TRY(driver.Drain());

  const std::function<void()> step_next = [&] {
    Group* group = waiting.front();
    waiting.pop_front();
    const std::size_t steps = group->Advance();
    driver.Send(group->request(), [&, group, steps, sent = Clock::now()] {
      waiting.push_back(group);
      if (stopwatch.Count(sent, steps)) step_next();
    });
  };
  for (int i = 0; i < std::min(in_flight, groups); ++i) step_next();
  LE_TRY(driver.Drain());
  return stopwatch.Read();
}

Result<> Fill(const client::Brokers& brokers, std::int64_t episodes, int steps) {
  LE_CHECK(steps <= kLoadTask.max_steps);
  Driver driver = LE_TRY(Driver::Open(brokers));
  const std::function<void(std::shared_ptr<Group>, int)> play = [&](auto group, int steps_left) {
    if (group && steps_left > 0) {
      group->Advance();
      --steps_left;
    } else if (episodes > 0) {
      const std::int64_t rows = std::min<std::int64_t>(episodes, kPackedRows);
      group = std::make_shared<Group>(rows);
      episodes -= rows;
      steps_left = steps;
    } else {
      return;
    }
    driver.Send(group->request(), [&play, group, steps_left] { play(group, steps_left); });
  };
  for (int i = 0; i < kFillsInFlight; ++i) play(nullptr, 0);
  return driver.Drain();
}

}  // namespace layoutenv::bench
