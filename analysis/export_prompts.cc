#include "analysis/export_prompts.h"

#include <fmt/args.h>

#include <algorithm>
#include <cmath>

#include "common/codec/json.h"

namespace layoutenv::analysis {
namespace {

constexpr std::size_t kRecalledSteps = 8;

struct Wording {
  std::vector<std::string> system;
  std::vector<std::string> user;
  std::map<std::string, std::string, std::less<>> parts;

  LE_FIELDS(system, user, parts);
};

const Wording& TheWording() {
  static const auto wording = codec::FromJson<Wording>(
#include "prompt.inc"
                                  )
                                  .value();
  return wording;
}

std::string Part(std::string_view name, const auto&... values) {
  return fmt::format(fmt::runtime(TheWording().parts.find(name)->second), values...);
}

std::string InWords(const Action& action) {
  if (action == Action() || action == Action{.action = "UNREADABLE"}) return action.action;
  const bool has_magnitude = action.action == "MOVE" || action.action == "RESIZE";
  return fmt::format("{} {} {}{}", action.action, action.element_id, action.param,
                     has_magnitude ? " " + action.magnitude : "");
}

std::string ElementLine(const ElementView& e) {
  std::string line = Part("element", e.id, codec::ToJson(e.type), e.cx + 0.0, e.cy + 0.0, e.w, e.h);
  if (!e.start || *e.start == Box{e.cx, e.cy, e.w, e.h}) return line;
  return line + Part("start", e.start->cx + 0.0, e.start->cy + 0.0, e.start->w, e.start->h);
}

}  // namespace

std::string SystemPrompt() { return Join(TheWording().system, "\n"); }

std::string RecalledStep(int number, const Action& action, double q_change,
                         std::string_view error) {
  if (!error.empty()) return Part("invalid_step", number, InWords(action), error);
  // A loss that rounds to nothing is shown without its minus.
  return Part("valid_step", number, InWords(action), std::abs(q_change) < 0.0005 ? 0 : q_change);
}

std::string UserPrompt(const Observation& o, const Metrics& weights, bool has_picture,
                       std::span<const std::string> recalled) {
  std::vector<std::string> metrics;
  std::ranges::transform(kAllMetrics, std::back_inserter(metrics), [&](Metric metric) {
    return Part("metric", Name(metric), o.metrics[metric] + 0.0, weights[metric] + 0.0);
  });
  std::vector<std::string> elements;
  std::ranges::transform(o.elements, std::back_inserter(elements), ElementLine);
  const std::string history = Join(recalled.last(std::min(recalled.size(), kRecalledSteps)), "\n");

  fmt::dynamic_format_arg_store<fmt::format_context> values;
  const auto set = [&](const char* name, const auto& value) {
    values.push_back(fmt::arg(name, value));
  };
  set("step", o.step + 1);
  set("max_steps", o.max_steps);
  set("quality", o.quality_score + 0.0);
  set("initial_quality", o.initial_quality_score + 0.0);
  set("metrics", Join(metrics));
  set("aspect", o.aspect);
  set("noise", o.noise + 0.0);
  set("elements", Join(elements, "\n"));
  set("picture", has_picture ? Part("picture") : "");
  set("history", history.empty() ? "" : Part("history", history));
  set("feedback", o.text_feedback.value_or(""));
  std::vector<std::string> lines = TheWording().user;
  for (std::string& line : lines) line = fmt::vformat(line, values);
  std::erase(lines, "");
  return Join(lines, "\n");
}

std::string ModelAnswer(const Action& action) {
  std::string answer = fmt::format(
      R"({{"element_id": {}, "action": {}, "param": {}, "magnitude": {})", action.element_id,
      codec::ToJson(action.action), codec::ToJson(action.param), codec::ToJson(action.magnitude));
  for (const auto& [name, value] : action.others) {
    answer += fmt::format(", {}: {}", codec::ToJson(name), codec::ToJson(value));
  }
  return answer + '}';
}

}  // namespace layoutenv::analysis
