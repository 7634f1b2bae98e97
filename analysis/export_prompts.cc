#include "analysis/export_prompts.h"

#include <fmt/args.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "common/codec/json.h"
#include "common/core/text.h"

namespace layoutenv::analysis {
namespace {

// prompts.py has the same limits.
constexpr std::size_t kRecalledSteps = 8;
constexpr std::size_t kTextBytes = 48;
constexpr std::size_t kListedDefects = 20;

using Lines = std::vector<std::string>;

// Its lines are used when all of the facts hold. A "!" denies a fact.
struct Passage {
  std::vector<std::string> when;
  Lines lines;

  LE_FIELDS(when, lines);
};

struct Passages {
  std::vector<Passage> system;
  std::vector<Passage> user;

  LE_FIELDS(system, user);
};

struct Wording {
  Lines system;
  Lines user;
  Passages with_brief;
  std::map<std::string, std::string, std::less<>> parts;

  LE_FIELDS(system, user, with_brief, parts);
};

// One edit of a valid action, or a list of them.
struct EditFields {
  std::int64_t element_id = 0;
  std::string action = "NO_OP";
  std::string param = "NONE";
  std::string magnitude = "MEDIUM";
  std::optional<double> cx = {}, cy = {}, w = {}, h = {};
  std::optional<codec::Packed> target_id = {};
  std::optional<std::vector<int>> element_ids = {};
  std::optional<std::vector<codec::Packed>> edits = {};

  static EditFields Of(const Action& action) {
    return codec::Unpack<EditFields>(codec::Pack(action)).value();
  }
  static EditFields OfItem(const codec::Packed& item) {
    const Result<std::int64_t> flat_index = codec::Unpack<std::int64_t>(item.data);
    return flat_index ? Of(Action::FromFlat(*flat_index))
                      : codec::Unpack<EditFields>(item.data).value();
  }

  bool has_magnitude() const { return action == "MOVE" || action == "RESIZE"; }
  std::vector<std::pair<std::string_view, double>> Numbers() const {
    std::vector<std::pair<std::string_view, double>> given;
    for (const auto& [name, number] : {std::pair("cx", cx), {"cy", cy}, {"w", w}, {"h", h}}) {
      if (number) given.emplace_back(name, *number + 0.0);
    }
    return given;
  }

