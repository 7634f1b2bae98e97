#include "engine/observation.h"

namespace layoutenv {

std::vector<Box> Observation::Boxes() const {
  std::vector<Box> boxes;
  boxes.reserve(elements.size());
  // Rounding may have made a side 0.
  for (const ElementView& e : elements) {
    boxes.push_back({e.cx, e.cy, std::max(e.w, 1e-4), std::max(e.h, 1e-4)});
  }
  return boxes;
}

void Observe(const EpisodeState& state, const Presentation& presentation,
             Observation& observation) {
  const Simulation& simulation = state.simulation;
  const Ruleset& ruleset = *simulation.rules().ruleset;
  const LastStep* last = state.last ? &*state.last : nullptr;
  const Scene& scene = simulation.scene();
  const Shown shown = simulation.shown();
  observation.elements.resize(scene.start.elements.size());
  for (std::size_t i = 0; i < observation.elements.size(); ++i) {
    const Element& element = scene.start.elements[i];
    const Box box =
        shown.boxes ? Rounded(simulation.boxes()[i]) : Box{kHidden, kHidden, kHidden, kHidden};
    ElementView& view = observation.elements[i];
    view.id = static_cast<int>(i);
    view.type = element.type;
    view.cx = box.cx;
    view.cy = box.cy;
    view.w = box.w;
    view.h = box.h;
    view.font_size = Round<3>(element.font_size);
    view.has_text = element.has_text();
    view.start.reset();
    if (!ruleset.has_brief()) view.text.reset();
  }
  observation.metrics = shown.score ? simulation.score().metrics : kHiddenMetrics;
  observation.step = simulation.step();
  observation.max_steps = simulation.max_steps();
  observation.quality_score = shown.score ? simulation.quality() : kHidden;
  observation.initial_quality_score = shown.score ? simulation.initial_quality() : kHidden;
  if (presentation.text_feedback) {
    if (!observation.text_feedback) observation.text_feedback.emplace();
    observation.text_feedback->clear();
    ruleset.AppendFeedback(*observation.text_feedback, simulation, last);
  } else {
    observation.text_feedback.reset();
  }
  observation.action_error.reset();
  if (last != nullptr && !last->action_error.empty()) observation.action_error = last->action_error;
  observation.aspect = scene.start.width / scene.start.height;
  observation.noise = scene.noise.scale;
  observation.noise_kind = scene.noise.kind;
  observation.saliency = presentation.saliency;
  observation.track = simulation.access().track;
  // A ruleset that has these overwrites them, which reuses their memory.
  if (!ruleset.has_brief() || !shown.brief) observation.brief.reset();
  if (!ruleset.has_brief() || !shown.defects) observation.defects.reset();
  observation.others.clear();
  ruleset.AddToObservation(simulation, observation);
}

}  // namespace layoutenv
