#include "analysis/report_figures.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace layoutenv::analysis::html {
namespace {

// A range that begins and ends on round numbers, with a few more between them.
struct Axis {
  double low = 0;
  double high = 1;
  double pitch = 1;

  static Axis Over(double least, double most, double least_pitch) {
    const double rough = std::max((most - least) / 5, least_pitch);
    const double unit = std::pow(10.0, std::floor(std::log10(rough)));
    double gap = 10 * unit;
    for (const double multiple : {5, 2, 1}) {
      if (multiple * unit >= rough) gap = multiple * unit;
    }
    const double first = std::floor(least / gap) * gap;
    return {first, std::max(std::ceil(most / gap) * gap, first + gap), gap};
  }

  double Percent(double value) const { return 100 * (value - low) / (high - low); }
  int decimals() const {
    return std::max(0, static_cast<int>(std::ceil(-std::log10(pitch) - 1e-9)));
  }
  std::vector<double> Ticks() const {
    std::vector<double> ticks(std::lround((high - low) / pitch) + 1);
    for (std::size_t i = 0; i < ticks.size(); ++i) ticks[i] = low + pitch * static_cast<double>(i);
    return ticks;
  }
};

std::string Swatch(int colour) { return fmt::format(R"(<i class="swatch s{}"></i>)", colour); }

std::string AgentHeading(const Entry& entry) {
  return fmt::format(R"(<th scope="row" class="agent">{}{}</th>)", Swatch(entry.colour),
                     AgentName(entry.standing->agent));
}

std::string Scrolling(std::string_view kind, std::string_view head, std::string_view body) {
  return fmt::format(R"(<div class="scroll" tabindex="0"><table class="{}"><thead><tr>)"
                     "<th>Agent</th>{}</tr></thead><tbody>\n{}</tbody></table></div>\n",
                     kind, head, body);
}

std::string NumberCell(std::string_view value, std::string_view below = {},
                       std::string_view classes = {}) {
  return fmt::format(R"(<td class="number {}">{}<small>{}</small></td>)", classes, value, below);
}

std::string Margin(const Estimate& estimate, std::size_t finished) {
  return finished < 2 ? "" : fmt::format("±{:.3f}", estimate.high - estimate.mean);
}

// A bar that runs off the axis fades out.
std::string IntervalCell(const Estimate& estimate, const Axis& axis, int colour) {
  const auto place = [&](double value) { return std::max(0.0, axis.Percent(value)); };
  const double zero = place(0);
  const double mean = place(estimate.mean);
  return fmt::format(
      R"(<td class="interval"><div class="s{}{}"><i class="bar" style="left:{:.2f}%;width:{:.2f}%">)"
      R"(</i><i class="zero" style="left:{:.2f}%"></i>)"
      R"(<i class="whisker" style="left:{:.2f}%;right:{:.2f}%"></i></div></td>)",
      colour, estimate.low < axis.low ? " cut" : "", std::min(zero, mean), std::abs(mean - zero),
      zero, place(estimate.low), 100 - place(estimate.high));
}

std::string FigureCells(const Entry& entry, const Axis& axis) {
  const Standing& s = *entry.standing;
  const Estimate& success = s.success_rate;
  return NumberCell(Signed(s.q_delta.mean), Margin(s.q_delta, s.finished), "lead") +
         IntervalCell(s.q_delta, axis, entry.colour) +
         NumberCell(fmt::format("{:.0f}%", 100 * success.mean),
                    fmt::format("{:.0f}–{:.0f}", 100 * success.low, 100 * success.high)) +
         NumberCell(fmt::format("{:.3f}", s.score.mean), Margin(s.score, s.finished)) +
         NumberCell(s.gain_recovered ? Signed(100 * *s.gain_recovered, 0) + "%" : "–") +
         NumberCell(s.finished > 0 ? fmt::format("{:.1f}", s.steps) : "–");
}

std::string MeanCell(std::optional<double> mean) {
  return NumberCell(mean ? fmt::format("{:.1f}", *mean) : "–");
}

std::string TokensCell(const Standing& s) {
  const auto tokens = [](std::optional<double> mean) {
    return Count(std::llround(mean.value_or(0)));
  };
  if (!s.prompt_tokens && !s.completion_tokens) return NumberCell("–");
  return NumberCell(tokens(s.prompt_tokens) + " in", tokens(s.completion_tokens) + " out");
}

// In a box of 100 by 100.
std::string CurvePaths(const std::vector<PlayStatistics::Point>& curve, const Axis& x,
                       const Axis& y, int colour) {
  const auto point = [&](std::size_t step, double errors) {
    return fmt::format("{:.2f},{:.2f} ", x.Percent(static_cast<double>(step)),
                       100 - y.Percent(curve[step].mean + errors * curve[step].standard_error));
  };
  std::string line;
  std::string band;
  for (std::size_t step = 0; step < curve.size(); ++step) {
    line += point(step, 0);
    band += point(step, 1);
  }
  for (std::size_t step = curve.size(); step-- > 0;) band += point(step, -1);
  return fmt::format(R"(<g class="s{}"><polygon points="{}"/><polyline points="{}"/></g>)", colour,
                     band, line);
}

std::string Plot(std::span<const Entry> entries) {
  std::vector<std::pair<int, std::vector<PlayStatistics::Point>>> curves;
  std::string legend;
  std::size_t points = 2;
  double least = 0;
  double most = 0;
  for (const Entry& entry : entries) {
    legend += fmt::format("<li>{}{}</li>", Swatch(entry.colour), AgentName(entry.standing->agent));
    const auto& curve = curves.emplace_back(entry.colour, entry.play->Curve()).second;
    points = std::max(points, curve.size());
    for (const auto [mean, error] : curve) {
      least = std::min(least, mean - error);
      most = std::max(most, mean + error);
    }
  }
  const Axis x = Axis::Over(0, static_cast<double>(points - 1), 1);
  const Axis y = Axis::Over(least, most, 1e-3);

  std::string chart = R"(<div class="plot">)";
  for (const double tick : y.Ticks()) {
    chart += fmt::format(R"(<div class="rule{}" style="bottom:{:.2f}%"><span>{}</span></div>)",
                         std::abs(tick) < y.pitch / 2 ? " base" : "", y.Percent(tick),
                         Signed(tick, y.decimals()));
  }
  for (const double tick : x.Ticks()) {
    chart += fmt::format(R"(<span class="tick" style="left:{:.2f}%">{:.0f}</span>)",
                         x.Percent(tick), tick);
  }
  chart += R"(<svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" )"
           R"(aria-label="Each agent's mean gain in Q by step">)";
  for (auto& [colour, curve] : curves) {
    curve.resize(points, curve.back());
    chart += CurvePaths(curve, x, y, colour);
  }
  return fmt::format(R"(<div>{}</svg></div><ul class="legend">{}</ul></div>)", chart, legend);
}

}  // namespace

