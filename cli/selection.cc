#include "cli/selection.h"

#include <cstdio>

#include "analysis/grouping.h"
#include "analysis/times.h"
#include "cli/fleet.h"

namespace layoutenv::cli {
namespace {

Result<> CheckTime(const std::string& text) {
  LE_TRY(analysis::ParseTime(text, 0));
  return {};
}

// An empty value reads as none, so a shell variable that is not set would select everything.
Result<> CheckLabel(const std::string& text) {
  if (text.empty()) return BadRequest("the label is empty");
  return {};
}

Result<> CheckGrouping(const std::string& text) {
  LE_TRY(analysis::ParseGrouping(text));
  return {};
}

}  // namespace

void Selection::Declare(Command command) {
  command.Value("--run", run, "Only episodes with this run label").Check(CheckLabel);
  DeclareAllButRun(command);
}

void Selection::DeclareAllButRun(Command command) {
  DeclareStore(command, store);
  command.Value("--agent", agent, "Only episodes with this agent label").Check(CheckLabel);
  command.Value("--task", task, "Only episodes of this task")
      .OneOf({"easy", "medium", "hard", "repair", "compose", "custom"});
  command.Value("--played-under", played_under, "Only episodes played under these rules")
      .Check(CheckRules);
  command.Value("--outcome", outcome, "Only episodes that stand so; done is success or failure")
      .OneOf({"success", "failure", "done", "playing"});
  command
      .Value("--since", since, "Only episodes begun since: 2026-03-01, 2026-03-01T14:30 (UTC), 7d")
      .Check(CheckTime);
  command.Value("--until,--older-than", until, "Only episodes begun before this date or age")
      .Check(CheckTime);
}

store::Filter Selection::ToFilter() const {
  store::Filter filter{run, agent, task};
  if (played_under) filter.rules = FindRuleset(*played_under).value()->name;
  if (outcome) filter.done = outcome != "playing";
  if (outcome == "success" || outcome == "failure") filter.success = outcome == "success";
  const std::int64_t now = store::Now();
  if (since) filter.since = analysis::ParseTime(*since, now).value();
  if (until) filter.until = analysis::ParseTime(*until, now).value();
  return filter;
}

Result<std::unique_ptr<analysis::Archive>> Selection::Open() const {
  return std::make_unique<analysis::Archive>(
      LE_TRY(store::Store::Open(store)),
      [](const std::string& problem) { fmt::print(stderr, "layoutenv: {}\n", problem); });
}

Option DeclareGrouping(Command command, std::optional<std::string>& by, const std::string& help) {
  return command.Value("--by", by, help + "; some of " + Join(Names(analysis::Facet{}), ","))
      .Check(CheckGrouping);
}

void DeclareRescoring(Command command, std::optional<std::string>& rules) {
  command.Value("--rules", rules, "Score the stored actions by these rules instead of their own")
      .Check(CheckRules);
}

}  // namespace layoutenv::cli
