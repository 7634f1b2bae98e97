#include "common/wire/observation.h"

#include "common/core/numeric.h"

namespace layoutenv::wire {

Box Rounded(const Box& box) {
  return {Round<3>(box.cx), Round<3>(box.cy), Round<3>(box.w), Round<3>(box.h)};
}

void Observe(const Simulation& simulation, const LastStep* last, const Presentation& presentation,
             Observation& observation) {
  const Scene& scene = simulation.scene();
  const bool shows_start = simulation.rules().ruleset->uses_start;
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
    view.start = shows_start ? std::optional(Rounded(element.box)) : std::nullopt;
  }
  observation.metrics = simulation.score().metrics;
  observation.step = simulation.step();
  observation.max_steps = simulation.max_steps();
  observation.quality_score = simulation.quality();
  observation.initial_quality_score = simulation.initial_quality();
  if (presentation.text_feedback) {
    observation.text_feedback =
        Feedback(simulation, last, std::move(observation.text_feedback).value_or(""));
  } else {
    observation.text_feedback.reset();
  }
  observation.action_error.reset();
  if (last != nullptr && !last->action_error.empty()) observation.action_error = last->action_error;
  observation.aspect = scene.start.width / scene.start.height;
  observation.noise = scene.noise.scale;
  observation.noise_kind = scene.noise.kind;
  observation.saliency = presentation.saliency;
}

}  // namespace layoutenv::wire
