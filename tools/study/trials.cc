#include "tools/study/trials.h"

#include <atomic>
#include <cmath>
#include <thread>

#include "agents/policy.h"

namespace layoutenv::study {

const Estimate& Find(std::span<const Figure> figures, std::string_view name) {
  const auto found = std::ranges::find(figures, name, &Figure::name);
  LE_CHECK(found != figures.end());
  return found->estimate;
}

Simulation Played(std::string_view agent, Simulation simulation, std::uint64_t seed) {
  Play(*MakePolicy(agent, seed).value(), simulation);
  return simulation;
}

Estimate EstimateRatio(std::span<const double> parts, std::span<const double> wholes) {
  const double whole = Mean(wholes);
  if (whole == 0) return {};
  const double ratio = Mean(parts) / whole;
  std::vector<double> linearised(parts.size());
  for (std::size_t i = 0; i < parts.size(); ++i) {
    linearised[i] = ratio + (parts[i] - ratio * wholes[i]) / whole;
  }
  return EstimateMean(linearised);
}

Estimate EstimateMedian(const std::vector<double>& values) {
  const double reach = std::min(0.98 / std::sqrt(static_cast<double>(values.size())), 0.5);
  return {Quantile(values, 0.5), Quantile(values, 0.5 - reach), Quantile(values, 0.5 + reach)};
}

void ForEachIndex(int count, const std::function<void(int)>& work) {
  std::atomic<int> next = 0;
  std::vector<std::jthread> threads(std::max(std::thread::hardware_concurrency(), 1U));
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      for (int index = next++; index < count; index = next++) work(index);
    });
  }
}

}  // namespace layoutenv::study
