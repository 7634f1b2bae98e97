#include "analysis/comparison.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "common/core/hash.h"
#include "common/layout/grade.h"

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
    return {.mean = sum_ / count_,
            .low = std::max(centre - margin, -1.0),
            .high = std::min(centre + margin, 1.0)};
  }

 private:
  double count_ = 0;
  double sum_ = 0;
  double squares_ = 0;
};

}  // namespace

std::uint64_t ProblemOf(const store::Episode& episode) {
  const store::Setup& setup = episode.setup;
  store::Setup shown{setup.start, setup.design};
  shown.background = setup.background;
  // Any other map follows from the rest.
  if (setup.saliency_source == SaliencySource::kGiven) shown.saliency = setup.saliency;
  const store::Episode problem{.threshold = episode.threshold,
                               .rules = Rules(*episode.rules.ruleset),
                               .noise = episode.noise};
  codec::Writer writer;
  codec::Write(writer, episode.rules.weights.values);
  codec::Write(writer, store::Checksum(problem, store::PackSetup(shown)));
  return StableHash(writer.bytes());
}

void Comparison::Add(int side, const Recording& recording) {
  const store::Episode& e = recording.episode;
  if (e.parent) {
    ++forks_;
    return;
  }
  ++episodes_[side];
  const Simulation end = recording.End().simulation;
  const Grade grade = GradeEpisode(end.initial_quality(), end.quality(), e.threshold);
  const Entrant conditions{false, std::string(e.rules.ruleset->name), e.mode, e.dataset, e.split,
                           e.task};
  sides_[conditions][side][e.agent].push_back(
      {ProblemOf(e), grade.q_delta, grade.success, end.done()});
}

void Comparison::Tally(const Attempts& first, const Attempts& second, Pairing& pairing) {
  struct Means {
    double q_delta = 0;
    double success = 0;
  };
  // Takes the attempts at the next problem off the front.
  const auto take = [](std::span<const Attempt>& rest) {
    const auto end = std::ranges::upper_bound(rest, rest.front().problem, {}, &Attempt::problem);
    const std::span<const Attempt> repeats(rest.begin(), end);
    rest = rest.subspan(repeats.size());
    return repeats;
  };
  const auto count = [](std::span<const Attempt> repeats, Pairing::Side& side) {
    RunningMean q_delta;
    RunningMean success;
    for (const Attempt& attempt : repeats) {
      q_delta.Add(attempt.q_delta);
      success.Add(attempt.success);
      side.unfinished += !attempt.done;
    }
    side.episodes += repeats.size();
    side.q_delta += q_delta.mean();
    side.success_rate += success.mean();
    return Means{q_delta.mean(), success.mean()};
  };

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
      const Means of_a = count(take(a), pairing.first);
      const Means of_b = count(take(b), pairing.second);
      q_delta.Add(of_b.q_delta - of_a.q_delta);
      success.Add(of_b.success - of_a.success);
      pairing.first.wins += of_a.q_delta > of_b.q_delta;
      pairing.second.wins += of_b.q_delta > of_a.q_delta;
    }
  }
  pairing.problems = q_delta.count();
  if (pairing.problems == 0) return;
  pairing.q_delta_difference = q_delta.estimate();
  pairing.success_difference = success.estimate();
  for (Pairing::Side* side : {&pairing.first, &pairing.second}) {
    side->q_delta /= static_cast<double>(pairing.problems);
    side->success_rate /= static_cast<double>(pairing.problems);
  }
}

std::vector<Pairing> Comparison::Pair() {
  std::vector<Pairing> pairings;
  for (auto& [conditions, sides] : sides_) {
    for (Agents& agents : sides) {
      for (auto& [agent, attempts] : agents) std::ranges::sort(attempts, {}, &Attempt::problem);
    }
    const Agents& firsts = sides[0];
    const Agents& seconds = sides[1];
    const bool by_name =
        firsts.size() > 1 && seconds.size() > 1 &&
        std::ranges::any_of(firsts, [&](const auto& one) { return seconds.contains(one.first); });
    for (const auto& [agent, attempts] : firsts) {
      for (const auto& [rival, rival_attempts] : seconds) {
        if (by_name && agent != rival) continue;
        Pairing pairing{conditions, 0, {agent}, {rival}};
        Tally(attempts, rival_attempts, pairing);
        if (pairing.problems > 0) pairings.push_back(std::move(pairing));
      }
    }
  }
  std::ranges::sort(pairings, {}, [](const Pairing& p) {
    return std::tuple(p.is_apart(), p.rules, p.mode, p.dataset, p.split, DifficultyOf(p.task),
                      p.first.agent, p.second.agent);
  });
  return pairings;
}

}  // namespace layoutenv::analysis
