// Writes the report's tables and charts as HTML. Charts stretch to any width without stretching
// their text.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "analysis/report.h"

namespace layoutenv::analysis::html {

// Escapes text for use as an element's content or an attribute's value.
std::string Escaped(std::string_view text, std::size_t limit = 200);
// Such as "12,345".
std::string Count(std::int64_t count);
// Such as "+0.125" or "−0.125".
std::string Signed(double value, int decimals = 3);
std::string AgentName(const std::optional<std::string>& agent);

inline constexpr int kColours = 6;

// One agent's results on one task.
struct Entry {
  const Standing* standing = nullptr;
  const PlayStatistics* play = nullptr;
  int colour = 0;  // From 1 to kColours, or 0 for one that the chart leaves out.
};

// Each needs an entry, and the entries by falling gain in Q.
std::string StandingsTable(std::span<const Entry> entries);
std::string CurveChart(std::span<const Entry> entries);
std::string MetricsTable(std::span<const Entry> entries);
std::string DefectsTable(std::span<const Entry> entries);
std::string ActionsTable(std::span<const Entry> entries);

}  // namespace layoutenv::analysis::html
