// An observation as rows of numbers, for policies that take arrays. The numbers are those of an
// ordinary observation, narrowed to float. What is hidden is 0.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/episode.h"

namespace layoutenv {

// An element's type as arrays show it: from 1 to 127, plus 128 if it has text. Trained policies
// depend on these numbers, so they never change.
std::uint8_t TypeCode(const Element& element);

// cx, cy, w, h, the font size, and the start's cx, cy, w, h.
using ElementRow = std::array<float, 9>;
using MetricsRow = std::array<float, kAllMetrics.size()>;
// Q, the initial Q, the step, max_steps, the noise and the aspect.
using StatusRow = std::array<float, 6>;

MetricsRow MetricsRowOf(const Simulation& simulation);
StatusRow StatusRowOf(const Simulation& simulation);
// Returns a row for each element.
std::vector<DefectRow> DefectRowsOf(const Simulation& simulation);
// The same, into rows that exist.
void FillDefectRows(const Simulation& simulation, std::span<DefectRow> rows);

// Fails if the layout has more elements than the arrays have rows.
Result<> CheckFits(const Simulation& simulation, int max_elements);

// Holds the rows of one episode's elements from step to step, so that only those that changed are
// computed again. Only one thread at a time may use it.
class ElementRows {
 public:
  // Every call must be for the same episode.
  void Update(const EpisodeState& state) {
    Update(state.simulation, state.last ? &state.last->changed : nullptr);
  }
  // `changed` has the elements that the last step changed, or is null.
  void Update(const Simulation& simulation, const ElementSet* changed);

  std::span<const ElementRow> rows() const { return rows_; }
  std::span<const std::uint8_t> types() const { return types_; }

 private:
  std::vector<ElementRow> rows_;
  std::vector<std::uint8_t> types_;
  int step_ = 0;
};

}  // namespace layoutenv
