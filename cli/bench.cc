#include "cli/access.h"
#include "cli/commands.h"
#include "cli/fleet.h"
#include "cli/progress.h"
#include "cli/results.h"
#include "common/core/interruption.h"
#include "common/core/shard.h"
#include "common/core/table.h"
#include "tools/bench/suite.h"

namespace layoutenv::cli {
namespace {

struct BenchOptions : bench::Settings {
  std::vector<std::string> cases;
  BrokerFlags broker_flags;
  bool slow = false;
  bool json = false;
};

using Findings = std::map<std::string, bench::Finding>;

struct BenchReport {
  bench::Settings settings;
  Findings cases;

  LE_FIELDS(settings, cases);
};

std::string ShortFigure(double value) {
  if (value >= 100) return fmt::format("{:.0f}", value);
  return fmt::format("{:.3g}", value);
}

void PrintFigures(const std::vector<const bench::Case*>& cases, const Findings& findings) {
  Table table({"case", "", "steps/s", "p50 µs", "p99 µs", "CPU µs", "MB"}, 2);
  for (const bench::Case* next : cases) {
    const bench::Figures& figures = findings.at(next->name).figures;
    std::vector<std::string> row = {next->name, next->description};
    for (const char* name : {bench::kRate, bench::kP50, bench::kP99, bench::kCpu, bench::kMemory}) {
      row.push_back(figures.contains(name) ? ShortFigure(figures.at(name)) : "");
    }
    if (figures.contains(bench::kRate) || figures.contains(bench::kMemory)) {
      table.AddRow(std::move(row));
    }
  }
  table.Print();
}

std::string Compared(const bench::Comparison& comparison) {
  if (comparison.floors.empty()) return comparison.figure;
  std::string floors = Join(comparison.floors, " + ");
  if (comparison.floors.size() > 1) floors = "(" + floors + ")";
  return fmt::format("{} ÷ {}", comparison.figure, comparison.floor_figure.value_or(floors));
}

void PrintComparisons(const std::vector<const bench::Case*>& cases, const Findings& findings) {
  Table table({"case", "figure", "measured", "target", "met"}, 2);
  bool any = false;
  for (const bench::Case* next : cases) {
    for (const bench::Comparison& comparison : findings.at(next->name).comparisons) {
      std::string target;
      std::string met;
      if (comparison.bound) {
        target = (comparison.bound == bench::Bound::kAtLeast ? "≥ " : "≤ ") +
                 ShortFigure(*comparison.limit);
        met = *comparison.met ? "yes" : "NO";
      }
      table.AddRow({next->name, Compared(comparison), ShortFigure(comparison.value), target, met});
      any = true;
    }
  }
  if (!any) return;
  fmt::print("\n");
  table.Print();
}

Result<Findings> MeasureUntilInterrupted(const std::vector<const bench::Case*>& cases,
                                         const bench::Settings& settings) {
  CatchInterruption();
  ProgressBar progress("measuring");
  return RunCases(cases, settings,
                  [&](std::size_t done, std::size_t total) { progress.Update(done, total); });
}

Result<> RunBench(const BenchOptions& given) {
  BenchOptions options = given;
  if (given.broker_flags.given()) options.broker = LE_TRY(given.broker_flags.Read());
  const auto cases = LE_TRY(bench::Choose(options.cases, options.slow, options));
  if (options.broker) LE_TRY(AwaitFleet(*options.broker));
  const Findings findings = LE_TRY(MeasureUntilInterrupted(cases, options));
  if (options.json) {
    PrintJson(BenchReport{options, findings});
    return {};
  }
  PrintFigures(cases, findings);
  PrintComparisons(cases, findings);
  return {};
}

}  // namespace

void DeclareBench(Command program) {
  const Command command =
      program.Add("bench", "Measure speed, memory and disk on this machine, beside their floors");
  BenchOptions& options = command.Runs(RunBench);
  std::vector<std::string> names;
  for (const bench::Case& next : bench::Cases()) names.push_back(next.name);
  const Option cases =
      command.Value("--case", options.cases, "Repeatable; its floors run too").OneOf(names);
  command.Flag("--slow", options.slow, "Also run the cases that take minutes and gigabytes")
      .Excludes(cases);
  command.Value("--seconds", options.seconds, "For each round of a case").Range(0.01, 3600);
  command.Value("--rounds", options.rounds, "Figures are their medians").Range(1, 100);
  command.Value("--live-episodes", options.live_episodes, "For live-many and full-cache")
      .Range(256, 1e7);
  command
      .Value("--stored-steps", options.stored_steps, "For store-big and idle-big; also scales disk")
      .Range(100, 1e10);
  command.Value("--workers", options.workers, "Of each fleet that it starts").Range(1, kMaxShards);
  command.Value("--durability", options.durability, "Of those fleets, and of bare SQLite");
  command.Value("--folder", options.folder, "Where stores are made, and then removed");
  options.broker_flags.Declare(command,
                               "Use and fill this fleet for single, packed and picture steps");
  command.Value("--postgres", options.postgres,
                "Also measure the server of this postgresql:// URL, in a database made for that");
  command.Json(options.json);
}

}  // namespace layoutenv::cli
