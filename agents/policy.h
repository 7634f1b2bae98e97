// Policy is the interface of the built-in agents, and Agents lists them by name. A policy plays on
// a Simulation that its caller owns, and needs no server.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "common/core/error.h"
#include "engine/observation.h"

namespace layoutenv {

// Plays one episode, on one thread at a time. The seed and the states that it is shown fix every
// choice.
class Policy {
 public:
  virtual ~Policy() = default;

  // Needs !simulation.done().
  virtual Action Act(const Simulation& simulation) = 0;
};

// A policy that sees only observations, so it can play through a server that has no oracles.
class ObservingPolicy : public Policy {
 public:
  virtual Action Respond(const Observation& observation) = 0;

  Action Act(const Simulation& simulation) final {
    Observe({simulation}, {.text_feedback = false}, observation_);
    return Respond(observation_);
  }

 private:
  Observation observation_;
};

struct AgentInfo {
  std::string_view name;
  std::string_view description;
  bool uses_simulator;  // Scores actions before it takes them.
  bool is_exploit;      // Tries to earn a good grade with a bad layout.
  std::unique_ptr<Policy> (*make)(std::uint64_t seed);
};

// The baselines, then the exploits.
std::span<const AgentInfo> Agents();

Result<std::unique_ptr<Policy>> MakePolicy(std::string_view name, std::uint64_t seed);

// Plays the episode to its end, and returns the actions.
std::vector<Action> Play(Policy& policy, Simulation& simulation);

}  // namespace layoutenv
