#include <algorithm>

#include "analysis/origin.h"
#include "analysis/rescorer.h"
#include "analysis/standings_text.h"
#include "cli/commands.h"
#include "cli/exit_status.h"
#include "cli/results.h"
#include "cli/selection.h"

namespace layoutenv::cli {
namespace {

struct GradeOptions : Selection {
  std::optional<std::string> episode_id;
  std::optional<std::string> rules;
  std::optional<std::string> by;
  bool json = false;
};

struct GroupStanding : analysis::Standing {
  std::map<std::string, std::optional<std::string>> group;

  static void Fields(auto& self, auto& field) {
    field("group", self.group);
    analysis::Standing::Fields(self, field);
  }
};

void PrintGrades(const analysis::Leaderboard& leaderboard, const analysis::Grouping& grouping,
                 bool json) {
  const std::vector<analysis::Standing> standings = leaderboard.Standings();
  const analysis::Grouping& others = leaderboard.other_facets();
  const auto has = [&](analysis::Facet facet) { return std::ranges::count(grouping, facet) > 0; };
  if (!json) {
    const char* none =
        "The store has no such episodes; `layoutenv episodes --by run,agent` "
        "shows what it has.\n";
    fmt::print("{}", standings.empty()
                         ? none
                         : StandingsText(standings, others, has(analysis::Facet::kAgent)));
    return;
  }
  std::map<std::string, std::vector<GroupStanding>> report = {{"results", {}}};
  for (const analysis::Standing& standing : standings) {
    auto& group = report["results"].emplace_back(GroupStanding{standing}).group;
    if (has(analysis::Facet::kAgent)) group["agent"] = standing.agent;
    if (has(analysis::Facet::kTask)) group["task"] = standing.task;
    for (std::size_t i = 0; i < others.size(); ++i) {
      group[std::string(Name(others[i]))] = standing.others[i];
    }
  }
  PrintJson(report);
}

// What is given in place of an id is often a run, or a store.
Error NameFlags(Error error) {
  if (error.code == ErrorCode::kNotFound) {
    error.message += ". To grade a run or another store, give --run or --store";
  }
  return error;
}

Result<> RunGrade(const GradeOptions& options) {
  if (options.episode_id && !options.is_everything()) {
    throw WrongUsage("an id names one episode; give it or filters, not both");
  }
  const auto archive = LE_TRY(options.Open());
  analysis::Rescorer rescorer(*archive,
                              options.rules ? LE_TRY(FindRuleset(*options.rules)) : nullptr);
  const auto grouping = LE_TRY(analysis::ParseGrouping(options.by.value_or("agent,task")));
  analysis::Leaderboard leaderboard(grouping);
  analysis::DatasetVersions versions;
  const auto add = [&](const store::Summary& summary, const Recording& recording) {
    const wire::GradeReply grade = GradeOf(recording);
    leaderboard.Add(grade, versions.Identify(grade, analysis::OriginOf(recording.episode)),
                    summary);
  };
  if (options.episode_id) {
    const store::Summary summary = LE_TRY(archive->Find(*options.episode_id).map_error(NameFlags));
    const Recording recording = LE_TRY(rescorer.Read(summary));
    if (options.json) {
      PrintJson(GradeOf(recording));
      return ExitIfPartial(archive->CheckWhole());
    }
    add(summary, recording);
  } else {
    const store::Filter filter = options.ToFilter();
    LE_TRY(versions.Survey(*archive, filter));
    versions.FindEdits();
    LE_TRY(rescorer.ForEach(filter, add));
  }
  PrintGrades(leaderboard, grouping, options.json);
  return ExitIfPartial(archive->CheckWhole());
}

}  // namespace

void DeclareGrade(Command program) {
  const Command command = program.Add("grade", "Grade stored episodes, by agent and task");
  GradeOptions& options = command.Runs(RunGrade);
  command.Value("ID", options.episode_id, "Only this episode");
  options.Declare(command);
  DeclareGrouping(command, options.by, "What makes a row, instead of agent,task");
  DeclareRescoring(command, options.rules);
  command.Json(options.json);
}

}  // namespace layoutenv::cli
