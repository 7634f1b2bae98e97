#include "common/store/postgres/reader.h"

#include <algorithm>

#include "common/store/rows.h"

namespace layoutenv::store::postgres {
namespace {

constexpr std::size_t kMostHeldEpisodes = 4096;
constexpr std::int64_t kMostHeldSteps = 1 << 17;
constexpr std::size_t kReadAhead = 128;

constexpr std::string_view kEpisodeColumns = R"(
    key, id, created_at, run, agent, task, threshold, mode, dataset, split, seed, noise, noise_kind,
    max_steps, parent, fork_step, initial_quality, request_hash, checksum, setup, rules,
    terminal_bonus, overlap, boundary, occlusion, alignment, spacing, plausibility)";
constexpr std::string_view kStepColumns = R"(
    episode, step, action, action_json, ending, reward, raw_reward, quality, overlap, boundary,
    occlusion, alignment, spacing, plausibility, note)";

// Reads what follows the key.
Result<> AppendStep(const Rows& rows, Row& row, std::vector<StepRecord>& steps) {
  StepRecord step = LE_TRY(ReadStepColumns(row, rows));
  if (step.number != std::ssize(steps) + 1) {
    return rows.Damaged(fmt::format("step {} comes after step {}", step.number, steps.size()));
  }
  steps.push_back(std::move(step));
  return {};
}

// " AND ..." for each part of the filter, over the view `outcomes`. Appends their parameters.
std::string Conditions(const Filter& filter, std::vector<Parameter>& parameters) {
  std::string conditions;
  const auto require = [&](std::string_view comparison, const auto& value) {
    if (!value) return;
    parameters.emplace_back(*value);
    conditions += fmt::format(" AND {} ${}", comparison, parameters.size());
  };
  require("run =", filter.run);
  require("agent =", filter.agent);
  require("task =", filter.task);
  require("rules =", filter.rules);
  require("(ending <> 0) =", filter.done);
  require("(final_quality - initial_quality >= threshold) =", filter.success);
  require("created_at >=", filter.since);
  require("created_at <", filter.until);
  return conditions;
}

}  // namespace

Result<Rows> Reader::Run(std::string sql, std::vector<Parameter> parameters) {
  if (!connection_) return server_->Read({std::move(sql), std::move(parameters)});
  return server_->Run(connection_, {std::move(sql), std::move(parameters), kWorkerTimeout});
}

Result<std::optional<Head>> Reader::Find(std::string_view episode_id) {
  const auto found = LE_TRY(FindAll(std::array{std::string(episode_id)}));
  return found.empty() ? std::nullopt : std::optional(found[0].second);
}

Result<std::vector<std::pair<std::string, Head>>> Reader::FindAll(
    std::span<const std::string> ids) {
  // The limit keeps the planner from reading the whole shard instead.
  const Rows rows = LE_TRY(Run(R"(
      SELECT episode_id, position, steps, key
      FROM unnest($1) AS wanted,
           LATERAL (SELECT * FROM outcomes WHERE episode_id = wanted LIMIT 1) AS found
      WHERE shard = $2)",
                               {Parameter::Array(ids, std::identity()), shard_}));
  std::vector<std::pair<std::string, Head>> found;
  LE_TRY(rows.ForEach([&](Row& row) {
    auto& [id, head] = found.emplace_back();
    row.Read(id, head.episode, head.last, head.key);
    return Result<>();
  }));
  return found;
}

Result<> Reader::Hold(std::span<const Head> heads) {
  held_.clear();
  std::vector<Head> chosen;
  std::int64_t step_count = 0;
  for (const Head& head : heads.first(std::min(heads.size(), kMostHeldEpisodes))) {
    step_count += head.last;
    if (step_count > kMostHeldSteps) break;
    if (held_.try_emplace(head.key).second) chosen.push_back(head);
  }
  if (chosen.empty()) return {};
  const Parameter keys = Parameter::Array(chosen, &Head::key);
  const Rows episodes = LE_TRY(
      Run(fmt::format("SELECT {} FROM episodes WHERE key = ANY ($1) AND length(setup) <= 16384",
                      kEpisodeColumns),
          {keys}));
  const Rows steps = LE_TRY(Run(fmt::format(R"(
      SELECT s.* FROM unnest($1, $2) AS head (key, last), LATERAL (
        SELECT {} FROM steps WHERE episode = head.key AND step <= head.last
          AND coalesce(octet_length(note), 0) + coalesce(octet_length(action_json), 0) <= 512
        ORDER BY step) AS s)",
                                            kStepColumns),
                                {keys, Parameter::Array(chosen, &Head::last)}));
  std::int64_t key = 0;
  const bool well_formed = episodes.ForEach([&](Row& row) {
    row.Read(key);
    Result<Episode> episode = ReadEpisodeColumns(row, episodes);
    if (episode) held_[key].episode = std::move(*episode);
    return Result<>();
  }) && steps.ForEach([&](Row& row) {
    row.Read(key);
    static_cast<void>(AppendStep(steps, row, held_[key].steps));
    return Result<>();
  });
  if (!well_formed) {
    for (auto& [ignored, held] : held_) held = {};
  }
  return {};
}

