#include "analysis/comparison.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace layoutenv::analysis {
namespace {

// Differences of success are mostly 0 or ±1, and often all alike, which would leave Student's
// interval no width. This is the normal interval after one more win for each side.
class RateDifference {
 public:
  void Add(double difference) {
    ++count_;
    sum_ += difference;
    squares_ += difference * difference;
  }

  Estimate estimate() const {
    constexpr double kNormalQuantile = 1.959963984540054;
    const double padded = count_ + 2;
    const double centre = sum_ / padded;
    const double margin =
        kNormalQuantile * std::sqrt(((squares_ + 2) / padded - centre * centre) / padded);
    return {.mean = sum_ / std::max(count_, 1.0),
            .low = std::max(centre - margin, -1.0),
            .high = std::min(centre + margin, 1.0)};
  }

 private:
  double count_ = 0;
  double sum_ = 0;
  double squares_ = 0;
};

// A side's results on the common problems. Those that only its rival left unfinished are kept
// apart, and used only if there are no others, so that the rival cannot change its figures.
struct SideTally {
  void Add(const Grade& grade, bool done, bool rival_done) {
    (done && !rival_done ? unopposed : opposed).Add(grade, done);
  }
  const AttemptTally& results() const { return opposed.problems() > 0 ? opposed : unopposed; }

  AttemptTally opposed;
  AttemptTally unopposed;
};

bool ShareKey(const auto& one, const auto& other) {
  return std::ranges::any_of(one, [&](const auto& entry) { return other.contains(entry.first); });
}

}  // namespace

void Comparison::Add(int side, const EpisodeGrade& e, const Problem& problem) {
  if (e.parent) {
    ++forks_;
    return;
  }
  ++episodes_[side];
  if (e.steps == 0) return;
  const StandingKey conditions{.rules = e.rules,
                               .track = e.track,
                               .mode = e.mode,
                               .dataset = e.dataset,
                               .split = e.split,
                               .task = e.task};
  sides_[conditions][side][e.agent][problem.dataset_version].push_back(
      {problem.hash, e.q_delta, e.success, e.done});
}

void Comparison::Tally(const Attempts& first, const Attempts& second, Pairing& pairing) {
  // Takes the attempts at the next problem off the front.
  const auto take = [](std::span<const Attempt>& rest) {
    const auto end = std::ranges::upper_bound(rest, rest.front().problem, {}, &Attempt::problem);
    const std::span<const Attempt> repeats(rest.begin(), end);
    rest = rest.subspan(repeats.size());
    return repeats;
  };
  // Returns the first attempt, which is the only one that counts as a result.
  const auto count = [](std::span<const Attempt> repeats, Pairing::Side& side) {
    side.episodes += repeats.size();
    side.unfinished += std::ranges::count(repeats, false, &Attempt::done);
    side.repeated += repeats.size() - 1;
    return repeats.front();
  };
  const auto beats = [](const Attempt& one, const Attempt& other) {
    return one.done && (!other.done || one.q_delta > other.q_delta);
  };

  std::array<SideTally, 2> tallies;
  RunningMean q_delta;
  RateDifference success;
  std::span<const Attempt> a = first;
  std::span<const Attempt> b = second;
  while (!a.empty() || !b.empty()) {
    if (b.empty() || (!a.empty() && a.front().problem < b.front().problem)) {
      take(a);
      ++pairing.first.unpaired;
    } else if (a.empty() || b.front().problem < a.front().problem) {
      take(b);
      ++pairing.second.unpaired;
    } else {
      const Attempt of_a = count(take(a), pairing.first);
      const Attempt of_b = count(take(b), pairing.second);
      ++pairing.problems;
      tallies[0].Add({.q_delta = of_a.q_delta, .success = of_a.success}, of_a.done, of_b.done);
      tallies[1].Add({.q_delta = of_b.q_delta, .success = of_b.success}, of_b.done, of_a.done);
      pairing.first.wins += beats(of_a, of_b);
      pairing.second.wins += beats(of_b, of_a);
      if (!of_a.done || !of_b.done) continue;
      q_delta.Add(of_b.q_delta - of_a.q_delta);
      success.Add(static_cast<double>(of_b.success) - static_cast<double>(of_a.success));
    }
  }
  pairing.finished = q_delta.count();

  const AttemptTally& firsts = tallies[0].results();
  const AttemptTally& seconds = tallies[1].results();
  pairing.first.q_delta = firsts.q_delta().mean;
  pairing.second.q_delta = seconds.q_delta().mean;
  pairing.first.success_rate = firsts.success_rate().mean;
  pairing.second.success_rate = seconds.success_rate().mean;
  // What a side leaves unfinished moves the difference against it, and only that end of the
  // interval.
  const double gain = pairing.second.q_delta - pairing.first.q_delta;
  pairing.q_delta_difference = {gain, gain, gain};
  if (pairing.finished > 1) {
    pairing.q_delta_difference.low = q_delta.estimate().low - 2 * seconds.q_delta_penalty();
    pairing.q_delta_difference.high = q_delta.estimate().high + 2 * firsts.q_delta_penalty();
  }
  pairing.success_difference = {pairing.second.success_rate - pairing.first.success_rate,
                                std::max(success.estimate().low - seconds.success_penalty(), -1.0),
                                std::min(success.estimate().high + firsts.success_penalty(), 1.0)};
}

void Comparison::PairVersions(const Versions& firsts, const Versions& seconds, const Pairing& blank,
                              std::vector<Pairing>& pairings) {
  const bool by_version = ShareKey(firsts, seconds);
  for (const auto& [version, attempts] : firsts) {
    for (const auto& [rival_version, rival_attempts] : seconds) {
      if (by_version && version != rival_version) continue;
      Pairing pairing = blank;
      pairing.first.dataset_version = version;
      pairing.second.dataset_version = rival_version;
      pairing.dataset_version = by_version
                                    ? version
                                    : fmt::format("{} against {}", version.value_or("unrecorded"),
                                                  rival_version.value_or("unrecorded"));
      Tally(attempts, rival_attempts, pairing);
      if (pairing.problems > 0) pairings.push_back(std::move(pairing));
    }
  }
}

std::vector<Pairing> Comparison::Pair() {
  std::vector<Pairing> pairings;
  for (auto& [conditions, sides] : sides_) {
    for (Agents& agents : sides) {
      for (auto& [agent, versions] : agents) {
        for (auto& [version, attempts] : versions) {
          for (std::uint32_t place = 0; Attempt & attempt : attempts) attempt.place = place++;
          std::ranges::sort(attempts, {},
                            [](const Attempt& a) { return std::pair(a.problem, a.place); });
        }
      }
    }
    const Agents& firsts = sides[0];
    const Agents& seconds = sides[1];
    const bool by_name = firsts.size() > 1 && seconds.size() > 1 && ShareKey(firsts, seconds);
    for (const auto& [agent, versions] : firsts) {
      for (const auto& [rival, rival_versions] : seconds) {
        if (by_name && agent != rival) continue;
        PairVersions(versions, rival_versions, {conditions, 0, 0, {agent}, {rival}}, pairings);
      }
    }
  }
  std::ranges::sort(pairings, {}, [](const Pairing& p) {
    return std::tuple(p.is_apart(), p.rules, p.track, p.mode, p.dataset, p.dataset_version, p.split,
                      DifficultyOf(p.task), p.first.agent, p.second.agent);
  });
  return pairings;
}

}  // namespace layoutenv::analysis
