#include "common/store/prune.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <thread>
#include <unordered_map>

#include "cli/backup.h"
#include "cli/commands.h"
#include "cli/exit_status.h"
#include "cli/progress.h"
#include "cli/results.h"
#include "cli/selection.h"
#include "cli/store_files.h"
#include "common/core/table.h"

namespace layoutenv::cli {
namespace {

struct PruneOptions : Selection {
  std::optional<std::filesystem::path> archive;
  bool dry_run = false;
  bool yes = false;
  bool json = false;
};

struct PrunedRun {
  std::optional<std::string> run;
  std::int64_t episodes = 0;
  std::int64_t steps = 0;

  LE_FIELDS(run, episodes, steps);
};

struct PruneReport {
  bool deleted = false;
  std::int64_t episodes = 0;
  std::int64_t steps = 0;
  std::int64_t bytes_freed = 0;
  std::int64_t kept_in_play = 0;
  std::vector<PrunedRun> runs;  // By their labels.

  void Add(const store::Summary& episode) {
    auto run = std::ranges::lower_bound(runs, episode.run, {}, &PrunedRun::run);
    if (run == runs.end() || run->run != episode.run) run = runs.insert(run, {episode.run});
    ++run->episodes;
    run->steps += episode.steps;
    ++episodes;
    steps += episode.steps;
  }

