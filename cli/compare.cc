#include "analysis/comparison.h"
#include "analysis/origin.h"
#include "analysis/rescorer.h"
#include "analysis/standings_text.h"
#include "cli/commands.h"
#include "cli/exit_status.h"
#include "cli/results.h"
#include "cli/selection.h"
#include "common/core/table.h"

namespace layoutenv::cli {
namespace {

struct CompareOptions : Selection {
  std::array<std::string, 2> runs;
  std::array<std::optional<std::string>, 2> agents;
  std::optional<std::string> rules;
  bool json = false;
};

struct ComparisonReport {
  std::string first_run;
  std::string second_run;
  std::size_t forks_left_out = 0;
  std::vector<analysis::Pairing> results;

  LE_FIELDS(first_run, second_run, forks_left_out, results);
};

// Such as "50", or "50 (1:0 open, 0:2 repeated)".
std::string ProblemsCell(const analysis::Pairing& p) {
  std::vector<std::string> parts;
  if (p.first.unfinished + p.second.unfinished > 0) {
    parts.push_back(fmt::format("{}:{} open", p.first.unfinished, p.second.unfinished));
  }
  if (p.first.repeated + p.second.repeated > 0) {
    parts.push_back(fmt::format("{}:{} repeated", p.first.repeated, p.second.repeated));
  }
  return fmt::format("{}{}", p.problems, parts.empty() ? "" : " (" + Join(parts) + ")");
}

std::vector<std::string> PairingCells(const analysis::Pairing& p) {
  const Estimate& gain = p.q_delta_difference;
  const Estimate& success = p.success_difference;
  const bool has_interval = p.finished > 1;
  std::string_view verdict = "unclear";
  if (has_interval && gain.low > 0) verdict = "second";
  if (has_interval && gain.high < 0) verdict = "first";
  return {p.task,
          p.first.agent.value_or("-"),
          p.second.agent.value_or("-"),
          std::string(verdict),
          ProblemsCell(p),
          fmt::format("{:.3f} → {:.3f}", p.first.q_delta, p.second.q_delta),
          (gain.mean < 0 ? "" : "+") + analysis::WithMargin(gain, p.finished),
          fmt::format("{}:{}", p.first.wins, p.second.wins),
          fmt::format("{:+.0f}%{}", 100 * success.mean,
                      has_interval ? fmt::format(" ({:+.0f} to {:+.0f})", 100 * success.low,
                                                 100 * success.high)
                                   : ""),
          fmt::format("{}:{}", p.first.unpaired, p.second.unpaired)};
}

void PrintComparison(const ComparisonReport& report) {
  bool all_count = true;
  for (auto next = report.results.begin(); next != report.results.end();) {
    const std::string conditions = ConditionsOf(*next);
    Table table({"task", "first", "second", "better", "problems", "q_delta", "difference", "wins",
                 "success", "unpaired"},
                4);
    for (; next != report.results.end() && ConditionsOf(*next) == conditions; ++next) {
      table.AddRow(PairingCells(*next));
      all_count = all_count && next->first.episodes + next->second.episodes == 2 * next->finished;
    }
    fmt::print("{}\n\n", conditions);
    table.Print();
    fmt::print("\n");
  }
  fmt::print("Differences are {} minus {} on their common problems, with paired 95% intervals.\n",
             Quote(report.second_run), Quote(report.first_run));
  if (!all_count) fmt::print("{}\n", analysis::kAttemptsNote);
  if (report.forks_left_out > 0) fmt::print("Forks left out: {}.\n", report.forks_left_out);
}

Result<> RunCompare(const CompareOptions& options) {
  const auto archive = LE_TRY(options.Open());
  analysis::Rescorer rescorer(*archive,
                              options.rules ? LE_TRY(FindRuleset(*options.rules)) : nullptr);
  analysis::DatasetVersions versions;
  std::array<store::Filter, 2> filters;
  filters.fill(options.ToFilter());
  for (const int side : {0, 1}) {
    filters[side].run = options.runs[side];
    filters[side].agent = options.agents[side] ? options.agents[side] : options.agent;
    LE_TRY(versions.Survey(*archive, filters[side]));
  }
  versions.FindEdits();
  analysis::Comparison comparison;
  for (const int side : {0, 1}) {
    LE_TRY(rescorer.ForEach(filters[side], [&](const store::Summary&, const Recording& recording) {
      const wire::GradeReply grade = GradeOf(recording);
      comparison.Add(side, grade, versions.Identify(grade, analysis::OriginOf(recording.episode)));
    }));
    if (comparison.episodes(side) == 0) {
      return Fail(ErrorCode::kNotFound,
                  "run {} has no such episodes; `layoutenv episodes --by run,agent` lists the runs",
                  Quote(options.runs[side]));
    }
  }
  const ComparisonReport report{options.runs[0], options.runs[1], comparison.forks(),
                                comparison.Pair()};
  if (report.results.empty()) {
    return BadRequest(
        "the runs have no problem in common. They need the same seeds, tasks, dataset, split, "
        "track and mode, and unchanged layouts; --rules scores both by the same rules");
  }
  options.json ? PrintJson(report) : PrintComparison(report);
  return ExitIfPartial(archive->CheckWhole());
}

}  // namespace

void DeclareCompare(Command program) {
  const Command command =
      program.Add("compare", "Compare two runs on their common seeds, with paired intervals");
  CompareOptions& options = command.Runs(RunCompare);
  command.Value("FIRST", options.runs[0], "The label of a run").Required();
  command.Value("SECOND", options.runs[1], "Another, or the same for two of its agents").Required();
  options.DeclareAllButRun(command);
  command.Value("--first-agent", options.agents[0], "Only this agent of the first run");
  command.Value("--second-agent", options.agents[1], "Only this agent of the second run");
  DeclareRescoring(command, options.rules);
  command.Json(options.json);
}

}  // namespace layoutenv::cli
