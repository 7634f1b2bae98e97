#include "analysis/grouping.h"

#include <algorithm>

#include "analysis/times.h"

namespace layoutenv::analysis {
namespace {

std::optional<std::string> ValueOf(const EpisodeSummary& episode, Facet facet) {
  constexpr std::int64_t kDayLength = 86'400'000;
  switch (facet) {
    case Facet::kRun:
      return episode.run;
    case Facet::kAgent:
      return episode.agent;
    case Facet::kTask:
      return episode.task;
    case Facet::kRules:
      return episode.rules;
    case Facet::kOutcome:
      return std::string(OutcomeOf(episode));
    case Facet::kHour:
      return ToUtc(episode.created_at).substr(0, 13) + ":00";
    case Facet::kDay:
      return ToUtc(episode.created_at).substr(0, 10);
    case Facet::kWeek: {
      const std::int64_t weekday = (episode.created_at / kDayLength + 3) % 7;  // 1970: a Thursday.
      return ToUtc(episode.created_at - weekday * kDayLength).substr(0, 10);
    }
    case Facet::kMonth:
      return ToUtc(episode.created_at).substr(0, 7);
  }
  return std::nullopt;
}

}  // namespace

Result<Grouping> ParseGrouping(std::string_view names) {
  Grouping grouping;
  for (std::size_t start = 0; start <= names.size();) {
    const std::size_t end = std::min(names.find(',', start), names.size());
    const Facet facet = LE_TRY(ParseName<Facet>(names.substr(start, end - start)));
    if (std::ranges::find(grouping, facet) == grouping.end()) grouping.push_back(facet);
    start = end + 1;
  }
  return grouping;
}

GroupKey KeyOf(const EpisodeSummary& episode, const Grouping& grouping) {
  GroupKey key;
  key.reserve(grouping.size());
  for (const Facet facet : grouping) key.push_back(ValueOf(episode, facet));
  return key;
}

std::string_view OutcomeOf(const EpisodeSummary& episode) {
  if (!episode.done) return "playing";
  return episode.success ? "success" : "failure";
}

int DifficultyOf(std::string_view task) {
  return static_cast<int>(std::ranges::find(kTasks, task, &Task::name) - kTasks.begin());
}

}  // namespace layoutenv::analysis
