#include <array>
#include <cstdio>
#include <map>

#include "cli/commands.h"
#include "cli/exit_status.h"
#include "cli/results.h"
#include "cli/selection.h"
#include "cli/table.h"

namespace layoutenv::cli {
namespace {

struct PruneOptions : Selection {
  bool dry_run = false;
  bool yes = false;
  bool json = false;
};

struct PrunedRun {
  std::optional<std::string> run;
  std::int64_t episodes = 0;
  std::int64_t steps = 0;

  static void Fields(auto& self, auto& field) {
    field("run", self.run);
    field("episodes", self.episodes);
    field("steps", self.steps);
  }
};

struct PruneReport {
  bool deleted = false;
  std::int64_t episodes = 0;
  std::int64_t steps = 0;
  std::int64_t bytes_freed = 0;
  std::vector<PrunedRun> runs;

  static void Fields(auto& self, auto& field) {
    field("deleted", self.deleted);
    field("episodes", self.episodes);
    field("steps", self.steps);
    field("bytes_freed", self.bytes_freed);
    field("runs", self.runs);
  }
};

// Through an archive of its own, since a file that is open for reading cannot be pruned.
Result<PruneReport> SurveyPrune(const PruneOptions& options, const store::Filter& filter,
                                Result<>& whole) {
  const auto archive = LE_TRY(options.Open());
  std::map<std::optional<std::string>, PrunedRun> runs;
  LE_TRY(archive->ForEachSummary(filter, [&](const store::Summary& summary) {
    PrunedRun& run = runs.try_emplace(summary.run, PrunedRun{summary.run}).first->second;
    ++run.episodes;
    run.steps += summary.steps;
    return Result<>();
  }));
  whole = archive->CheckWhole();

  PruneReport report;
  Table table({"run", "episodes", "steps"}, 1);
  for (const auto& [label, run] : runs) {
    report.episodes += run.episodes;
    report.steps += run.steps;
    report.runs.push_back(run);
    table.AddRow({label.value_or("-"), std::to_string(run.episodes), std::to_string(run.steps)});
  }
  if (!options.json && !runs.empty()) table.Print();
  return report;
}

Result<> AskToDelete(const PruneReport& report) {
  std::fflush(stdout);
  fmt::print(stderr, "Delete {} for good? [y/N] ", EpisodesAndSteps(report));
  std::array<char, 16> line{};
  const bool answered = std::fgets(line.data(), line.size(), stdin) != nullptr;
  const std::string answer = AsciiLower(line.data());
  if (answer == "y\n" || answer == "yes\n" || answer == "y" || answer == "yes") return {};
  if (!answered) fmt::print(stderr, "\n");
  return BadRequest("nothing was deleted; answer y, or give --yes");
}

Result<> RunPrune(const PruneOptions& options) {
  if (options.is_everything()) {
    throw WrongUsage("say what to delete, such as --run LABEL or --older-than 30d");
  }
  const store::Filter filter = options.ToFilter();
  PruneReport report;
  Result<> whole;
  // With every writer kept out, so that what is shown is what goes.
  const auto confirm = [&]() -> Result<> {
    report = LE_TRY(SurveyPrune(options, filter, whole));
    if (options.yes || options.dry_run || report.episodes == 0) return {};
    return AskToDelete(report);
  };
  if (options.dry_run) {
    LE_TRY(confirm());
  } else {
    report.bytes_freed = LE_TRY(LE_TRY(store::Store::Open(options.store))->Prune(filter, confirm));
    report.deleted = report.episodes > 0;
  }

  if (options.json) {
    PrintJson(report);
  } else if (report.episodes == 0) {
    fmt::print("The store has no such episodes.\n");
  } else if (options.dry_run) {
    fmt::print("Would delete {}.\n", EpisodesAndSteps(report));
  } else {
    fmt::print("Deleted {}, and freed {:.1f} MB.\n", EpisodesAndSteps(report),
               static_cast<double>(report.bytes_freed) / 1e6);
  }
  return Conclude(whole);
}

}  // namespace

void DeclarePrune(Command program) {
  const Command command =
      program.Add("prune", "Delete episodes from a stopped store, and free their space");
  PruneOptions& options = command.Runs(RunPrune);
  options.Declare(command);
  command.Flag("-n,--dry-run", options.dry_run, "Only show what would be deleted");
  command.Flag("-y,--yes", options.yes, "Do not ask first");
  command.Json(options.json);
}

}  // namespace layoutenv::cli
