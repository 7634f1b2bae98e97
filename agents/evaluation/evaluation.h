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

// The benchmark: these seeds of each task, on the test split of this generator under these rules.
// A released suite never changes.
struct Suite {
  std::string_view name;
  std::string_view generator;
  std::string_view rules;
  Split split;
  std::uint64_t first_seed;
  int episodes;
};

inline constexpr Suite kSuite = {"suite-v1", "builtin-v1", "standard-v1", Split::kTest, 0, 200};

struct Match {
  const AgentInfo* agent;
  wire::ResetRequest reset;  // With its seed, which is the agent's too.
};

struct MatchResult {
  wire::GradeReply grade;
  std::int64_t problem = 0;  // A hash of the start, which seeds without noise may share.
};

// The fleet's grades, in the order of the matches. Each agent plans on a simulation of its own, on
// one of `threads` connections, and the fleet plays and stores every step. `progress` is called
// with the number of finished matches, by one thread at a time.
//
// A match whose episode exists is played to its end. After an error or an interruption no match
// begins, and those in play are finished as far as the fleet answers.
Result<std::vector<MatchResult>> Evaluate(const client::Brokers& brokers,
                                          std::span<const Match> matches, int threads,
                                          const std::function<void(std::size_t)>& progress);

}  // namespace layoutenv