  LE_FIELDS(element_id, action, param, magnitude, cx, cy, w, h, target_id, element_ids, edits);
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

// The brief itself may be hidden, but only a ruleset with one shows the elements' text.
bool HasBrief(const Observation& o) { return o.elements.front().text.has_value(); }

// Defects are hints, so an agent that asked for no feedback does without them.
bool ListsDefects(const Observation& o) { return o.defects && o.text_feedback; }

Lines LinesOf(const std::vector<Passage>& passages, const Observation& o, bool has_picture) {
  const std::map<std::string_view, bool> facts = {
      {"boxes", o.shows_boxes()},
      {"brief", o.brief.has_value()},
      {"defects", ListsDefects(o)},
      {"score", o.shows_score()},
      {"picture", has_picture},
      {"lists", o.track != Track::kDiscrete},
      {"repair", !o.brief && !o.shows_score() && !o.defects && o.noise == 0},
      {"tool", false},
  };
  const auto holds = [&](std::string_view fact) {
    return fact.starts_with('!') ? !facts.at(fact.substr(1)) : facts.at(fact);
  };
  Lines lines;
  for (const Passage& passage : passages) {
    if (std::ranges::all_of(passage.when, holds)) {
      std::ranges::copy(passage.lines, std::back_inserter(lines));
    }
  }
  return lines;
}

std::string InWords(const EditFields& edit) {
  const bool is_bare = edit.element_id == 0 && edit.param == "NONE" && edit.magnitude == "MEDIUM";
  if (is_bare && (edit.action == "NO_OP" || edit.action == "UNREADABLE")) return edit.action;
  Lines words = {edit.action, edit.element_ids
                                  ? fmt::format("{}", fmt::join(*edit.element_ids, "+"))
                                  : fmt::format("{}", edit.element_id)};
  const auto numbers = edit.Numbers();
  for (const auto& [name, number] : numbers) words.push_back(fmt::format("{}={:g}", name, number));
  if (numbers.empty()) words.push_back(edit.param);
  if (edit.has_magnitude()) words.push_back(edit.magnitude);
  if (edit.target_id) {
    const Result<int> target = codec::Unpack<int>(edit.target_id->data);
    words.push_back(target ? fmt::format("target_id={}", *target) : "target_id=canvas");
  }
  return Join(words, " ");
}

// It has only the fields that count, in the order of the system prompt's examples.
std::string InJson(const EditFields& edit) {
  Lines fields;
  const auto add = [&](std::string_view name, const auto& value) {
    fields.push_back(fmt::format(R"("{}": {})", name, codec::ToJson(value)));
  };
  add("action", edit.action);
  if (edit.element_ids) {
    fields.push_back(fmt::format(R"("element_ids": [{}])", fmt::join(*edit.element_ids, ", ")));
  } else if (edit.action != "NO_OP") {
    add("element_id", edit.element_id);
  }
  for (const auto& [name, number] : edit.Numbers()) add(name, number);
  if (edit.action != "PLACE" && edit.action != "NO_OP") add("param", edit.param);
  if (edit.has_magnitude()) add("magnitude", edit.magnitude);
  if (edit.target_id) add("target_id", *edit.target_id);
  return '{' + Join(fields) + '}';
}

Lines EachEdit(const EditFields& action, std::string (*write)(const EditFields&)) {
  if (!action.edits) return {write(action)};
  Lines edits;
  for (const codec::Packed& item : *action.edits) edits.push_back(write(EditFields::OfItem(item)));
  return edits;
}

std::string ElementLine(const ElementView& e, const Observation& o) {
  std::string line = Part("element", e.id, codec::ToJson(e.type));
  if (e.text && !e.text->empty()) {
    const std::string kept(Shortened(*e.text, kTextBytes));
    line += Part("text", codec::ToJson(kept == *e.text ? kept : kept + "..."));
  }
  if (!o.shows_boxes()) return line;
  line += Part("box", e.cx + 0.0, e.cy + 0.0, e.w, e.h);
  if (!e.start || *e.start == Box{e.cx, e.cy, e.w, e.h}) return line;
  // A brief refers to the starting sizes, but only its `stay` rules to the starting places.
  const bool place_counts =
      !o.brief || std::ranges::count(*o.brief, RuleKind::kStay, &Rule::kind) > 0;
  if (!place_counts && e.start->w == e.w && e.start->h == e.h) return line;
  return line + Part("start", e.start->cx + 0.0, e.start->cy + 0.0, e.start->w, e.start->h);
}

std::string BriefText(const Observation& o) {
  if (!o.brief || o.brief->empty()) return "";
  Lines lines;
  for (const Rule& rule : *o.brief) lines.push_back(Part("item", rule.text.value_or("")));
  return Part("brief", Join(lines, "\n"));
}

std::string DefectsText(const Observation& o) {
  if (!o.defects || !ListsDefects(o)) return "";
  const std::span<const Defect> defects = *o.defects;
  if (defects.empty()) return Part("no_defects");
  Lines lines;
  for (const Defect& defect : defects.first(std::min(defects.size(), kListedDefects))) {
    lines.push_back(Part("item", defect.text));
  }
  if (defects.size() > kListedDefects) {
    lines.push_back(Part("more_defects", defects.size() - kListedDefects));
  }
  return Part("defects", Join(lines, "\n"));
}

}  // namespace

std::string SystemPrompt(const Observation& o, bool has_picture) {
  const Wording& wording = TheWording();
  return Join(HasBrief(o) ? LinesOf(wording.with_brief.system, o, has_picture) : wording.system,
              "\n");
}

std::string UserPrompt(const Observation& o, const Metrics& weights, bool has_picture,
                       std::span<const std::string> recalled) {
  Lines metrics;
  for (const Metric metric : kAllMetrics) {
    metrics.push_back(Part(HasBrief(o) ? "bare_metric" : "metric", Name(metric),
                           o.metrics[metric] + 0.0, weights[metric] + 0.0));
  }
  Lines elements;
  for (const ElementView& element : o.elements) elements.push_back(ElementLine(element, o));
  const std::string history = Join(recalled.last(std::min(recalled.size(), kRecalledSteps)), "\n");

  fmt::dynamic_format_arg_store<fmt::format_context> values;
  const auto set = [&](const char* name, const auto& value) {
    values.push_back(fmt::arg(name, value));
  };
  set("step", o.step + 1);
  set("max_steps", o.max_steps);
  set("steps_left", o.max_steps - o.step - 1);
  set("best_quality",
      weights[Metric::kAlignment] + weights[Metric::kSpacing] + weights[Metric::kPlausibility]);
  set("quality", o.quality_score + 0.0);
  set("initial_quality", o.initial_quality_score + 0.0);
  set("metrics", Join(metrics));
  set("aspect", o.aspect);
  set("noise", o.noise + 0.0);
  set("elements", Join(elements, "\n"));
  set("brief", BriefText(o));
  set("defects", DefectsText(o));
  set("picture", has_picture ? Part("picture") : "");
  set("history", history.empty() ? "" : Part("history", history));
  set("feedback", o.text_feedback.value_or(""));
  const Wording& wording = TheWording();
  Lines lines = HasBrief(o) ? LinesOf(wording.with_brief.user, o, has_picture) : wording.user;
  for (std::string& line : lines) line = fmt::vformat(line, values);
  std::erase(lines, "");
  return Join(lines, "\n");
}

std::string RecalledStep(const EpisodeState& state, std::string_view unreadable) {
  const Simulation& simulation = state.simulation;
  const LastStep& last = state.last.value();
  const int number = simulation.step();
  const std::string_view error = unreadable.empty() ? last.action_error : unreadable;
  if (!error.empty() && simulation.rules().ruleset->has_brief()) {
    return Part("refused_step", number, error);
  }
  const Shown shown = simulation.access().shown;
  const EditFields action = EditFields::Of(last.action);
  // Without the boxes, a model has no other record of the numbers that it chose.
  const std::string words = action.edits && shown.boxes ? Part("list", action.edits->size())
                                                        : Join(EachEdit(action, InWords), "; ");
  if (!error.empty()) return Part("invalid_step", number, words, error);
  if (!shown.score) return Part("unscored_step", number, words);
  const double change = simulation.quality() - last.quality_before;
  // A loss that rounds to nothing is shown without its minus.
  return Part("valid_step", number, words, std::abs(change) < 0.0005 ? 0 : change);
}

std::string ModelAnswer(const EpisodeState& state) {
  const Simulation& simulation = state.simulation;
  const LastStep& last = state.last.value();
  const Action& action = last.action;
  if (simulation.rules().ruleset->has_brief() && last.action_error.empty()) {
    const std::string edits = Join(EachEdit(EditFields::Of(action), InJson));
    return simulation.access().track == Track::kDiscrete ? edits : '[' + edits + ']';
  }
  std::string answer = fmt::format(
      R"({{"element_id": {}, "action": {}, "param": {}, "magnitude": {})", action.element_id,
      codec::ToJson(action.action), codec::ToJson(action.param), codec::ToJson(action.magnitude));
  for (const auto& [name, value] : action.others) {
    answer += fmt::format(", {}: {}", codec::ToJson(name), codec::ToJson(value));
  }
  return answer + '}';
}

}  // namespace layoutenv::analysis
