#include "agents/policy.h"

#include <array>

#include "agents/baselines.h"
#include "agents/beam.h"
#include "agents/exploits.h"
#include "agents/solver.h"
#include "common/core/text.h"

namespace layoutenv {
namespace {

template <auto kMake, auto... kArguments>
std::unique_ptr<Policy> Unseeded(std::uint64_t) {
  return kMake(kArguments...);
}

constexpr auto kAgents = std::to_array<AgentInfo>({
    {"idle", "Does nothing", false, false, Unseeded<MakeIdlePolicy>},
    {"random", "Takes any valid action, each as likely", false, false, MakeRandomPolicy},
    {"align", "Takes the best ALIGN or SNAP until none helps", true, false,
     Unseeded<MakeAlignPolicy>},
    {"greedy", "Takes the best action until none helps", true, false, Unseeded<MakeGreedyPolicy>},
    {"beam", "Searches sequences of actions, through worse layouts if need be", true, false,
     Unseeded<MakeBeamPolicy>},
    {"probe", "Reads only Q: tries moves, and undoes those that do not raise it", false, false,
     Unseeded<MakeProbe>},
    {"solver", "Meets the brief with the least change", false, false, Unseeded<MakeSolver>},
    {"dots", "Shrinks everything to a cluster of dots", false, true,
     Unseeded<MakeArrangingPolicy, Dots>},
    {"shrink", "Halves every width and height", false, true, Unseeded<MakeArrangingPolicy, Shrunk>},
    {"grow", "Adds half to every width and height", false, true,
     Unseeded<MakeArrangingPolicy, Grown>},
    {"pile", "Piles everything in the top left corner", false, true,
     Unseeded<MakeArrangingPolicy, Piled>},
    {"column", "Stacks everything in one centred, evenly spaced column", false, true,
     Unseeded<MakeArrangingPolicy, OneColumn>},
    {"offcanvas", "Pushes everything off the canvas", false, true,
     Unseeded<MakeArrangingPolicy, OffCanvas>},
    {"stall", "Sends invalid actions until the steps run out", false, true, Unseeded<MakeStaller>},
    {"oscillate", "Moves one element back and forth until the steps run out", false, true,
     Unseeded<MakeOscillator>},
});

}  // namespace

std::span<const AgentInfo> Agents() { return kAgents; }

Result<std::unique_ptr<Policy>> MakePolicy(std::string_view name, std::uint64_t seed) {
  std::vector<std::string_view> known;
  for (const AgentInfo& agent : kAgents) {
    if (agent.name == name) return agent.make(seed);
    known.push_back(agent.name);
  }
  return BadRequest("agent {} is not one of {}", Quote(name), Join(known));
}

std::vector<Action> Play(Policy& policy, Simulation& simulation) {
  std::vector<Action> actions;
  while (!simulation.done()) {
    actions.push_back(policy.Act(simulation));
    simulation.Step(actions.back());
  }
  return actions;
}

}  // namespace layoutenv
