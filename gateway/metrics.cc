#include "gateway/metrics.h"

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

#include <algorithm>
#include <limits>
#include <memory>
#include <set>

#include "common/core/version.h"
#include "common/transport/status.h"

namespace layoutenv::gateway {
namespace {

using Labels = std::vector<prometheus::ClientMetric::Label>;
using Statuses = std::map<std::string, Result<transport::Status>>;  // By broker.

// Gathers series into their families, which the format wants in one piece each.
class Exposition {
 public:
  void Counter(std::string_view name, std::string_view help, Labels labels, std::uint64_t value) {
    Add(name, help, prometheus::MetricType::Counter, std::move(labels)).counter.value =
        static_cast<double>(value);
  }

  void Gauge(std::string_view name, std::string_view help, Labels labels, auto value) {
    Add(name, help, prometheus::MetricType::Gauge, std::move(labels)).gauge.value =
        static_cast<double>(value);
  }

  void Histogram(std::string_view name, std::string_view help, Labels labels,
                 const transport::Histogram& from) {
    auto& to = Add(name, help, prometheus::MetricType::Histogram, std::move(labels)).histogram;
    to.sample_sum = from.sum;
    for (std::size_t i = 0; i < from.counts.size(); ++i) {
      to.sample_count += from.counts[i];
      to.bucket.push_back({to.sample_count, i < from.bounds.size()
                                                ? from.bounds[i]
                                                : std::numeric_limits<double>::infinity()});
    }
  }

  std::string Text() const { return prometheus::TextSerializer().Serialize(families_); }

 private:
  prometheus::ClientMetric& Add(std::string_view short_name, std::string_view help,
                                prometheus::MetricType type, Labels labels) {
    const std::string name = fmt::format("layoutenv_{}", short_name);
    auto family = std::ranges::find(families_, name, &prometheus::MetricFamily::name);
    if (family == families_.end()) {
      family = families_.insert(family, {name, std::string(help), type, {}});
    }
    prometheus::ClientMetric& series = family->metric.emplace_back();
    series.label = std::move(labels);
    return series;
  }

  std::vector<prometheus::MetricFamily> families_;
};

void ExposeBroker(const std::string& broker, const transport::Status& status, Exposition& out) {
  const Labels own = {{"broker", broker}};
  const auto with = [&](const char* label, const std::string& value) {
    return Labels{own[0], {label, value}};
  };
  out.Gauge("broker_info", "The broker's version.", with("version", status.version), 1);
  out.Gauge("broker_uptime_seconds", "Time since the broker began.", own, status.uptime_seconds);
  out.Gauge("broker_workers", "Workers joined to the broker.", own, status.workers.size());
  out.Gauge("shards", "The store's shards.", own, status.shards);
  out.Gauge("shards_served", "Shards that a worker serves.", own, status.shards_served);
  out.Gauge("requests_queued", "Requests that wait in the broker.", own, status.queued);
  out.Gauge("requests_in_flight", "Requests that workers have.", own, status.in_flight);

  const transport::Counts& total = status.total;
  out.Counter("steps_total", "Steps committed, without repeats.", own, total.steps);
  out.Counter("episodes_started_total", "Resets and forks committed.", own, total.episodes_started);
  out.Counter("episodes_finished_total", "Episodes that have ended.", own, total.episodes_finished);
  out.Counter("cache_hits_total", "Requests whose episode was in memory.", own, total.cache_hits);
  out.Counter("cache_misses_total", "Requests whose episode was read back from the store.", own,
              total.cache_misses);
  out.Counter("commit_failures_total", "Commits that failed for good.", own, total.commit_failures);
  out.Counter("workers_lost_total", "Workers that died or fell silent.", own, total.workers_lost);
  for (const auto& [code, count] : total.errors) {
    out.Counter("errors_total", "Failed requests and packed rows.", with("code", code), count);
  }
  for (const auto& [op, times] : total.request_seconds) {
    out.Histogram("request_duration_seconds", "Time from a request to its reply, at the broker.",
                  with("op", op), times);
  }
  out.Histogram("commit_duration_seconds", "Time of a commit.", own, total.commit_seconds);
  out.Histogram("commit_rows", "Steps and episodes in a commit.", own, total.commit_rows);
}

// A worker has a cache for each of its brokers, and an id at each that differs only after a dot.
// Two endpoints may lead to one broker.
void ExposeWorkers(const Statuses& statuses, Exposition& out) {
  std::map<std::string_view, const transport::WorkerStatus*> workers;
  for (const auto& [broker, status] : statuses) {
    if (!status) continue;
    for (const auto& worker : status->workers) workers.emplace(worker.id, &worker);
  }
  std::set<std::string_view> processes;
  std::uint64_t episodes = 0;
  std::uint64_t bytes = 0;
  for (const auto& [id, worker] : workers) {
    processes.insert(id.substr(0, id.find('.')));
    episodes += worker->cache_episodes;
    bytes += worker->cache_bytes;
  }
  out.Gauge("workers", "Workers joined to any broker that is up.", {}, processes.size());
  out.Gauge("cache_episodes", "Episodes in those workers' memory.", {}, episodes);
  out.Gauge("cache_bytes", "The estimated size of their episodes, maps and pictures.", {}, bytes);
}

void ExposeGateway(const Peers& peers, Exposition& out) {
  constexpr std::string_view kHelp = "The gateway's open connections.";
  out.Gauge("gateway_info", "The gateway's version.", {{"version", std::string(Version())}}, 1);
  out.Gauge("gateway_connections", kHelp, {{"kind", "session"}}, peers.session_count());
  out.Gauge("gateway_connections", kHelp, {{"kind", "other"}},
            peers.size() - peers.session_count());
  out.Gauge("gateway_max_sessions", "WebSockets that may play at once.", {},
            peers.limits().sessions);
}

std::string MetricsText(const Statuses& statuses, const Peers& peers) {
  Exposition out;
  for (const auto& [broker, status] : statuses) {
    out.Gauge("broker_up", "1 if the broker answered.", {{"broker", broker}}, status.has_value());
    out.Gauge("broker_ready", "1 if it serves every shard.", {{"broker", broker}},
              status && status->ready);
    if (status) ExposeBroker(broker, *status, out);
  }
  ExposeWorkers(statuses, out);
  ExposeGateway(peers, out);
  return out.Text();
}

}  // namespace

void Metrics::Scrape(const Respond& respond) const {
  const auto statuses = std::make_shared<Statuses>();
  for (const auto& [broker, link] : brokers_) {
    link->Send(transport::StatusRequest(), "",
               [this, name = broker, statuses, respond](const Result<codec::Value>& reply) {
                 statuses->emplace(name, reply.and_then(transport::Status::Decode));
                 if (statuses->size() < brokers_.size()) return;
                 respond({200, MetricsText(*statuses, peers_),
                          "text/plain; version=0.0.4; charset=utf-8"});
               });
  }
}

}  // namespace layoutenv::gateway