  LE_FIELDS(deleted, episodes, steps, bytes_freed, kept_in_play, runs);
};

void PrintRuns(const PruneReport& report) {
  Table table({"run", "episodes", "steps"}, 1);
  for (const auto& [label, episodes, steps] : report.runs) {
    table.AddRow({label.value_or("-"), std::to_string(episodes), std::to_string(steps)});
  }
  table.Print();
}

Result<> AskToDelete(const PruneOptions& options, const PruneReport& report) {
  std::fflush(stdout);
  if (options.archive) {
    fmt::print(stderr, "Move {} to {}? [y/N] ", EpisodesAndSteps(report),
               Printable(options.archive->string()));
  } else {
    fmt::print(stderr, "Delete {} for good? [y/N] ", EpisodesAndSteps(report));
  }
  std::array<char, 16> line{};
  const bool answered = std::fgets(line.data(), line.size(), stdin) != nullptr;
  const std::string answer = AsciiLower(line.data());
  if (answer == "y\n" || answer == "yes\n" || answer == "y" || answer == "yes") return {};
  if (!answered) fmt::print(stderr, "\n");
  return BadRequest("nothing was deleted; answer y, or give --yes");
}

// A worker that is being replaced leaves its shards closed for a moment.
Result<bool> IsServed(const store::Store& store) {
  constexpr int kLooks = 20;
  for (int look = 0; look < kLooks; ++look) {
    if (LE_TRY(store.IsInUse())) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
  return false;
}

// Which of the selected episodes go. It is settled before they are shown, so that an episode which
// goes on or ends meanwhile is not deleted unseen.
class Choice {
 public:
  static Result<Choice> Make(analysis::Archive& source, const store::Filter& filter) {
    Choice choice;
    store::Filter open = filter;
    open.done = false;
    open.success.reset();
    LE_TRY(source.ForEachSummary(open, [&](const store::Summary& episode) {
      choice.steps_in_play_[episode.episode_id] = episode.steps;
      return Result<>();
    }));
    choice.takes_open_ = filter.done == false;
    if (!filter.done && !choice.steps_in_play_.empty()) {
      choice.takes_open_ = !LE_TRY(IsServed(source.store()));
      if (!choice.takes_open_) choice.kept_in_play = std::ssize(choice.steps_in_play_);
    }
    return choice;
  }

  bool Has(const store::Summary& episode) const {
    const auto open = steps_in_play_.find(episode.episode_id);
    if (open == steps_in_play_.end()) return episode.done;
    return takes_open_ && open->second == episode.steps;
  }

  std::int64_t kept_in_play = 0;

 private:
  std::unordered_map<std::string, int> steps_in_play_;
  bool takes_open_ = false;
};

// Adds what it deletes to the report.
Result<store::Pruning> ArchiveAndDelete(const PruneOptions& options, analysis::Archive& source,
                                        store::Filter filter, const Choice& choice,
                                        std::int64_t expected, PruneReport& report) {
  if (choice.kept_in_play > 0) filter.done = true;
  if (options.archive) {
    WriteAsPrivatelyAs(options.store);
    LE_TRY(BackUpWithProgress(source, filter, *options.archive));
  }
  ProgressBar bar("Deleting");
  const store::PruneCallbacks callbacks{
      [&](const store::Summary& episode) { return choice.Has(episode); },
      [&](const store::Summary& episode) {
        report.Add(episode);
        bar.Update(report.episodes, expected);
      }};
  if (!options.archive) return store::Prune(source.store(), source.reader(), filter, callbacks);
  // Only what is read back from the archive is deleted.
  const auto copy = LE_TRY(store::Store::Open(*options.archive));
  store::StoreReader archived(*copy);
  return store::Prune(source.store(), archived, {}, callbacks);
}

void PrintOutcome(const PruneOptions& options, const PruneReport& report) {
  if (report.episodes == 0) {
    fmt::print("{}\n", report.kept_in_play > 0 ? "Nothing was deleted."
                                               : "The store has no such episodes.");
  } else if (options.dry_run) {
    fmt::print("Would {} {}.\n", options.archive ? "archive and delete" : "delete",
               EpisodesAndSteps(report));
  } else {
    fmt::print("{} {}, and freed {:.1f} MB.\n",
               options.archive ? "Archived and deleted" : "Deleted", EpisodesAndSteps(report),
               static_cast<double>(report.bytes_freed) / 1e6);
  }
  if (report.kept_in_play > 0) {
    fmt::print(
        "Kept {} in play beside a fleet. --outcome playing deletes those that are abandoned.\n",
        Counted(report.kept_in_play, "episode"));
  }
}

Result<> RunPrune(const PruneOptions& options) {
  if (options.is_everything()) {
    throw WrongUsage("say what to delete, such as --run LABEL or --older-than 30d");
  }
  const store::Filter filter = options.ToFilter();
  const auto source = LE_TRY(options.Open());
  const Choice choice = LE_TRY(Choice::Make(*source, filter));
  PruneReport report{.kept_in_play = choice.kept_in_play};
  LE_TRY(source->ForEachSummary(filter, [&](const store::Summary& episode) {
    if (choice.Has(episode)) report.Add(episode);
    return Result<>();
  }));
  if (options.archive && report.episodes == 0) {
    return Fail(ErrorCode::kNotFound, "no episode {}matches, so {} was not written",
                report.kept_in_play > 0 ? "that has ended " : "",
                Printable(options.archive->string()));
  }
  if (!options.json && report.episodes > 0) PrintRuns(report);

  Result<> pruned;
  if (!options.dry_run && report.episodes > 0) {
    if (!options.yes) LE_TRY(AskToDelete(options, report));
    const std::int64_t expected =
        std::exchange(report, {.kept_in_play = report.kept_in_play}).episodes;
    const store::Pruning pruning =
        LE_TRY(ArchiveAndDelete(options, *source, filter, choice, expected, report));
    report.deleted = report.episodes > 0;
    report.bytes_freed = pruning.bytes_freed;
    report.kept_in_play += pruning.changed;
    pruned = pruning.whole;
    if (!pruned && !report.deleted) return pruned;
  }
  options.json ? PrintJson(report) : PrintOutcome(options, report);
  return pruned ? ExitIfPartial(source->CheckWhole()) : pruned;
}

}  // namespace

void DeclarePrune(Command program) {
  const Command command =
      program.Add("prune", "Delete episodes from a store, even one in use, and free their space");
  PruneOptions& options = command.Runs(RunPrune);
  options.Declare(command);
  command.Value("--archive", options.archive, "First copy them to this new folder, as a store");
  command.Flag("-n,--dry-run", options.dry_run, "Only show what would be deleted");
  command.Flag("-y,--yes", options.yes, "Do not ask first");
  command.Json(options.json);
}

}  // namespace layoutenv::cli
