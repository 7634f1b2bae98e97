#include <algorithm>

#include "analysis/archive.h"
#include "analysis/model_note.h"
#include "cli/commands.h"
#include "cli/export_output.h"
#include "cli/fleet.h"
#include "cli/replay_pictures.h"
#include "cli/results.h"
#include "cli/store_files.h"
#include "common/core/table.h"
#include "common/wire/replies.h"

namespace layoutenv::cli {
namespace {

struct ReplayOptions {
  std::string episode_id;
  std::string store{store::kDefaultLocation};
  ReplayPictures pictures;
  bool notes = false;
  bool json = false;
};

struct ReplayReport : wire::TrajectoryReply {
  Observation end;
  wire::GradeReply grade;

  static void Fields(auto& self, auto& field) {
    field("episode_id", self.grade.episode_id);
    wire::TrajectoryReply::Fields(self, field);
    LE_VISIT(end, grade);
  }
};

// Blank for none, so that what a step did stands out.
std::string ChangeCell(double before, double after) {
  return before == after ? "" : fmt::format("{:+.4f}", after - before);
}

std::vector<std::string> StateCells(std::string name, const Score& score) {
  std::vector<std::string> cells = {std::move(name), "", "", fmt::format("{:.4f}", score.quality),
                                    ""};
  for (const double value : score.metrics.values) cells.push_back(fmt::format("{:.4f}", value));
  return cells;
}

void PrintSteps(const Recording& recording) {
  std::vector<std::string> header = {"step", "action", "reward", "Q", "ΔQ"};
  for (const Metric metric : kAllMetrics) header.emplace_back(Name(metric));
  Table table(header, 2);
  Score before = recording.start.score();
  table.AddRow(StateCells("start", before));
  for (const Recording::Step& step : recording.steps) {
    std::vector<std::string> cells = {
        fmt::format("{}{}", step.number, step.number <= recording.episode.fork_step ? "*" : ""),
        recording.start.actions().Text(step.action) + (step.action_error ? " (invalid)" : ""),
        fmt::format("{:.4f}", step.reward), fmt::format("{:.4f}", step.score.quality),
        ChangeCell(before.quality, step.score.quality)};
    for (const Metric metric : kAllMetrics) {
      cells.push_back(ChangeCell(before.metrics[metric], step.score.metrics[metric]));
    }
    table.AddRow(std::move(cells));
    before = step.score;
  }
  table.AddRow(StateCells("end", before));
  table.Print();
  if (recording.episode.fork_step > 0) fmt::print("* Copied from the parent.\n");
}

// Each line stands behind a bar, so that none can pass for the program's own.
void PrintQuoted(std::string_view heading, std::string_view text) {
  fmt::print("  {}:\n", Printable(heading, 40));
  for (std::size_t from = 0; from < text.size();) {
    const std::size_t end = std::min(text.find('\n', from), text.size());
    fmt::print("  | {}\n", Printable(text.substr(from, end - from)));
    from = end + 1;
  }
}

void PrintNotes(const Recording& recording) {
  for (const Recording::Step& step : recording.steps) {
    const auto edits = step.action.others.find("edits");
    const bool is_list = edits != step.action.others.end();
    if (!step.action_error && !step.note && !is_list) continue;
    fmt::print("\nStep {}: {}\n", step.number, recording.start.actions().Text(step.action));
    const auto note = analysis::ModelNote::Of(step);
    if (!note.reasoning.empty()) PrintQuoted("reasoning", note.reasoning);
    if (note.reply) PrintQuoted("reply", *note.reply);
    if (!note.reply && step.note) PrintQuoted("note", *step.note);
    if (is_list) PrintQuoted("edits", codec::ToJson(edits->second));
    if (step.action_error) {
      PrintQuoted("invalid", note.unreadable.empty() ? *step.action_error : note.unreadable);
    }
  }
}

void PrintDefects(const Simulation& end) {
  constexpr std::size_t kMostShown = 20;
  const std::vector<Defect> defects = end.scorer().Defects(end.boxes(), SIZE_MAX);
  if (defects.empty()) {
    fmt::print("\nThe layout meets its brief.\n");
    return;
  }
  fmt::print("\n{} left, worst first:\n", Counted(defects.size(), "defect"));
  for (const Defect& defect : std::span(defects).first(std::min(defects.size(), kMostShown))) {
    fmt::print("  {:<8}  {}\n", Name(defect.kind), defect.text);
  }
  if (defects.size() > kMostShown) fmt::print("  --json has the rest, and the brief.\n");
}

void PrintReplay(const Recording& recording, bool notes) {
  const wire::GradeReply grade = GradeOf(recording);
  fmt::print("Episode {}{}: {}, {}, {}{} mode, seed {}{}\n\n", Printable(grade.episode_id),
             grade.agent ? " by " + Printable(*grade.agent) : "", Printable(grade.task),
             grade.rules, grade.track ? fmt::format("{} track, ", Name(*grade.track)) : "",
             Name(grade.mode), grade.seed,
             grade.parent ? ", forked from " + Printable(*grade.parent) : "");
  PrintSteps(recording);
  if (notes) PrintNotes(recording);
  if (grade.defects) PrintDefects(recording.End().simulation);
  fmt::print("\nq_delta {:.4f}, score {:.4f}: {}{}\n", grade.q_delta, grade.score,
             grade.success ? "success" : "no success", grade.done ? "" : " so far");
  const auto has_note = [](const StepRecord& step) { return step.note.has_value(); };
  if (!notes && std::ranges::any_of(recording.steps, has_note)) {
    fmt::print("--notes shows the agent's replies and notes.\n");
  }
}

Result<> PrintReplayJson(const Recording& recording) {
  ReplayReport report{LE_TRY(wire::TrajectoryOf(recording)), {}, GradeOf(recording)};
  Observe(recording.End(), Presentation::Of(recording.episode.setup), report.end);
  PrintJson(report);
  return {};
}

Result<> RunReplay(const ReplayOptions& options) {
  // Damage elsewhere in the store does not concern this episode.
  analysis::Archive archive(LE_TRY(store::Store::Open(options.store)), {});
  const store::Summary summary = LE_TRY(archive.Find(options.episode_id));
  Recording recording = LE_TRY(archive.Read(summary));
  recording.start.Reveal();  // A store's owner sees what an episode hides from its agent.
  if (options.pictures.output) {
    store::ShardReader& shard = *LE_TRY(archive.reader().Shard(summary.shard));
    WriteAsPrivatelyAs(options.store);
    Origin origin = StoreOrigin("replay", options.store);
    origin.choices["episode"] = summary.episode_id;
    Outputs outputs(std::move(origin));
    const auto files = LE_TRY(options.pictures.Write(recording, shard, outputs));
    LE_TRY(outputs.Commit());
    PrintFiles(files, options.json);
    return {};
  }
  if (options.json) return PrintReplayJson(recording);
  PrintReplay(recording, options.notes);
  return {};
}

}  // namespace

void DeclareReplay(Command program) {
  const Command command = program.Add("replay", "Show a stored episode step by step");
  ReplayOptions& options = command.Runs(RunReplay);
  command.Value("ID", options.episode_id, "The episode").Required();
  DeclareStore(command, options.store);
  command.Flag("--notes", options.notes,
               "Show the agent's replies, notes and lists of edits, and why actions were invalid");
  options.pictures.Declare(command);
  command.Json(options.json);
}

}  // namespace layoutenv::cli
