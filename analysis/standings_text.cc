#include "analysis/standings_text.h"

#include <algorithm>

#include "common/core/table.h"

namespace layoutenv::analysis {
namespace {

std::string BeforeAndAfter(std::optional<double> before, std::optional<double> after,
                           int decimals) {
  return before && after ? fmt::format("{0:.{2}f} → {1:.{2}f}", *before, *after, decimals) : "-";
}

std::string MeanCell(std::optional<double> mean, int decimals) {
  return mean ? fmt::format("{:.{}f}", *mean, decimals) : "-";
}

std::vector<std::string> CellsOf(const Standing& s, bool by_agent) {
  std::vector<std::string> cells = {s.task};
  if (by_agent) cells.push_back(s.agent.value_or("-") + (s.uses_simulator == true ? "*" : ""));
  for (const auto& value : s.others) cells.push_back(value.value_or("-"));
  const std::string others = s.OpenAndRepeated();
  cells.push_back(fmt::format("{}{}", s.episodes, others.empty() ? "" : " (" + others + ")"));
  const auto if_played = [&](const std::string& figure) { return s.problems > 0 ? figure : "-"; };
  cells.insert(
      cells.end(),
      {if_played(fmt::format("{:.0f}% ({:.0f}-{:.0f})", 100 * s.success_rate.mean,
                             100 * s.success_rate.low, 100 * s.success_rate.high)),
       if_played(WithMargin(s.q_delta, s.finished)), if_played(WithMargin(s.score, s.finished)),
       s.gain_recovered ? fmt::format("{:.0f}%", 100 * *s.gain_recovered) : "-",
       BeforeAndAfter(s.initial_distance, s.final_distance, 3),
       BeforeAndAfter(s.initial_iou, s.final_iou, 2),
       s.finished > 0 ? fmt::format("{:.1f}", s.steps) : "-"});
  return cells;
}

}  // namespace

std::string ConditionsOf(const StandingKey& key) {
  const char* apart = key.fork ? "Forks" : "Custom episodes";
  return fmt::format("{}{}, {}{} mode, {}{}",
                     key.is_apart() ? fmt::format("{}, apart from the benchmark: ", apart) : "",
                     key.rules, key.track ? fmt::format("{} track, ", Name(*key.track)) : "",
                     Name(key.mode), Printable(key.DatasetName()),
                     key.split ? fmt::format(", {} split", Name(*key.split)) : "");
}

std::string WithMargin(const Estimate& estimate, std::size_t count) {
  if (count < 2) return fmt::format("{:.3f}", estimate.mean);
  return fmt::format("{:.3f} ±{:.3f}", estimate.mean, estimate.high - estimate.mean);
}

std::string StandingsText(std::span<const Standing> standings, const Grouping& others,
                          bool by_agent) {
  std::vector<std::string> header = {"task"};
  if (by_agent) header.emplace_back("agent");
  for (const Facet facet : others) header.emplace_back(Name(facet));
  const std::size_t text_columns = header.size();
  header.insert(header.end(),
                {"episodes", "success", "q_delta", "score", "gain", "distance", "IoU", "steps"});
  std::string text;
  for (auto next = standings.begin(); next != standings.end();) {
    const std::string conditions = ConditionsOf(*next);
    const auto end = std::find_if(next, standings.end(),
                                  [&](const Standing& s) { return ConditionsOf(s) != conditions; });
    const bool has_defects =
        std::any_of(next, end, [](const Standing& s) { return s.defects.has_value(); });
    const bool has_tokens = std::any_of(
        next, end, [](const Standing& s) { return s.prompt_tokens || s.completion_tokens; });
    std::vector<std::string> columns = header;
    if (has_defects) columns.emplace_back("defects");
    if (has_tokens) columns.insert(columns.end(), {"tokens in", "tokens out"});
    Table table(columns, text_columns);
    for (; next != end; ++next) {
      std::vector<std::string> cells = CellsOf(*next, by_agent);
      if (has_defects) cells.push_back(MeanCell(next->defects, 1));
      if (has_tokens)
        cells.insert(cells.end(),
                     {MeanCell(next->prompt_tokens, 0), MeanCell(next->completion_tokens, 0)});
      table.AddRow(std::move(cells));
    }
    text += fmt::format("{}\n\n{}\n", conditions, table.Text());
  }
  text +=
      "Intervals are 95%. Gain is the share of the design's gain in Q that was recovered.\n"
      "Distance and IoU are to the design, before and after.\n";
  if (std::ranges::any_of(standings, [](const Standing& s) { return s.finished < s.episodes; })) {
    text.append(kAttemptsNote).append("\n");
  }
  if (std::ranges::count(standings, true, &Standing::uses_simulator) > 0) {
    text += "* Uses the simulator to score actions before taking them.\n";
  }
  return text;
}

}  // namespace layoutenv::analysis
