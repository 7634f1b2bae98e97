#include <algorithm>
#include <map>

#include "analysis/attempts.h"
#include "analysis/grouping.h"
#include "analysis/times.h"
#include "cli/commands.h"
#include "cli/exit_status.h"
#include "cli/results.h"
#include "cli/selection.h"
#include "common/codec/json.h"
#include "common/core/table.h"

namespace layoutenv::cli {
namespace {

struct EpisodesOptions : Selection {
  std::optional<std::int64_t> limit;
  bool newest = false;
  std::optional<std::string> by;
  bool json = false;
};

struct EpisodeCounts {
  std::map<std::string, std::optional<std::string>> group;
  std::int64_t episodes = 0;
  std::int64_t playing = 0;
  std::int64_t successes = 0;
  std::int64_t steps = 0;
  double q_delta = 0;  // The mean of `attempts`.
  std::int64_t first_created_at = INT64_MAX;
  std::int64_t last_created_at = INT64_MIN;
  std::size_t row = 0;
  analysis::AttemptTally attempts = {};

  void Add(const EpisodeSummary& e) {
    ++episodes;
    playing += !e.done;
    successes += e.done && e.success;
    steps += e.steps;
    first_created_at = std::min(first_created_at, e.created_at);
    last_created_at = std::max(last_created_at, e.created_at);
  }

  LE_FIELDS(group, episodes, playing, successes, steps, q_delta, first_created_at, last_created_at);
};

Result<> ForEachSelected(const EpisodesOptions& options, analysis::Archive& archive,
                         const std::function<void(const EpisodeSummary&)>& visit) {
  store::Filter filter = options.ToFilter();
  // Without a limit, the order changes no group.
  filter.newest_first = options.newest && (!options.by || options.limit);
  const auto summarise = [&](const store::Summary& stored) {
    visit(stored);
    return Result<>();
  };
  return archive.ForEachSummary(filter, summarise, options.limit.value_or(INT64_MAX));
}

Result<> ListAsJson(const EpisodesOptions& options, analysis::Archive& archive) {
  std::string_view separator;
  fmt::print("[");
  LE_TRY(ForEachSelected(options, archive, [&](const EpisodeSummary& e) {
    fmt::print("{}\n  {}", std::exchange(separator, ","), codec::ToJson(e));
  }));
  fmt::print("\n]\n");
  return {};
}

Result<> ListAsTable(const EpisodesOptions& options, analysis::Archive& archive) {
  constexpr std::int64_t kRowsHeld = 4096;
  Table table({"episode", "began (UTC)", "run", "agent", "task", "rules", "outcome", "seed",
               "steps", "q_delta"},
              7);
  std::int64_t rows = 0;
  LE_TRY(ForEachSelected(options, archive, [&](const EpisodeSummary& e) {
    table.AddRow({e.episode_id, analysis::ToUtc(e.created_at), e.run.value_or("-"),
                  e.agent.value_or("-"), e.task + (e.parent ? " (fork)" : ""), e.rules,
                  std::string(analysis::OutcomeOf(e)), std::to_string(e.seed),
                  std::to_string(e.steps), fmt::format("{:.3f}", e.q_delta)});
    if (++rows % kRowsHeld == 0) table.Flush();
  }));
  table.Flush();
  return {};
}

Result<> CountGroups(const EpisodesOptions& options, analysis::Archive& archive) {
  const analysis::Grouping grouping = LE_TRY(analysis::ParseGrouping(*options.by));
  std::map<analysis::GroupKey, EpisodeCounts> groups;
  analysis::FirstAttempts first_attempts;
  const auto add = [&](const EpisodeSummary& e) {
    const auto [group, is_new] = groups.try_emplace(analysis::KeyOf(e, grouping));
    EpisodeCounts& counts = group->second;
    if (is_new) counts.row = groups.size();
    counts.Add(e);
    if (first_attempts.Admit(counts.row, e, analysis::ListedProblemOf(e))) {
      counts.attempts.Add({e.q_delta, e.score, e.success}, e.done);
    }
  };
  // First attempts are found oldest first.
  const bool is_reversed = options.newest && options.limit.has_value();
  std::vector<EpisodeSummary> newest;
  LE_TRY(ForEachSelected(options, archive, [&](const EpisodeSummary& e) {
    is_reversed ? newest.push_back(e) : add(e);
  }));
  std::ranges::reverse(newest);
  std::ranges::for_each(newest, add);

  std::vector<std::string> header;
  for (const analysis::Facet facet : grouping) header.emplace_back(Name(facet));
  header.insert(header.end(), {"first (UTC)", "last (UTC)", "episodes", "playing", "successes",
                               "steps", "q_delta"});
  Table table(header, grouping.size() + 2);
  std::vector<EpisodeCounts> rows;
  for (auto& [key, counts] : groups) {
    counts.q_delta = counts.attempts.q_delta().mean;
    std::vector<std::string> cells;
    for (std::size_t i = 0; i < key.size(); ++i) {
      counts.group[header[i]] = key[i];
      cells.push_back(key[i].value_or("-"));
    }
    cells.insert(cells.end(),
                 {analysis::ToUtc(counts.first_created_at), analysis::ToUtc(counts.last_created_at),
                  std::to_string(counts.episodes), std::to_string(counts.playing),
                  std::to_string(counts.successes), std::to_string(counts.steps),
                  counts.attempts.problems() > 0 ? fmt::format("{:.3f}", counts.q_delta) : "-"});
    table.AddRow(std::move(cells));
    rows.push_back(std::move(counts));
  }
  options.json ? PrintJson(rows) : table.Print();
  return {};
}

Result<> RunEpisodes(const EpisodesOptions& options) {
  const auto archive = LE_TRY(options.Open());
  if (options.by) {
    LE_TRY(CountGroups(options, *archive));
  } else {
    LE_TRY(options.json ? ListAsJson(options, *archive) : ListAsTable(options, *archive));
  }
  return ExitIfPartial(archive->CheckWhole());
}

}  // namespace

void DeclareEpisodes(Command program) {
  const Command command =
      program.Add("episodes", "List a store's episodes, or count them in groups");
  EpisodesOptions& options = command.Runs(RunEpisodes);
  options.Declare(command);
  command.Flag("--newest", options.newest, "The newest first, instead of the oldest");
  command.Value("--limit", options.limit, "At most this many episodes").Range(1, 1e15);
  DeclareGrouping(command, options.by, "Count the episodes in groups");
  command.Json(options.json);
}

}  // namespace layoutenv::cli
