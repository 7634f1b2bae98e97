#pragma once

#include <span>

#include "analysis/leaderboard.h"

namespace layoutenv::cli {

// One table for each set of conditions, then a legend.
void PrintStandings(std::span<const analysis::Standing> standings);

}  // namespace layoutenv::cli
