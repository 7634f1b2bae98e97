#include "worker/packed_elements.h"

#include <algorithm>
#include <utility>

#include "common/core/numeric.h"
#include "dataset/playback/type_code.h"

namespace layoutenv::worker {
namespace {

constexpr std::size_t kFontColumn = 4;

std::array<float, 4> Narrowed(const Box& box) {
  const Box shown = wire::Rounded(box);
  return {static_cast<float>(shown.cx), static_cast<float>(shown.cy), static_cast<float>(shown.w),
          static_cast<float>(shown.h)};
}

}  // namespace

void PackedElements::Follow(const EpisodeState& state) {
  const Simulation& simulation = state.simulation;
  const int steps_taken = simulation.step() - std::exchange(step_, simulation.step());
  if (rows_.empty()) {
    rows_.reserve(simulation.boxes().size());
    for (const Element& element : simulation.scene().start.elements) {
      auto& row = rows_.emplace_back();
      row[kFontColumn] = static_cast<float>(Round<3>(element.font_size));
      std::ranges::copy(Narrowed(element.box), &row[kFontColumn + 1]);
      types_ += static_cast<char>(TypeCode(element));
    }
  } else if (steps_taken == 1 && state.last) {
    const auto edited = static_cast<std::size_t>(state.last->action.element_id);
    if (edited < rows_.size()) Place(simulation, edited);
    return;
  }
  for (std::size_t element = 0; element < rows_.size(); ++element) Place(simulation, element);
}

void PackedElements::Place(const Simulation& simulation, std::size_t element) {
  std::ranges::copy(Narrowed(simulation.boxes()[element]), rows_[element].begin());
}

}  // namespace layoutenv::worker
