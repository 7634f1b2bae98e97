#include "common/wire/snapshot.h"

#include "common/wire/arrays.h"

namespace layoutenv::wire {

Snapshot Snapshot::Of(const Simulation& simulation) {
  const Rules& rules = simulation.rules();
  const Scene& scene = simulation.scene();
  Snapshot snapshot{std::string(rules.ruleset->name),
                    rules.weights,
                    rules.terminal_bonus,
                    simulation.max_steps(),
                    simulation.step(),
                    simulation.ending(),
                    {scene.start.width, scene.start.height},
                    scene.noise.scale,
                    scene.noise.kind};
  for (std::size_t i = 0; i < scene.start.elements.size(); ++i) {
    const Element& element = scene.start.elements[i];
    snapshot.elements.push_back(
        {element.type, element.font_size, element.has_text(), element.box, simulation.boxes()[i]});
  }
  if (const SaliencyMap* map = scene.saliency.get()) {
    snapshot.saliency = {map->width(), map->height(),
                         Zeros<float>(static_cast<std::size_t>(map->width()) * map->height())};
    std::size_t index = 0;
    for (int y = 0; y < map->height(); ++y) {
      for (int x = 0; x < map->width(); ++x) {
        SetItem(snapshot.saliency->values, index++, static_cast<float>(map->At(x, y)));
      }
    }
  }
  snapshot.brief = scene.brief;
  snapshot.has_design = scene.has_design;
  return snapshot;
}

Result<Simulation> Snapshot::ToSimulation() const {
  Rules resolved(*LE_TRY_IN("rules", FindRuleset(rules)));
  resolved.weights = weights;
  resolved.terminal_bonus = terminal_bonus;
  if (elements.empty() || elements.size() > kMaxElements || max_steps < 1) {
    return BadRequest("a snapshot needs 1 to {} elements and at least one step", kMaxElements);
  }
  Scene scene{{"", canvas_size[0], canvas_size[1]}, {noise, noise_kind}};
  std::vector<Box> boxes;
  for (const SnapshotElement& element : elements) {
    scene.start.elements.push_back(
        {element.type, element.has_text ? "text" : "", element.start, element.font_size});
    boxes.push_back(element.box);
  }
  if (saliency) {
    if (saliency->width < 1 || saliency->height < 1) return BadField("saliency", "it is empty");
    const std::size_t count = static_cast<std::size_t>(saliency->width) * saliency->height;
    LE_TRY_IN("saliency", CheckItems<float>(saliency->values, count));
    std::vector<float> values(count);
    for (std::size_t i = 0; i < count; ++i) values[i] = ItemOf<float>(saliency->values, i);
    scene.saliency = std::make_shared<SaliencyMap>(saliency->width, saliency->height, values);
  }
  scene.brief = brief;
  scene.has_design = has_design;
  Simulation simulation(resolved, std::move(scene), max_steps);
  simulation.Restore(boxes, step, ending);
  return simulation;
}

}  // namespace layoutenv::wire
