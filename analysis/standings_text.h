// Writes standings as the tables that people read. These functions keep no state.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "analysis/leaderboard.h"

namespace layoutenv::analysis {

// For the legend of a table with open or repeated episodes.
inline constexpr std::string_view kAttemptsNote =
    "A problem counts once, by its first episode with a step, and as a failure until that ends.";

// Such as "standard-v2, language track, llm mode, builtin-v2, test split". Safe to print.
std::string ConditionsOf(const StandingKey& key);

// Such as "0.412 ±0.031". One value has no margin.
std::string WithMargin(const Estimate& estimate, std::size_t count);

// Returns one table for each set of conditions, then a legend. `others` names StandingKey::others.
std::string StandingsText(std::span<const Standing> standings, const Grouping& others = {},
                          bool by_agent = true);

}  // namespace layoutenv::analysis