std::string Escaped(std::string_view text, std::size_t limit) {
  std::string escaped;
  for (const char c : Printable(text, limit)) {
    if (std::string_view("&<>\"'").find(c) == std::string_view::npos) {
      escaped += c;
    } else {
      escaped += fmt::format("&#{};", static_cast<int>(c));
    }
  }
  return escaped;
}

std::string Count(std::int64_t count) {
  if (count < 1000) return std::to_string(count);
  return fmt::format("{},{:03}", Count(count / 1000), count % 1000);
}

std::string Signed(double value, int decimals) {
  std::string digits = fmt::format("{:.{}f}", std::abs(value), decimals);
  if (digits.find_first_not_of("0.") == std::string::npos) return digits;
  return (value < 0 ? "−" : "+") + digits;
}

std::string AgentName(const std::optional<std::string>& agent) {
  return agent ? fmt::format("<bdi>{}</bdi>", Escaped(*agent)) : "<em>unnamed</em>";
}

std::string StandingsTable(std::span<const Entry> entries) {
  Axis axis{0, 1e-3};
  for (const Entry& entry : entries) {
    axis.low = std::min(axis.low, entry.standing->q_delta.low);
    axis.high = std::max(axis.high, entry.standing->q_delta.high);
  }
  // Most of the room goes to the agents that gain.
  if (entries.front().standing->q_delta.mean > 0) axis.low = std::max(axis.low, -axis.high / 2);
  const bool has_defects =
      std::ranges::any_of(entries, [](const Entry& e) { return e.standing->defects.has_value(); });
  const bool has_tokens = std::ranges::any_of(entries, [](const Entry& e) {
    return e.standing->prompt_tokens || e.standing->completion_tokens;
  });
  std::string body;
  for (const Entry& entry : entries) {
    const Standing& s = *entry.standing;
    body += "<tr>" + AgentHeading(entry);
    body += s.problems > 0 ? FigureCells(entry, axis)
                           : R"(<td class="muted" colspan="6">No step was taken</td>)";
    if (has_defects) body += MeanCell(s.defects);
    if (has_tokens) body += TokensCell(s);
    body += NumberCell(Count(static_cast<std::int64_t>(s.episodes)), s.OpenAndRepeated());
    body += "</tr>\n";
  }
  std::string head = R"(<th class="number">Gain in Q</th><td></td><th class="number">Success</th>)"
                     R"(<th class="number">Score</th><th class="number">Recovered</th>)"
                     R"(<th class="number">Steps</th>)";
  if (has_defects) head += R"(<th class="number">Defects</th>)";
  if (has_tokens) head += R"(<th class="number">Tokens</th>)";
  return Scrolling("standings", head + R"(<th class="number">Episodes</th>)", body);
}

