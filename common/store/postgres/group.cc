#include "common/store/postgres/group.h"

#include <algorithm>

namespace layoutenv::store::postgres {
namespace {

// A large commit gets more time: a millisecond for this much.
constexpr int kBytesPerMillisecond = 1000;

void AddEpisodeColumns(const std::vector<Group::NewEpisode>& episodes,
                       std::vector<Parameter>& columns) {
  struct Packed {
    std::int64_t checksum;
    std::string media;
    std::string setup;
  };
  std::vector<Packed> packed;
  packed.reserve(episodes.size());
  for (const Episode& e : episodes) {
    std::string setup = PackSetup(e.setup);
    packed.push_back({Checksum(e, setup), Join(e.setup.Media(), ""), std::move(setup)});
  }
  const auto add = [&](auto... fields) {
    (columns.push_back(Parameter::Array(episodes, fields)), ...);
  };
  using E = Group::NewEpisode;
  add(&E::key, &E::id, &E::created_at, &E::run, &E::agent, &E::task, &E::threshold);
  add([](const E& e) { return e.rules.ruleset->name; });
  add([](const E& e) { return e.rules.terminal_bonus; });
  for (const Metric metric : kAllMetrics) add([&](const E& e) { return e.rules.weights[metric]; });
  add([](const E& e) { return Name(e.mode); }, &E::dataset);
  add([](const E& e) { return e.split ? std::optional(Name(*e.split)) : std::nullopt; });
  add([](const E& e) { return static_cast<std::int64_t>(e.seed); });
  add([](const E& e) { return e.noise.scale; }, [](const E& e) { return Name(e.noise.kind); });
  add(&E::max_steps, &E::parent, &E::fork_step, &E::initial_quality, &E::request_hash);
  columns.push_back(Parameter::Array(packed, &Packed::checksum));
  columns.push_back(Parameter::Array(packed, [](const Packed& p) { return Bytea{p.media}; }));
  columns.push_back(Parameter::Array(packed, [](const Packed& p) { return Bytea{p.setup}; }));
}

struct SortedStep {
  std::int64_t key;
  int number;
  const StepRecord* step;
};

void AddStepColumns(const std::vector<SortedStep>& steps, std::vector<Parameter>& columns) {
  const auto add = [&](auto... fields) {
    (columns.push_back(Parameter::Array(steps, fields)), ...);
  };
  using S = SortedStep;
  add(&S::key, &S::number, [](const S& s) {
    const auto* number = std::get_if<std::int64_t>(&s.step->stored_action);
    return number != nullptr ? std::optional(static_cast<int>(*number)) : std::nullopt;
  });
  add([](const S& s) { return s.step->reward; }, [](const S& s) { return s.step->raw_reward; });
  add([](const S& s) { return s.step->score.quality; });
  for (const Metric metric : kAllMetrics) {
    add([&](const S& s) { return s.step->score.metrics[metric]; });
  }
  add([](const S& s) { return static_cast<int>(s.step->ending); });
  add([](const S& s) {
    const auto* json = std::get_if<std::string>(&s.step->stored_action);
    return json != nullptr ? std::optional<std::string_view>(*json) : std::nullopt;
  });
  add([](const S& s) { return std::optional<std::string_view>(s.step->note); });
}

}  // namespace

Statement Group::ToStatement(const Server& server, int shard, Durability durability) const {
  // In the key's order, so that two commits that race for several steps cannot deadlock.
  std::vector<SortedStep> sorted;
  sorted.reserve(steps.size());
  for (const NewStep& step : steps) sorted.push_back({step.key, step.number, &step});
  std::ranges::sort(sorted, {}, [](const SortedStep& s) { return std::pair(s.key, s.number); });

  Statement call{{},
                 {server.known_version(), server.oid(), shard, durability == Durability::kNormal}};
  std::vector<Parameter>& columns = call.parameters;
  columns.push_back(Parameter::Array(seen, &Head::key));
  columns.push_back(Parameter::Array(seen, [](const Head& h) { return static_cast<int>(h.last); }));
  columns.push_back(Parameter::Array(media, [](const auto& file) { return Bytea{file.first}; }));
  columns.push_back(Parameter::Array(media, [](const auto& file) { return Bytea{file.second}; }));
  AddEpisodeColumns(episodes, columns);
  AddStepColumns(sorted, columns);

  static const std::string sql = [&] {
    std::string text = "CALL append($1";
    for (std::size_t i = 2; i <= columns.size(); ++i) text += fmt::format(", ${}", i);
    return text + ", NULL)";
  }();
  call.sql = sql;
  std::int64_t bytes = 0;
  for (const Parameter& column : columns) bytes += column.size();
  call.timeout = kWorkerTimeout + std::chrono::milliseconds(bytes / kBytesPerMillisecond);
  return call;
}

}  // namespace layoutenv::store::postgres
