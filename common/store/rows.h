// Reads the columns that the SQLite and PostgreSQL stores have in common. A `row` is either store's
// Row. A `source` is where it came from, and its Damaged(what) gives an error that names the store.
#pragma once

#include <cstdlib>
#include <string>
#include <string_view>

#include "common/core/hash.h"
#include "common/store/episode.h"

namespace layoutenv::store {

static_assert(static_cast<int>(Ending::kTerminated) == 1 &&
                  static_cast<int>(Ending::kTruncated) == 2 && Names(Ending{}).size() == 3,
              "stores hold these numbers");
static_assert(kAllMetrics.size() == 6, "stores have a column for each");

Result<Ending> ReadEnding(auto& row, const auto& source) {
  std::uint8_t stored = 0;
  row.Read(stored);
  if (stored >= Names(Ending{}).size()) return source.Damaged("a bad value of ending");
  return static_cast<Ending>(stored);
}

// Reads the columns from id to setup, and then the ruleset's name, terminal_bonus and the weights.
Result<Episode> ReadEpisodeColumns(auto& row, const auto& source) {
  Episode e;
  std::int64_t checksum = 0;
  std::string_view setup;
  std::string ruleset;
  row.Read(e.id, e.created_at, e.run, e.agent, e.task, e.threshold, e.mode, e.dataset, e.split,
           e.seed, e.noise.scale, e.noise.kind, e.max_steps, e.parent, e.fork_step,
           e.initial_quality, e.request_hash, checksum, setup, ruleset, e.rules.terminal_bonus);
  for (double& weight : e.rules.weights.values) row.Read(weight);
  const Result<const Ruleset*> known = FindRuleset(ruleset);
  if (!known) {
    return Fail(ErrorCode::kInternal, "episode {} has the rules {}, which need a newer LayoutEnv",
                Quote(e.id), Quote(ruleset));
  }
  e.rules.ruleset = *known;
  Result<EpisodeSetup> unpacked = UnpackSetup(setup);
  if (Checksum(e, setup) != checksum || e.max_steps < 1) {
    return source.Damaged(fmt::format("episode {} does not match its checksum", Quote(e.id)));
  }
  if (!unpacked) {
    return Fail(ErrorCode::kInternal, "episode {} has a setup that needs a newer LayoutEnv",
                Quote(e.id));
  }
  e.setup = std::move(*unpacked);
  return e;
}

// Reads the columns step, the action as a flat index and as JSON (one of which is NULL), ending,
// reward, raw_reward, quality, the metrics and note.
Result<StepRecord> ReadStepColumns(auto& row, const auto& source) {
  StepRecord step;
  std::optional<std::int64_t> flat_index;
  std::optional<std::string> json;
  row.Read(step.number, flat_index, json);
  step.ending = LE_TRY(ReadEnding(row, source));
  row.Read(step.reward, step.raw_reward, step.score.quality);
  for (double& value : step.score.metrics.values) row.Read(value);
  row.Read(step.note);
  step.stored_action = flat_index ? StoredAction(*flat_index) : std::move(json).value_or("");
  return step;
}

// Reads the fields of a Summary in their order, except for the shard and the head.
Result<> ReadSummaryColumns(auto& row, const auto& source, Summary& s) {
  row.Read(s.episode_id, s.created_at, s.run, s.agent, s.task, s.rules, s.mode, s.dataset, s.split,
           s.seed, s.parent, s.threshold, s.initial_quality, s.final_quality, s.steps);
  s.ending = LE_TRY(ReadEnding(row, source));
  s.done = s.ending != Ending::kNone;
  // An episode whose rules this release lacks is still listed.
  s.SetGrade(*FindRuleset(s.rules).value_or(&StandardRuleset()), s.threshold);
  return {};
}

Result<std::string> CheckMedia(const MediaHash& hash, std::optional<std::string> bytes,
                               const auto& source) {
  if (bytes && ContentHash(*bytes) == hash) return std::move(*bytes);
  return source.Damaged(fmt::format("media {} is {}", Hex(hash), bytes ? "altered" : "missing"));
}

// `surplus` is the number of stored steps less those that the episodes have taken.
Result<> CheckSurplus(std::int64_t surplus, const auto& source) {
  if (surplus == 0) return {};
  return source.Damaged(fmt::format("it holds {} steps {} than its episodes have taken",
                                    std::abs(surplus), surplus > 0 ? "more" : "fewer"));
}

}  // namespace layoutenv::store
