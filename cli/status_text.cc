#include "cli/status_text.h"

#include <fmt/format.h>

#include "common/core/table.h"

namespace layoutenv::cli {
namespace {

std::string UptimeText(double uptime) {
  const auto seconds = static_cast<std::int64_t>(uptime);
  if (seconds < 3600) return fmt::format("{} min {} s", seconds / 60, seconds % 60);
  if (seconds < 86400) return fmt::format("{} h {} min", seconds / 3600, seconds / 60 % 60);
  return fmt::format("{} d {} h", seconds / 86400, seconds / 3600 % 24);
}

std::string QuantileText(const transport::Histogram& times, double fraction) {
  if (times.Count() == 0) return "-";
  const std::optional<double> bound = times.BoundOf(fraction);
  return bound ? fmt::format("<= {:g} ms", *bound * 1000) : "longer";
}

void PrintWorkers(const std::vector<transport::WorkerStatus>& workers) {
  if (workers.empty()) return;
  Table table({"worker", "shards", "in flight", "cached episodes", "cache MiB"}, 2);
  for (const transport::WorkerStatus& worker : workers) {
    table.AddRow({fmt::format("{} on {}", worker.pid, worker.host),
                  worker.shards.empty() ? "-" : fmt::format("{}", fmt::join(worker.shards, ",")),
                  fmt::to_string(worker.in_flight), fmt::to_string(worker.cache_episodes),
                  fmt::format("{:.1f}", static_cast<double>(worker.cache_bytes) / (1U << 20U))});
  }
  fmt::print("\n");
  table.Print();
}

void PrintCounts(const transport::Status& status) {
  const transport::Counts& total = status.total;
  transport::Counts recent = status.recent;
  Table table({"", "total", "per second", "median", "99%"}, 1);
  const auto rate = [&](std::uint64_t count) {
    return fmt::format("{:.1f}",
                       static_cast<double>(count) / std::max(status.recent_seconds, 1e-3));
  };
  const auto add_count = [&](const std::string& name, std::uint64_t all, std::uint64_t lately) {
    if (all == 0 && name != "steps") return;
    table.AddRow({name, fmt::to_string(all), rate(lately), "", ""});
  };
  const auto add_times = [&](const std::string& name, const transport::Histogram& all,
                             const transport::Histogram& lately) {
    if (all.Count() == 0) return;
    table.AddRow({name, fmt::to_string(all.Count()), rate(lately.Count()),
                  QuantileText(lately, 0.5), QuantileText(lately, 0.99)});
  };
  add_count("steps", total.steps, recent.steps);
  add_count("episodes started", total.episodes_started, recent.episodes_started);
  add_count("episodes finished", total.episodes_finished, recent.episodes_finished);
  add_count("cache hits", total.cache_hits, recent.cache_hits);
  add_count("cache misses", total.cache_misses, recent.cache_misses);
  add_times("commits", total.commit_seconds, recent.commit_seconds);
  for (const auto& [op, times] : total.request_seconds) {
    add_times(op + " requests", times, recent.request_seconds[op]);
  }
  for (const auto& [code, count] : total.errors) {
    add_count(code + " errors", count, recent.errors[code]);
  }
  add_count("failed commits", total.commit_failures, recent.commit_failures);
  add_count("workers lost", total.workers_lost, recent.workers_lost);
  fmt::print("\n");
  table.Print();
  fmt::print("Rates and times are of the last {:.0f} s.\n", status.recent_seconds);
}

}  // namespace

void PrintStatus(std::string_view broker, const transport::Status& status) {
  fmt::print("{} is {}: version {}, up {}\n", Printable(broker),
             status.ready ? "ready" : "not ready", Printable(status.version),
             UptimeText(status.uptime_seconds));
  fmt::print("Shards served: {} of {}. Requests queued: {}, in flight: {}.\n", status.shards_served,
             status.shards, status.queued, status.in_flight);
  PrintWorkers(status.workers);
  PrintCounts(status);
}

}  // namespace layoutenv::cli
