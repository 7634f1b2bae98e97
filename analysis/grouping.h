// Defines the facets by which episodes can be grouped into rows, such as run, task or day.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/wire/replies.h"

namespace layoutenv::analysis {

// Times are those at which episodes began, in UTC. A week goes by the date of its Monday.
enum class Facet : std::uint8_t {
  kRun,
  kAgent,
  kTask,
  kRules,
  kOutcome,
  kHour,
  kDay,
  kWeek,
  kMonth
};
constexpr auto Names(Facet) {
  return std::to_array<std::string_view>(
      {"run", "agent", "task", "rules", "outcome", "hour", "day", "week", "month"});
}

using Grouping = std::vector<Facet>;
// A value for each facet of a grouping. A label may be absent.
using GroupKey = std::vector<std::optional<std::string>>;

// Reads names with commas between them, such as "run,task".
Result<Grouping> ParseGrouping(std::string_view names);

GroupKey KeyOf(const EpisodeSummary& episode, const Grouping& grouping);

// "playing", "success" or "failure".
std::string_view OutcomeOf(const EpisodeSummary& episode);

// Sorts tasks from easy to custom.
int DifficultyOf(std::string_view task);

}  // namespace layoutenv::analysis
