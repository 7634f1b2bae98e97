// Compares two sets of episodes, by pairing them on the problems that both have played.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "analysis/leaderboard.h"

namespace layoutenv::analysis {

// One agent of each side, under like conditions, each on one version of the dataset.
struct Pairing : StandingKey {
  struct Side {
    std::optional<std::string> agent;
    std::optional<std::string> dataset_version;
    std::size_t episodes = 0;  // Of the common problems, as are all but `unpaired`.
    std::size_t unfinished = 0;
    std::size_t repeated = 0;
    double q_delta = 0;
    double success_rate = 0;
    std::size_t wins = 0;      // Problems on which it gained more than the other.
    std::size_t unpaired = 0;  // Problems that the other has not played.

    LE_FIELDS(agent, dataset_version, episodes, unfinished, repeated, q_delta, success_rate, wins,
              unpaired);
  };

  std::size_t problems = 0;
  std::size_t finished = 0;  // The problems that both have finished. Intervals need two.
  Side first;
  Side second;
  // The second side's minus the first's. Each interval contains that of the finished problems.
  Estimate q_delta_difference;
  Estimate success_difference;

  LE_FIELDS(task, rules, track, mode, dataset, split, problems, finished, first, second,
            q_delta_difference, success_difference);
};

class Comparison {
 public:
  // `side` is 0 or 1, and its episodes must come oldest first. A fork is only counted, since its
  // first steps are another episode's work.
  void Add(int side, const EpisodeGrade& episode, const Problem& problem);

  std::size_t episodes(int side) const { return episodes_[side]; }
  std::size_t forks() const { return forks_; }

  // If both sides have several agents and some in common, agents of the same name are paired.
  // Otherwise every agent is paired with every one of the other side. Two agents are compared on
  // the versions of the dataset that both have played, or if there is none, on every pair of
  // versions. Pairs without a common problem are left out.
  std::vector<Pairing> Pair();

 private:
  struct Attempt {
    std::int64_t problem = 0;
    double q_delta = 0;
    bool success = false;
    bool done = false;
    std::uint32_t place = 0;  // Among the agent's attempts, in the order in which they began.
  };
  using Attempts = std::vector<Attempt>;
  using Versions = std::map<std::optional<std::string>, Attempts>;
  using Agents = std::map<std::optional<std::string>, Versions>;

  static void Tally(const Attempts& first, const Attempts& second, Pairing& pairing);
  static void PairVersions(const Versions& firsts, const Versions& seconds, const Pairing& blank,
                           std::vector<Pairing>& pairings);

  std::map<StandingKey, std::array<Agents, 2>> sides_;
  std::array<std::size_t, 2> episodes_ = {};
  std::size_t forks_ = 0;
};

}  // namespace layoutenv::analysis