std::string CurveChart(std::span<const Entry> entries) {
  std::vector<Entry> charted;
  std::ranges::copy_if(entries, std::back_inserter(charted), [](const Entry& entry) {
    return entry.colour != 0 && entry.standing->finished > 0;
  });
  if (charted.empty()) return R"(<p class="muted">No first attempt has ended.</p>)";
  const auto gain = [](const Entry& entry) { return entry.standing->q_delta.mean; };
  // On one scale, a random agent's loss would flatten the curves of those that gain.
  const double leading = gain(charted.front());
  const auto far_behind =
      std::ranges::find_if(charted, [&](const Entry& entry) { return gain(entry) < -leading; });
  const bool splits = leading > 0 && far_behind != charted.end();
  return fmt::format("<div class=\"plots\">{}</div>\n",
                     splits
                         ? Plot({charted.begin(), far_behind}) + Plot({far_behind, charted.end()})
                         : Plot(charted));
}

std::string MetricsTable(std::span<const Entry> entries) {
  std::string head;
  for (const Metric metric : kAllMetrics) {
    head += fmt::format(R"(<th class="number">{}</th>)", Name(metric));
  }
  std::string body;
  for (const Entry& entry : entries) {
    const Metrics gains = entry.play->Gains();
    double moved = 0;
    for (const double gain : gains.values) moved += std::abs(gain);
    body += "<tr>" + AgentHeading(entry);
    for (const double gain : gains.values) {
      body += gain == 0 ? NumberCell("–", "", "muted")
                        : fmt::format(R"(<td class="number heat {}" style="--heat:{:.0f}%">{}%)"
                                      "<small>{}</small></td>",
                                      gain > 0 ? "up" : "down", 40 * std::abs(gain) / moved,
                                      Signed(100 * gain / moved, 0), Signed(gain));
    }
    body += "</tr>\n";
  }
  return Scrolling("metrics", head, body);
}

std::string DefectsTable(std::span<const Entry> entries) {
  std::map<RuleKind, std::int64_t> totals;
  for (const Entry& entry : entries) {
    for (const auto& [kind, count] : entry.play->defects()) totals[kind] += count;
  }
  if (totals.empty()) return R"(<p class="muted">No finished first attempt has a defect.</p>)";
  std::vector<std::pair<std::int64_t, RuleKind>> columns;
  columns.reserve(totals.size());
  for (const auto& [kind, total] : totals) columns.emplace_back(-total, kind);
  std::ranges::sort(columns);

  std::string head;
  for (const auto& column : columns) {
    head += fmt::format(R"(<th class="number">{}</th>)", Name(column.second));
  }
  std::string body;
  for (const Entry& entry : entries) {
    body += "<tr>" + AgentHeading(entry);
    for (const auto& column : columns) {
      const auto found = entry.play->defects().find(column.second);
      if (found == entry.play->defects().end()) {
        body += NumberCell("–", "", "muted");
        continue;
      }
      const double share =
          static_cast<double>(found->second) / static_cast<double>(entry.standing->finished);
      body += fmt::format(R"(<td class="number heat down" style="--heat:{:.0f}%">{:.0f}%)"
                          "<small>{}</small></td>",
                          40 * share, 100 * share, Count(found->second));
    }
    body += "</tr>\n";
  }
  return Scrolling("defects", head, body);
}

std::string ActionsTable(std::span<const Entry> entries) {
  std::string head;
  for (const std::string_view group : AllActionNames()) {
    head += fmt::format(R"(<th class="number">{}</th>)", group);
  }
  head += R"(<th class="number">invalid</th>)";
  std::string body;
  for (const Entry& entry : entries) {
    const auto& counts = entry.play->actions();
    const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
    body += "<tr>" + AgentHeading(entry);
    for (const std::int64_t& count : counts) {
      const double share = static_cast<double>(count) / std::max(total, 1.0);
      body += count == 0 ? NumberCell("0", "", "muted")
                         : fmt::format(R"(<td class="number heat {}" style="--heat:{:.0f}%">{})"
                                       "<small>{:.1f}%</small></td>",
                                       &count == &counts.back() ? "down bad" : "", 40 * share,
                                       Count(count), 100 * share);
    }
    body += "</tr>\n";
  }
  return Scrolling("actions", head, body);
}

}  // namespace layoutenv::analysis::html
