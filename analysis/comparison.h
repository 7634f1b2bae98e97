// Two sets of episodes, paired on the problems that both have played.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "analysis/leaderboard.h"
#include "dataset/playback/playback.h"

namespace layoutenv::analysis {

// Equal for episodes with the same start, design, media, noise and scoring, which for drawn layouts
// means the same seed. The step limit and what observations show are left out: they are the kind of
// thing that runs are compared for.
std::uint64_t ProblemOf(const store::Episode& episode);

// One agent of each side, under like conditions.
struct Pairing : Entrant {
  struct Side {
    std::optional<std::string> agent;
    std::size_t episodes = 0;  // Of the common problems, as are all but `unpaired`.
    std::size_t unfinished = 0;
    double q_delta = 0;
    double success_rate = 0;
    std::size_t wins = 0;      // Problems on which it gained more than the other.
    std::size_t unpaired = 0;  // Problems that the other has not played.

    static void Fields(auto& self, auto& field) {
      field("agent", self.agent);
      field("episodes", self.episodes);
      field("unfinished", self.unfinished);
      field("q_delta", self.q_delta);
      field("success_rate", self.success_rate);
      field("wins", self.wins);
      field("unpaired", self.unpaired);
    }
  };

  std::size_t problems = 0;
  Side first;
  Side second;
  // The second side's minus the first's. Repeats of a problem count as their mean.
  Estimate q_delta_difference;
  Estimate success_difference;

  static void Fields(auto& self, auto& field) {
    field("task", self.task);
    field("rules", self.rules);
    field("mode", self.mode);
    field("dataset", self.dataset);
    field("split", self.split);
    field("problems", self.problems);
    field("first", self.first);
    field("second", self.second);
    field("q_delta_difference", self.q_delta_difference);
    field("success_difference", self.success_difference);
  }
};

class Comparison {
 public:
  // `side` is 0 or 1. A fork is only counted, since its first steps are another episode's work.
  void Add(int side, const Recording& recording);

  std::size_t episodes(int side) const { return episodes_[side]; }
  std::size_t forks() const { return forks_; }

  // Where the sides have agents in common, and each has several, those meet their namesakes.
  // Otherwise each meets each. Pairs without a common problem are left out.
  std::vector<Pairing> Pair();

 private:
  struct Attempt {
    std::uint64_t problem = 0;
    double q_delta = 0;
    bool success = false;
    bool done = false;
  };
  using Attempts = std::vector<Attempt>;
  using Agents = std::map<std::optional<std::string>, Attempts>;

  static void Tally(const Attempts& first, const Attempts& second, Pairing& pairing);

  std::map<Entrant, std::array<Agents, 2>> sides_;
  std::array<std::size_t, 2> episodes_ = {};
  std::size_t forks_ = 0;
};

}  // namespace layoutenv::analysis
