#include "analysis/export_prompts.h"

#include <algorithm>

#include "analysis/export_line.h"

namespace layoutenv::analysis {
namespace {

constexpr std::size_t kRecalledSteps = 8;

std::string AsJsonText(std::string_view text) {
  std::string json;
  AppendJsonText(json, text);
  return json;
}

std::string InWords(const Action& action) {
  if (action == Action() || action == Action{.action = "UNREADABLE"}) return action.action;
  const bool has_magnitude = action.action == "MOVE" || action.action == "RESIZE";
  return fmt::format("{} {} {}{}", action.action, action.element_id, action.param,
                     has_magnitude ? " " + action.magnitude : "");
}

std::string ElementLine(const wire::ElementView& e) {
  std::string line = fmt::format("Element {} {}: cx {:g}, cy {:g}, w {:g}, h {:g}", e.id,
                                 AsJsonText(e.type), e.cx + 0.0, e.cy + 0.0, e.w, e.h);
  if (e.start && *e.start != Box{e.cx, e.cy, e.w, e.h}) {
    line += fmt::format(" (at the start {:g}, {:g}, {:g}, {:g})", e.start->cx + 0.0,
                        e.start->cy + 0.0, e.start->w, e.start->h);
  }
  return line;
}

}  // namespace

std::string_view SystemPrompt() {
  return "You tidy a layout whose elements were knocked out of place. Raise its quality by one "
         "edit a turn.\n"
         "Coordinates are fractions of the canvas: cx, cy is a box's centre, and y grows "
         "downward.\n\n"
         "action: param\n"
         "MOVE: UP, DOWN, LEFT or RIGHT\n"
         "RESIZE: WIDER, NARROWER, TALLER or SHORTER\n"
         "ALIGN: LEFT, CENTER_X, RIGHT, TOP, CENTER_Y or BOTTOM. Puts that line of the box on the "
         "same line of the nearest element within 0.15, or else of the canvas\n"
         "SNAP: GRID. Rounds the centre to 0.05\n"
         "NO_OP: NONE. Ends the episode; use it when no edit would help\n"
         "The magnitude of a MOVE or RESIZE is SMALL (0.01), MEDIUM (0.05) or LARGE (0.1).\n\n"
         "Overlap, boundary (leaving the canvas) and occlusion (covering the picture's subject) "
         "lower the quality. Alignment, spacing (even gaps) and plausibility (a fitting place and "
         "size) raise it. Only the final quality counts, so undo an edit that lowered it.\n\n"
         "Answer with one JSON object, such as:\n"
         R"({"element_id": 1, "action": "ALIGN", "param": "LEFT", "magnitude": "MEDIUM"})";
}

std::string RecalledStep(int number, const Action& action, double q_change,
                         std::string_view error) {
  std::string outcome =
      error.empty() ? fmt::format("quality {:+.3f}", q_change) : fmt::format("invalid, {}", error);
  if (outcome == "quality -0.000") outcome = "quality +0.000";
  return fmt::format("{}. {}: {}", number, InWords(action), outcome);
}

std::string UserPrompt(const wire::Observation& observation, const Metrics& weights,
                       bool has_picture, std::span<const std::string> recalled) {
  std::vector<std::string> metrics;
  metrics.reserve(kAllMetrics.size());
  for (const Metric metric : kAllMetrics) {
    metrics.push_back(fmt::format("{} {:.3f} (weight {:g})", Name(metric),
                                  observation.metrics[metric] + 0.0, weights[metric] + 0.0));
  }
  std::vector<std::string> lines = {
      fmt::format("Step {} of {}. Quality is {:.3f}, and was {:.3f} at the start.",
                  observation.step + 1, observation.max_steps, observation.quality_score + 0.0,
                  observation.initial_quality_score + 0.0),
      "Metrics: " + Join(metrics),
      fmt::format(
          "The canvas's width is {:.2f} of its height. The elements were moved by about {:g}.",
          observation.aspect, observation.noise + 0.0)};
  std::ranges::transform(observation.elements, std::back_inserter(lines), ElementLine);
  if (has_picture) {
    lines.emplace_back("The picture shows the layout now. Each box is tagged with its id.");
  }
  if (!recalled.empty()) {
    lines.push_back("Your last edits:\n" +
                    Join(recalled.last(std::min(recalled.size(), kRecalledSteps)), "\n"));
  }
  if (observation.text_feedback) lines.push_back(*observation.text_feedback);
  lines.emplace_back("Your edit, as JSON:");
  return Join(lines, "\n");
}

std::string ModelAnswer(const Action& action) {
  return fmt::format(R"({{"element_id": {}, "action": {}, "param": {}, "magnitude": {}}})",
                     action.element_id, AsJsonText(action.action), AsJsonText(action.param),
                     AsJsonText(action.magnitude));
}

}  // namespace layoutenv::analysis
