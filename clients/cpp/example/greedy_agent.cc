// Plays eight episodes at once, always taking the action that `lookahead` rates best.
//
//   greedy_agent [ENDPOINT]
#include <fmt/core.h>
#include <layoutenv/client.h>

#include <algorithm>
#include <functional>
#include <string>

namespace {

using layoutenv::Action;
using layoutenv::Result;
using layoutenv::client::Client;
namespace wire = layoutenv::wire;

class GreedyAgent {
 public:
  explicit GreedyAgent(Client& client) : client_(client) {}

  void Begin(int seed) {
    wire::ResetRequest request;
    request.seed = seed;
    Ask(request, [this](const wire::ResetReply& reset) { Act(reset.episode_id, 0); });
  }

  const Result<>& status() const { return status_; }

 private:
  void Act(const std::string& id, int step) {
    Ask(wire::LookaheadRequest{id}, [this, id, step](const wire::LookaheadReply& ahead) {
      // Index 0, which ends the episode, wins when no edit helps.
      const auto best = std::ranges::max_element(ahead.quality) - ahead.quality.begin();
      Ask(wire::StepRequest{id, step, {Action::FromFlat(best)}},
          [this, id](const wire::StepReply& reply) {
            reply.done ? Report(id) : Act(id, reply.observation.step);
          });
    });
  }

  void Report(const std::string& id) {
    Ask(wire::GradeRequest{id}, [](const wire::GradeReply& grade) {
      fmt::print("seed {}: {} steps, Q {}\n", grade.seed, grade.steps, grade.final_quality);
    });
  }

  // An error ends its episode, and becomes the status.
  template <class Request>
  void Ask(Request request, std::function<void(const typename Request::Reply&)> then) {
    client_.Send(std::move(request), [this, then = std::move(then)](auto reply) {
      if (reply) {
        then(*reply);
      } else {
        status_ = layoutenv::Failure(reply.error());
      }
    });
  }

  Client& client_;
  Result<> status_;
};

Result<> Play(const std::string& endpoint) {
  Client client = LE_TRY(Client::Open(endpoint));
  GreedyAgent agent(client);
  for (int seed = 0; seed < 8; ++seed) agent.Begin(seed);
  client.Drain();
  return agent.status();
}

}  // namespace

int main(int argc, char** argv) {
  const Result<> played = Play(argc > 1 ? argv[1] : "tcp://127.0.0.1:5555");
  if (!played) fmt::print(stderr, "{}\n", played.error().Text());
  return played ? 0 : 1;
}
