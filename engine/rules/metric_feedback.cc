#include "engine/rules/metric_feedback.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "common/core/text.h"

namespace layoutenv {
namespace {

constexpr std::size_t kUsualLength = 256;
constexpr std::size_t kMostBlamed = 3;
constexpr double kNegligibleCost = 0.0005;

constexpr auto kAdvice = std::to_array<std::string_view>({
    "move overlapping elements apart",
    "bring elements back inside the canvas",
    "move elements off the background's subject",
    "line up edges or centres",
    "even out the gaps",
    "keep elements near a fitting place and size",
});

// Names the elements with at least half of the greatest blame, worst first.
void AppendBlamed(std::string& text, const Simulation& simulation, Metric metric) {
  const Layout& layout = simulation.scene().start;
  std::array<double, kMaxElements> room;
  const auto blame = std::span(room).first(layout.elements.size());
  simulation.Blame(metric, blame);
  const double least = *std::ranges::max_element(blame) / 2;
  for (std::size_t named = 0; named < kMostBlamed; ++named) {
    const auto worst = std::ranges::max_element(blame);
    if (*worst <= 0 || *worst < least) break;
    const auto id = worst - blame.begin();
    text.append(named == 0 ? " Look at element " : ", then ").append(fmt::format_int(id).c_str());
    text.append(" (").append(Printable(layout.elements[id].type, 40)).append(")");
    *worst = 0;
  }
  if (least > 0) text += '.';
}

void AppendAdvice(std::string& text, const Simulation& simulation, const Metrics& attainable) {
  const Metrics& metrics = simulation.score().metrics;
  const auto cost = [&](Metric metric) {
    const double excess = metrics[metric] - attainable[metric];
    return simulation.rules().weights[metric] * (IsPenalty(metric) ? excess : -excess);
  };
  const Metric worst = std::ranges::max(kAllMetrics, {}, cost);
  if (cost(worst) < kNegligibleCost) {
    text += " No metric falls short.";
    return;
  }

  text.append(" The worst metric is ").append(Name(worst)).append(" at ");
  AppendThreeDecimals(text, metrics[worst]);
  text.append(": ").append(kAdvice[static_cast<std::size_t>(worst)]).append(".");
  AppendBlamed(text, simulation, worst);
}

}  // namespace

void AppendOutcome(std::string& text, const Simulation& simulation, const LastStep* last) {
  if (last == nullptr) {
    text += "Quality starts at ";
  } else if (!last->action_error.empty()) {
    text.append("The action was invalid: ")
        .append(last->action_error)
        .append(". Quality stays at ");
  } else if (const double change = simulation.quality() - last->quality_before;
             std::abs(change) < kNegligibleCost) {
    simulation.actions().AppendText(text, last->action);
    text += " left quality at ";
  } else {
    simulation.actions().AppendText(text, last->action);
    text += change > 0 ? " raised quality by " : " lowered quality by ";
    AppendThreeDecimals(text, std::abs(change));
    text += " to ";
  }
  AppendThreeDecimals(text, simulation.quality());
  text += '.';
}

void AppendMetricFeedback(std::string& text, const Simulation& simulation, const LastStep* last,
                          const Metrics& attainable) {
  text.reserve(kUsualLength);
  AppendOutcome(text, simulation, last);
  if (simulation.done()) {
    text += " The episode is over.";
  } else {
    AppendAdvice(text, simulation, attainable);
  }
}

}  // namespace layoutenv
