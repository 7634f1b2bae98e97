#include "analysis/export.h"
#include "analysis/export_line.h"
#include "dataset/playback/reports.h"
#include "dataset/playback/type_code.h"

namespace layoutenv::analysis {
namespace {

// An action has a flat index even if the layout lacks the element that it names.
std::optional<int> IndexOfAction(const Action& action) {
  const Result<int> index = ToFlat(action, kMaxElements);
  return index ? std::optional(*index) : std::nullopt;
}

// Plays a recording's actions again, for the observations, which are not stored.
class Reobserver {
 public:
  explicit Reobserver(const Recording& recording)
      : presentation_{recording.episode.setup.text_feedback,
                      recording.episode.setup.saliency_source},
        state_{recording.start} {}

  void Take(const Action& action) { state_.Take(action); }
  codec::Packed Observe() {
    wire::Observe(state_.simulation, state_.last ? &*state_.last : nullptr, presentation_,
                  observation_);
    return {codec::Pack(observation_)};
  }

 private:
  wire::Presentation presentation_;
  EpisodeState state_;
  wire::Observation observation_;
};

void WriteLabels(const store::Episode& episode, ExportLine& field) {
  field("episode_id", episode.id);
  field("run", episode.run);
  field("agent", episode.agent);
  field("task", episode.task);
  field("rules", episode.rules.ruleset->name);
  field("mode", episode.mode);
  field("seed", episode.seed);
}

struct StepRow {
  bool copied = false;
  std::optional<std::string> action_error;
  double q_change = 0;
  std::optional<codec::Packed> note;
  codec::Packed observation;
  codec::Packed next_observation;

  void Write(const store::Step& step, const TableExport& table, ExportLine& field) const {
    field("step", step.number);
    field("copied", copied);
    Action::Fields(step.action, field);
    field("action_index", IndexOfAction(step.action));
    field("action_error", action_error);
    const auto outcome = wire::StepOutcome::Of(step.reward, step.raw_reward, step.ending);
    wire::StepOutcome::Fields(outcome, field);
    field("quality_score", step.score.quality);
    field("q_change", q_change);
    Metrics::Fields(step.score.metrics, field);
    if (table.notes) field("note", note);
    if (!table.observations) return;
    field("observation", observation);
    field("next_observation", next_observation);
  }
};

struct EpisodeRow {
  wire::GradeReply grade;
  Ending ending = Ending::kNone;
  int invalid_actions = 0;
  double total_reward = 0;
  std::vector<std::optional<codec::Packed>> notes;
  std::vector<int> type_codes;
  std::vector<codec::Packed> observations;
  std::vector<std::optional<int>> actions;
  std::vector<double> rewards;

  void Write(const store::Episode& episode, const TableExport& table, ExportLine& field) const {
    wire::GradeReply::Fields(grade, field);
    field("terminated", ending == Ending::kTerminated);
    field("truncated", ending == Ending::kTruncated);
    field("total_reward", total_reward);
    field("invalid_actions", invalid_actions);
    field("fork_step", episode.parent ? std::optional(episode.fork_step) : std::nullopt);
    field("elements", episode.setup.start.elements.size());
    field("max_steps", episode.max_steps);
    field("noise", episode.noise.scale);
    field("noise_kind", episode.noise.kind);
    field("terminal_bonus", episode.rules.terminal_bonus);
    if (table.notes) field("notes", notes);
    if (!table.observations) return;
    field("type_codes", type_codes);
    field("observations", observations);
    field("actions", actions);
    field("rewards", rewards);
  }
};

Result<> WriteStepRows(const Recording& recording, const TableExport& table, ExportLine& line,
                       const LineSink& write) {
  WriteLabels(recording.episode, line);
  const std::size_t labels = line.size();
  Reobserver observer(recording);
  StepRow row;
  if (table.observations) row.next_observation = observer.Observe();
  double quality = recording.start.quality();
  for (const store::Step& step : recording.steps) {
    const Result<int> valid = ToFlat(step.action, recording.start.boxes().size());
    row.copied = step.number <= recording.episode.fork_step;
    row.action_error = valid ? std::nullopt : std::optional(valid.error().message);
    row.q_change = step.score.quality - std::exchange(quality, step.score.quality);
    if (table.observations) {
      observer.Take(step.action);
      row.observation = std::exchange(row.next_observation, observer.Observe());
    }
    if (!table.steps.Takes(row.copied, !valid)) continue;
    if (table.notes) row.note = LE_TRY(NoteOfStep(step));
    line.Rewind(labels);
    row.Write(step, table, line);
    LE_TRY(write(line.Finish()));
  }
  return {};
}

Result<EpisodeRow> RowOfEpisode(const Recording& recording, const TableExport& table) {
  EpisodeRow row{GradeOf(recording)};
  for (const store::Step& step : recording.steps) {
    row.ending = step.ending;
    row.total_reward += step.reward;
    row.invalid_actions += !ToFlat(step.action, recording.start.boxes().size());
    if (table.notes) row.notes.push_back(LE_TRY(NoteOfStep(step)));
  }
  if (!table.observations) return row;
  for (const Element& element : recording.episode.setup.start.elements) {
    row.type_codes.push_back(TypeCode(element));
  }
  Reobserver observer(recording);
  row.observations.push_back(observer.Observe());
  for (const store::Step& step : recording.steps) {
    observer.Take(step.action);
    row.observations.push_back(observer.Observe());
    row.actions.push_back(IndexOfAction(step.action));
    row.rewards.push_back(step.reward);
  }
  return row;
}

}  // namespace

Result<> TableExport::Begin(const LineSink& write) const {
  if (!csv) return {};
  ExportLine header(ExportLine::Syntax::kCsvHeader);
  if (rows == ExportRows::kSteps) {
    WriteLabels({}, header);
    StepRow().Write({}, *this, header);
  } else {
    EpisodeRow().Write({}, *this, header);
  }
  return write(header.Finish());
}

Result<> TableExport::Add(const Recording& recording, const LineSink& write) const {
  ExportLine line(csv ? ExportLine::Syntax::kCsv : ExportLine::Syntax::kJson);
  if (rows == ExportRows::kSteps) return WriteStepRows(recording, *this, line, write);
  LE_TRY(RowOfEpisode(recording, *this)).Write(recording.episode, *this, line);
  return write(line.Finish());
}

}  // namespace layoutenv::analysis
