#include "agents/evaluation/evaluation.h"

#include <atomic>
#include <mutex>
#include <thread>

#include "common/core/hash.h"
#include "common/core/interruption.h"

namespace layoutenv {
namespace {

// Episodes in play on one connection: enough for commits to be shared.
constexpr std::size_t kEpisodesAtOnce = 32;

// What an agent that may not see the exact state can know: the observation, with its rounding.
Result<Simulation> FromObservation(const wire::ResetReply& reset) {
  const Observation& seen = reset.observation;
  wire::Snapshot snapshot{reset.rules, reset.weights,     true,        seen.max_steps, seen.step,
                          {},          reset.canvas_size, reset.noise, seen.noise_kind};
  const std::vector<Box> boxes =
      seen.shows_boxes() ? seen.Boxes() : std::vector(seen.elements.size(), kCanvas);
  for (const ElementView& e : seen.elements) {
    snapshot.elements.push_back({e.type, e.font_size, e.has_text, boxes[e.id], boxes[e.id]});
  }
  return snapshot.ToSimulation();
}

// Agents are deterministic and steps safe to repeat, so a half-played episode is played again from
// its start.
Result<Simulation> StartOfSnapshot(wire::Snapshot snapshot) {
  snapshot.step = 0;
  snapshot.ending = Ending::kNone;
  for (wire::SnapshotElement& element : snapshot.elements) element.box = element.start;
  return snapshot.ToSimulation();
}

class MatchRunner {
 public:
  MatchRunner(std::span<const Match> matches, const std::function<void(std::size_t)>& progress)
      : matches_(matches), progress_(progress), results_(matches.size()) {}

  void PlayOn(const client::Brokers& brokers) {
    Result<client::Client> client = client::Client::Open(brokers);
    if (!Keep(client)) return;
    for (std::size_t i = 0; i < kEpisodesAtOnce; ++i) BeginNext(*client);
    while (client->pending() > 0) client->Poll(std::chrono::milliseconds(100));
  }

  Result<std::vector<MatchResult>> Results() && {
    if (failure_) return Failure(std::move(*failure_));
    if (finished_ < matches_.size()) return Fail(ErrorCode::kUnavailable, "interrupted");
    return std::move(results_);
  }

 private:
  void BeginNext(client::Client& client) {
    if (failed_ || !CheckNotInterrupted()) return;
    const std::size_t index = next_++;
    if (index >= matches_.size()) return;
    client.Send(matches_[index].reset, [&, index](const Result<wire::ResetReply>& reset) {
      if (!Keep(reset)) return;
      const std::string& id = reset->episode_id;
      results_[index].problem =
          static_cast<std::int64_t>(StableHash(codec::Pack(reset->observation)));
      const Match& match = matches_[index];
      const Observation& seen = reset->observation;
      const std::shared_ptr<Policy> policy = match.agent->make(*match.reset.seed);
      if (auto observing = std::dynamic_pointer_cast<ObservingPolicy>(policy)) {
        Answer(client, index, id, observing, seen);
        return;
      }
      const bool hides = !seen.shows_boxes() || !seen.shows_score();
      if (match.agent->uses_simulator && hides) {
        Finish(client, index, id, {Action()});
        return;
      }
      if (!match.agent->uses_simulator) {
        PlayOut(client, index, id, FromObservation(*reset));
        return;
      }
      client.Send(wire::SnapshotRequest{id}, [&, index, id](const Result<wire::Snapshot>& exact) {
        PlayOut(client, index, id, exact.and_then(StartOfSnapshot));
      });
    });
  }

  void Answer(client::Client& client, std::size_t index, const std::string& id,
              const std::shared_ptr<ObservingPolicy>& policy, const Observation& seen) {
    client.Send(wire::StepRequest{id, seen.step, {policy->Respond(seen)}},
                [&, index, id, policy](const Result<wire::StepReply>& reply) {
                  if (!Keep(reply)) return;
                  reply->done ? Finish(client, index, id, {})
                              : Answer(client, index, id, policy, reply->observation);
                });
  }

  void PlayOut(client::Client& client, std::size_t index, const std::string& id,
               Result<Simulation> simulation) {
    if (!Keep(simulation)) return;
    const Match& match = matches_[index];
    Finish(client, index, id, Play(*match.agent->make(*match.reset.seed), *simulation));
  }

  // Sends the actions, which begin at step 0, and has the episode graded.
  void Finish(client::Client& client, std::size_t index, const std::string& id,
              std::vector<Action> actions) {
    int step = 0;
    for (Action& action : actions) {
      client.Send<wire::StepRequest, wire::StepOutcome>({id, step++, {std::move(action)}},
                                                        [this](const auto& reply) { Keep(reply); });
    }
    client.Send(wire::GradeRequest{id}, [&, index](Result<wire::GradeReply> grade) {
      if (!Keep(grade)) return;
      results_[index].grade = std::move(*grade);
      BeginNext(client);
      const std::scoped_lock lock(mutex_);
      progress_(++finished_);
    });
  }

  // Keeps the first error, and says whether this is a result.
  template <class T>
  bool Keep(const Result<T>& result) {
    if (!result && !failed_.exchange(true)) failure_ = result.error();
    return result.has_value();
  }

  std::span<const Match> matches_;
  const std::function<void(std::size_t)>& progress_;
  std::vector<MatchResult> results_;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<bool> failed_ = false;
  std::optional<Error> failure_;
  std::mutex mutex_;
  std::size_t finished_ = 0;
};

}  // namespace

Result<std::vector<MatchResult>> Evaluate(const client::Brokers& brokers,
                                          std::span<const Match> matches, int threads,
                                          const std::function<void(std::size_t)>& progress) {
  MatchRunner runner(matches, progress);
  {
    std::vector<std::jthread> players(threads);
    for (std::jthread& player : players) player = std::jthread([&] { runner.PlayOn(brokers); });
  }
  return std::move(runner).Results();
}

}  // namespace layoutenv
