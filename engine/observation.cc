#include "engine/observation.h"

namespace layoutenv {

void Observe(const EpisodeState& state, const Presentation& presentation,
             Observation& observation) {
  const Simulation& simulation = state.simulation;
  const Ruleset& ruleset = *simulation.rules().ruleset;
  const LastStep* last = state.last ? &*state.last : nullptr;
  const Scene& scene = simulation.scene();
  observation.elements.resize(scene.start.elements.size());
  for (std::size_t i = 0; i < observation.elements.size(); ++i) {
    const Element& element = scene.start.elements[i];
    const Box box = Rounded(simulation.boxes()[i]);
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
  }
  observation.metrics = simulation.score().metrics;
  observation.step = simulation.step();
  observation.max_steps = simulation.max_steps();
  observation.quality_score = simulation.quality();
  observation.initial_quality_score = simulation.initial_quality();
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
  observation.others.clear();
  ruleset.AddToObservation(simulation, observation);
}

}  // namespace layoutenv
