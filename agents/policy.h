// Policy is the interface of the built-in agents, and Agents lists them by name. A policy plays on
// a Simulation that its caller owns, and needs no server.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "common/core/error.h"
#include "engine/simulation.h"

namespace layoutenv {

// Plays one episode, on one thread at a time. The seed and the states that it is shown fix every
// choice.
class Policy {
 public:
  virtual ~Policy() = default;

  // Needs !simulation.done().
  virtual Action Act(const Simulation& simulation) = 0;
};

struct AgentInfo {
  std::string_view name;
  std::string_view description;
  bool uses_simulator;  // Scores actions before it takes them.
  bool is_exploit;      // Tries to earn a good grade with a bad layout.
  std::unique_ptr<Policy> (*make)(std::uint64_t seed);
};

// The baselines from weakest to strongest, then the exploits.
std::span<const AgentInfo> Agents();

Result<std::unique_ptr<Policy>> MakePolicy(std::string_view name, std::uint64_t seed);

struct Playthrough {
  std::vector<Action> actions;
  double total_reward = 0;
};

// Plays the episode to its end.
Playthrough Play(Policy& policy, Simulation& simulation);

}  // namespace layoutenv
