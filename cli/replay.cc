#include "cli/commands.h"
#include "cli/fleet.h"
#include "cli/selection.h"
#include "cli/table.h"
#include "common/codec/json.h"
#include "dataset/playback/reports.h"

namespace layoutenv::cli {
namespace {

struct ReplayOptions {
  std::string episode_id;
  std::string store{store::kDefaultLocation};
  bool json = false;
};

struct ReplayReport : wire::TrajectoryReply {
  wire::Observation end;
  wire::GradeReply grade;

  static void Fields(auto& self, auto& field) {
    field("episode_id", self.grade.episode_id);
    wire::TrajectoryReply::Fields(self, field);
    field("end", self.end);
    field("grade", self.grade);
  }
};

std::vector<std::string> StepCells(int step, std::string action, std::string reward,
                                   const Score& score) {
  std::vector<std::string> cells = {std::to_string(step), std::move(action), std::move(reward),
                                    fmt::format("{:.4f}", score.quality)};
  for (const double value : score.metrics.values) cells.push_back(fmt::format("{:.4f}", value));
  return cells;
}

void PrintReplay(const ReplayReport& report) {
  const wire::GradeReply& grade = report.grade;
  fmt::print("Episode {}: {}, {}, {} mode, seed {}{}\n\n", Printable(grade.episode_id), grade.task,
             grade.rules, Name(grade.mode), grade.seed,
             grade.parent ? ", forked from " + Printable(*grade.parent) : "");
  std::vector<std::string> header = {"step", "action", "reward", "Q"};
  for (const Metric metric : kAllMetrics) header.emplace_back(Name(metric));
  Table table(header, 2);
  table.AddRow(StepCells(0, "", "", {report.start.metrics, report.start.quality_score}));
  for (const wire::TrajectoryStep& step : report.steps) {
    table.AddRow(StepCells(step.step, ToText(step.action) + (step.action_error ? " (invalid)" : ""),
                           fmt::format("{:.4f}", step.reward), {step.metrics, step.quality_score}));
  }
  table.Print();
  fmt::print("\nq_delta {:.4f}, score {:.4f}: {}{}\n", grade.q_delta, grade.score,
             grade.success ? "success" : "no success", grade.done ? "" : " so far");
}

Result<> RunReplay(const ReplayOptions& options) {
  const Recording recording = LE_TRY(ReadRecording(options.store, options.episode_id));
  ReplayReport report{LE_TRY(TrajectoryOf(recording)), {}, GradeOf(recording)};
  const store::Setup& setup = recording.episode.setup;
  const Moment end = recording.End();
  wire::Observe(end.simulation, end.last ? &*end.last : nullptr,
                {setup.text_feedback, setup.saliency_source}, report.end);
  if (options.json) {
    fmt::print("{}\n", codec::ToJson(report, codec::JsonStyle::kIndented));
  } else {
    PrintReplay(report);
  }
  return {};
}

}  // namespace

void DeclareReplay(Command program) {
  const Command command = program.Add("replay", "Show a stored episode step by step");
  ReplayOptions& options = command.Runs(RunReplay);
  command.Value("ID", options.episode_id, "The episode").Required();
  DeclareStore(command, options.store);
  command.Json(options.json);
}

}  // namespace layoutenv::cli
