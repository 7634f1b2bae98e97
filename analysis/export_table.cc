#include "analysis/export.h"
#include "analysis/export_line.h"
#include "common/wire/requests.h"
#include "engine/arrays.h"

namespace layoutenv::analysis {
namespace {

// A store's owner sees what an episode hides from its agent.
EpisodeState RevealedStart(const Recording& recording) {
  EpisodeState state{recording.start};
  state.simulation.Reveal();
  return state;
}

Observation ObservationOf(const EpisodeState& state, const Recording& recording) {
  Observation observation;
  Observe(state, Presentation::Of(recording.episode.setup), observation);
  return observation;
}

// The brief never changes, so only one observation of an episode need have it.
codec::Packed Observed(const EpisodeState& state, const Recording& recording,
                       bool with_brief = false) {
  Observation observation = ObservationOf(state, recording);
  if (!with_brief) observation.brief.reset();
  return {codec::Pack(observation)};
}

// Returns the numbers of all elements' DefectRows, without the digits that a float does not hold.
std::vector<double> DefectNumbers(const Simulation& simulation) {
  std::vector<double> numbers;
  for (const DefectRow& row : DefectRowsOf(simulation)) {
    for (const auto& four : row) {
      for (const float number : four) numbers.push_back(Round<6>(double{number}));
    }
  }
  return numbers;
}

// Writes an action's fields. Each field that any ruleset adds gets a column of its own.
struct ActionColumns {
  void operator()(std::string_view name, const auto& value) const { line(name, value); }
  void Others(const codec::OtherFields& others) const {
    for (const std::string_view name : AllOwnActionFields()) {
      const auto found = others.find(name);
      const codec::Packed value = found == others.end() ? codec::Packed() : found->second;
      if (name == "cx" || name == "cy" || name == "w" || name == "h") {
        // An invalid action may hold anything, but a column has one type.
        line(name, codec::Unpack<std::optional<double>>(value.data).value_or(std::nullopt));
      } else {
        line(name, value == codec::Packed() ? std::nullopt : std::optional(value));
      }
    }
  }
  ExportLine& line;
};

void WriteLabels(const Episode& episode, ExportLine& field) {
  field("episode_id", episode.id);
  field("run", episode.run);
  field("agent", episode.agent);
  field("task", episode.task);
  field("rules", episode.rules.ruleset->name);
  field("track", episode.setup.track);
  field("mode", episode.mode);
  field("seed", episode.seed);
}

struct StepRow {
  bool copied = false;
  std::optional<int> action_index;
  double q_change = 0;
  std::optional<codec::Packed> note;
  codec::Packed observation;
  codec::Packed next_observation;

  void Write(const Recording::Step& step, const TableExport& table, ExportLine& field) const {
    field("step", step.number);
    field("copied", copied);
    const ActionColumns columns{field};
    Action::Fields(step.action, columns);
    field("action_index", action_index);
    field("action_error", step.action_error);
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
  std::optional<Brief> brief;
  std::optional<std::vector<Defect>> defects_left;
  std::vector<std::optional<codec::Packed>> notes;
  // An episode of T steps has T actions and rewards, and T + 1 observations and defect rows.
  std::vector<int> type_codes;              // Gymnasium's `types`.
  std::vector<codec::Packed> observations;  // Without the brief and without pictures.
  std::vector<std::optional<int>> actions;  // Flat indices, where the actions have them.
  std::vector<Action> named_actions;
  std::vector<double> rewards;
  // Gymnasium's `defects` arrays, each as a flat list.
  std::optional<std::vector<std::vector<double>>> defect_rows;

  void Write(const Episode& episode, const TableExport& table, ExportLine& field) const {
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
    field("show", episode.setup.shown);
    field("brief", brief);
    field("defects_left", defects_left);
    if (table.notes) field("notes", notes);
    if (!table.observations) return;
    field("type_codes", type_codes);
    field("observations", observations);
    field("actions", actions);
    field("named_actions", named_actions);
    field("rewards", rewards);
    field("defect_rows", defect_rows);
  }
};

Result<> WriteStepRows(const Recording& recording, const TableExport& table, ExportLine& line,
                       const LineSink& write) {
  WriteLabels(recording.episode, line);
  const std::size_t labels = line.size();
  EpisodeState state = RevealedStart(recording);
  StepRow row;
  if (table.observations) row.next_observation = Observed(state, recording, true);
  double quality = recording.start.quality();
  for (const Recording::Step& step : recording.steps) {
    row.copied = step.number <= recording.episode.fork_step;
    row.action_index = recording.start.actions().FlatIndexOf(step.action);
    row.q_change = step.score.quality - std::exchange(quality, step.score.quality);
    if (table.observations) {
      state.Take(step.action);
      row.observation = std::exchange(row.next_observation, Observed(state, recording));
    }
    if (!table.steps.Takes(row.copied, step.action_error.has_value())) continue;
    if (table.notes) row.note = LE_TRY(wire::NoteOfStep(step));
    line.Rewind(labels);
    row.Write(step, table, line);
    LE_TRY(write(line.Finish()));
  }
  return {};
}

Result<EpisodeRow> RowOfEpisode(const Recording& recording, const TableExport& table) {
  EpisodeRow row{GradeOf(recording)};
  for (const Recording::Step& step : recording.steps) {
    row.ending = step.ending;
    row.total_reward += step.reward;
    row.invalid_actions += step.action_error.has_value();
    if (table.notes) row.notes.push_back(LE_TRY(wire::NoteOfStep(step)));
  }
  const bool has_brief = recording.episode.rules.ruleset->has_brief();
  if (has_brief) {
    EpisodeState end = recording.End();
    end.simulation.Reveal();
    Observation observation = ObservationOf(end, recording);
    row.brief = std::move(observation.brief);
    row.defects_left = std::move(observation.defects);
  }
  if (!table.observations) return row;
  for (const Element& element : recording.episode.setup.start.elements) {
    row.type_codes.push_back(TypeCode(element));
  }
  EpisodeState state = RevealedStart(recording);
  if (has_brief) row.defect_rows.emplace();
  const auto observe = [&] {
    row.observations.push_back(Observed(state, recording));
    if (row.defect_rows) row.defect_rows->push_back(DefectNumbers(state.simulation));
  };
  observe();
  for (const Recording::Step& step : recording.steps) {
    state.Take(step.action);
    observe();
    row.actions.push_back(recording.start.actions().FlatIndexOf(step.action));
    row.named_actions.push_back(step.action);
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
