#include "gateway/mcp/wording.h"

#include <algorithm>

#include "analysis/export_prompts.h"
#include "common/codec/json.h"
#include "common/core/text.h"

namespace layoutenv::mcp {
namespace {

// The brief says the rest, and these are listed again after each step.
constexpr std::size_t kListedDefects = 10;
constexpr std::size_t kQuotedBytes = 48;

// Types and texts come from users. Quoted, they cannot pass for a line of ours.
std::string Excerpt(const std::string& text) {
  const std::string kept(Shortened(text, kQuotedBytes));
  return codec::ToJson(kept == text ? kept : kept + "...");
}

Box BoxOf(const ElementView& element) { return {element.cx, element.cy, element.w, element.h}; }

std::string BoxText(const Box& box) {
  return fmt::format("{:g} {:g} {:g} {:g}", box.cx + 0.0, box.cy + 0.0, box.w, box.h);
}

std::string ElementTable(const Observation& seen) {
  std::string text =
      fmt::format("Elements (id type{} text):\n", seen.shows_boxes() ? " cx cy w h" : "");
  for (const ElementView& element : seen.elements) {
    text += fmt::format("{} {}", element.id, Excerpt(element.type));
    if (seen.shows_boxes()) text += ' ' + BoxText(BoxOf(element));
    if (element.text && !element.text->empty()) text += ' ' + Excerpt(*element.text);
    if (element.start && *element.start != BoxOf(element)) {
      text += fmt::format(" (at the start {})", BoxText(*element.start));
    }
    text += '\n';
  }
  return text;
}

}  // namespace

std::string GoalText(const Observation& observation, bool has_picture) {
  const std::string prompt = analysis::SystemPrompt(observation, has_picture);
  // The rest says how to write edits, as the description of the tool does.
  return prompt.substr(0, prompt.find("The edits:"));
}

std::string LayoutText(const Observation& observation) {
  std::string text = fmt::format("The canvas's width is {:.2f} of its height.\n{}",
                                 observation.aspect, ElementTable(observation));
  if (observation.brief) {
    text += "The brief:\n";
    for (const Rule& rule : *observation.brief) text += "- " + rule.text.value_or("") + '\n';
  }
  return text;
}

std::string ChangesText(const Observation& observation) {
  std::string rows;
  for (const ElementView& element : observation.elements) {
    if (!observation.shows_boxes() || element.start == BoxOf(element)) continue;
    rows += fmt::format("{} {}\n", element.id, BoxText(BoxOf(element)));
  }
  return rows.empty() ? "" : "Changed since the start (id cx cy w h):\n" + rows;
}

std::string StandingText(const Observation& seen) {
  std::string text = fmt::format("Steps left: {}.", seen.max_steps - seen.step);
  if (seen.shows_score()) {
    text += fmt::format(" Quality: {:.3f}, from {:.3f}.", seen.quality_score,
                        seen.initial_quality_score);
  }
  text += '\n';
  // Defects are hints, so an episode without feedback has none.
  if (seen.defects && seen.text_feedback) {
    if (seen.defects->empty()) return text + "No defect is left, so call finish.\n";
    return text + DefectList("Defects, worst first", *seen.defects, kListedDefects);
  }
  if (!seen.shows_score()) return text;
  text += "Metrics:";
  for (const Metric metric : kAllMetrics) {
    text += fmt::format(" {} {:.3f}", Name(metric), seen.metrics[metric]);
  }
  return text + '\n';
}

std::string VerdictText(const Observation& last, const EpisodeGrade& grade) {
  return fmt::format(
      "The episode has ended in {}. Score: {:.2f}. Steps: {}.\n{}",
      grade.success ? "success" : "failure", grade.score, grade.steps,
      last.defects ? DefectList("Defects that were left", *last.defects, kListedDefects) : "");
}

std::string DefectList(std::string_view heading, std::span<const Defect> defects,
                       std::size_t limit) {
  if (defects.empty()) return "";
  std::string text = fmt::format("{}:\n", heading);
  for (const Defect& defect : defects.first(std::min(defects.size(), limit))) {
    text += "- " + defect.text + '\n';
  }
  if (defects.size() <= limit) return text;
  return text + fmt::format("And {} more.\n", defects.size() - limit);
}

}  // namespace layoutenv::mcp
