// Plays built-in agents through a broker, so that their episodes are stored and graded like any
// other agent's. It also defines the benchmark's suite.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "agents/policy.h"
#include "clients/cpp/client.h"

namespace layoutenv {

// A benchmark: these seeds of each task, on the test split of this generator under these rules. A
// released suite never changes.
struct Suite {
  std::string_view name;
  std::string_view generator;
  std::string_view rules;
};

inline constexpr std::array<Suite, 2> kSuites = {{
    {"suite-v1", "builtin-v1", "standard-v1"},
    {"suite-v2", "builtin-v2", "standard-v2"},
}};
inline constexpr int kSuiteEpisodes = 200;  // From seed 0.

// Whether the suite plays the task on that track, or without one. `repair` and `compose` are for
// models that can read, and `compose` cannot be seen from a picture of a pile.
constexpr bool IsOnTrack(const Task& task, std::optional<Track> track) {
  if (!track || track == Track::kDiscrete) return task.start == StartKind::kNoise;
  return track != Track::kPicture || task.start != StartKind::kPile;
}

struct Match {
  const AgentInfo* agent;
  wire::ResetRequest reset;  // With its seed, which is the agent's too.
};

struct MatchResult {
  wire::GradeReply grade;
  std::int64_t problem = 0;  // A hash of the start, which seeds without noise may share.
};

// The fleet's grades, in the order of the matches. Each agent answers observations or plans on a
// simulation of its own, on one of `threads` connections, and the fleet plays and stores every
// step. An agent that would need what the episode hides does nothing. `progress` is called with the
// number of finished matches, by one thread at a time.
//
// A match whose episode exists is played to its end. After an error or an interruption no match
// begins, and those in play are finished as far as the fleet answers.
Result<std::vector<MatchResult>> Evaluate(const client::Brokers& brokers,
                                          std::span<const Match> matches, int threads,
                                          const std::function<void(std::size_t)>& progress);

}  // namespace layoutenv