Result<> Reader::ReadAhead(const Head& head) {
  if (held_.contains(head.key)) return {};
  const std::span rest(std::ranges::find(listed_, head.key, &Head::key), listed_.end());
  return rest.size() < 2 ? Result<>() : Hold(rest.first(std::min(rest.size(), kReadAhead)));
}

Result<Episode> Reader::ReadEpisode(const Head& head) {
  LE_TRY(ReadAhead(head));
  if (const auto held = held_.find(head.key); held != held_.end() && held->second.episode) {
    return *held->second.episode;
  }
  const Rows rows = LE_TRY(
      Run(fmt::format("SELECT {} FROM episodes WHERE key = $1", kEpisodeColumns), {head.key}));
  Result<Episode> episode = rows.Damaged("an episode is missing");
  LE_TRY(rows.ForEach([&](Row& row) {
    std::int64_t key = 0;
    row.Read(key);
    episode = ReadEpisodeColumns(row, rows);
    return Result<>();
  }));
  return episode;
}

Result<std::vector<StepRecord>> Reader::ReadSteps(const Head& head) {
  std::vector<StepRecord> steps;
  if (head.last == 0) return steps;
  const auto held = held_.find(head.key);
  if (held != held_.end() && head.last > 0 && std::ssize(held->second.steps) >= head.last) {
    return std::vector(held->second.steps.begin(), held->second.steps.begin() + head.last);
  }
  const Rows rows =
      LE_TRY(Run(fmt::format("SELECT {} FROM steps WHERE episode = $1 AND step <= $2 ORDER BY step",
                             kStepColumns),
                 {head.key, head.last}));
  LE_TRY(rows.ForEach([&](Row& row) {
    std::int64_t key = 0;
    row.Read(key);
    return AppendStep(rows, row, steps);
  }));
  if (std::ssize(steps) != head.last) return rows.Damaged("an episode's last steps are missing");
  return steps;
}

Result<std::string> Reader::ReadMedia(const MediaHash& hash) {
  const Rows rows = LE_TRY(Run("SELECT bytes FROM media WHERE hash = $1", {Bytea{hash}}));
  if (rows.size() == 0) return CheckMedia(hash, std::nullopt, rows);
  std::string_view bytes;
  LE_TRY(rows.Read(bytes));
  return CheckMedia(hash, std::string(bytes), rows);
}

Result<std::vector<Summary>> Reader::List(const Filter& filter, std::int64_t after, int limit) {
  const bool falling = filter.newest_first;
  std::vector<Parameter> parameters = {shard_, falling && after == 0 ? INT64_MAX : after, limit};
  const std::string conditions = Conditions(filter, parameters);
  const Rows rows = LE_TRY(Run(fmt::format(R"(
      SELECT position, key, episode_id, created_at, run, agent, task, rules, mode, dataset, split,
             seed, parent, threshold, initial_quality, final_quality, steps, ending
      FROM outcomes WHERE shard = $1 AND position {} $2 {} ORDER BY position {} LIMIT $3)",
                                           falling ? '<' : '>', conditions, falling ? "DESC" : ""),
                               std::move(parameters)));
  std::vector<Summary> summaries;
  listed_.clear();
  LE_TRY(rows.ForEach([&](Row& row) -> Result<> {
    Summary& s = summaries.emplace_back();
    row.Read(s.head.episode, s.head.key);
    LE_TRY(ReadSummaryColumns(row, rows, s));
    s.head.last = s.steps;
    s.shard = shard_;
    listed_.push_back(s.head);
    return {};
  }));
  return summaries;
}

Result<std::int64_t> Reader::CountEpisodes() {
  std::int64_t count = 0;
  LE_TRY(LE_TRY(Run("SELECT count(*) FROM episodes WHERE shard = $1", {shard_})).Read(count));
  return count;
}

Result<Omissions> Reader::Check() {
  // What belongs to no shard is the first one's to report.
  const Rows rows = LE_TRY(Run(R"(
      SELECT coalesce((SELECT last_position FROM shards WHERE shard = $1), -1)
               >= (SELECT coalesce(max(position), 0) FROM episodes WHERE shard = $1)
               AND ($1 > 0 OR NOT EXISTS (SELECT FROM episodes WHERE shard < 0 OR shard >= $2)),
             CASE WHEN $1 > 0 THEN 0 ELSE (SELECT count(*) FROM steps) - (
               SELECT coalesce(sum(steps), 0) FROM outcomes WHERE shard >= 0 AND shard < $2) END)",
                               {shard_, server_->shard_count()}));
  bool counted = false;
  std::int64_t strays = 0;
  LE_TRY(rows.Read(counted, strays));
  if (!counted) return rows.Damaged("its shards do not account for its episodes");
  LE_TRY(CheckSurplus(strays, rows));
  return Omissions();
}

}  // namespace layoutenv::store::postgres
