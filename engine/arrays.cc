#include "engine/arrays.h"

#include <algorithm>
#include <array>

#include "common/core/hash.h"
#include "common/core/text.h"
#include "engine/observation.h"

namespace layoutenv {
namespace {

// The types of the generator and of the public datasets have the codes from 1, in this order, since
// a hash into so few codes would give some of them the same. The others share the remaining codes.
// clang-format off
constexpr auto kKnownTypes = std::to_array<std::string_view>({
    "title", "subtitle", "bodytext", "calls to action", "underlay", "logo", "name", "website",
    "date", "location", "detailed items", "menu items", "phone number", "social media", "others",
    "text", "embellishment", "image", "icon", "pictogram", "label", "button", "text button",
    "list item", "toolbar", "navigation bar", "bottom navigation", "button bar", "text input",
    "input", "checkbox", "radio button", "switch", "on/off switch", "slider", "pager indicator",
    "card", "modal", "drawer", "multi-tab", "map view", "web view", "video", "advertisement",
    "background image", "date picker", "number stepper", "chart"});
// clang-format on
constexpr std::size_t kCodes = 127;
constexpr std::size_t kFontColumn = 4;

template <class... Numbers>
auto ToFloats(Numbers... numbers) {
  return std::array{static_cast<float>(numbers + 0.0)...};
}

void WriteBox(const Box& box, float* columns) {
  const Box shown = Rounded(box);
  for (const double number : {shown.cx, shown.cy, shown.w, shown.h}) {
    *columns++ = static_cast<float>(number);
  }
}

}  // namespace

std::uint8_t TypeCode(const Element& element) {
  std::string type = AsciiLower(element.type);
  std::ranges::replace(type, '_', ' ');
  std::size_t place = std::ranges::find(kKnownTypes, type) - kKnownTypes.begin();
  if (place == kKnownTypes.size()) place += StableHash(type) % (kCodes - kKnownTypes.size());
  return static_cast<std::uint8_t>(1 + place + (element.has_text() ? 128 : 0));
}

MetricsRow MetricsRowOf(const Simulation& simulation) {
  if (!simulation.shown().score) return {};
  const auto& m = simulation.score().metrics.values;
  return ToFloats(m[0], m[1], m[2], m[3], m[4], m[5]);
}

StatusRow StatusRowOf(const Simulation& simulation) {
  const Scene& scene = simulation.scene();
  const bool scored = simulation.shown().score;
  return ToFloats(scored ? simulation.quality() : 0, scored ? simulation.initial_quality() : 0,
                  simulation.step(), simulation.max_steps(), scene.noise.scale,
                  scene.start.width / scene.start.height);
}

std::vector<DefectRow> DefectRowsOf(const Simulation& simulation) {
  std::vector<DefectRow> rows(simulation.boxes().size());
  FillDefectRows(simulation, rows);
  return rows;
}

void FillDefectRows(const Simulation& simulation, std::span<DefectRow> rows) {
  // The rows tell of the rules that hold, too.
  const Shown shown = simulation.shown();
  if (shown.defects && shown.brief && simulation.rules().ruleset->has_brief()) {
    simulation.scorer().DefectRows(simulation.boxes(), rows);
  } else {
    std::ranges::fill(rows, DefectRow());
  }
}

Result<> CheckFits(const Simulation& simulation, int max_elements) {
  if (std::cmp_less_equal(simulation.boxes().size(), max_elements)) return {};
  return BadField("max_elements", "{} is too few for this layout of {} elements", max_elements,
                  simulation.boxes().size());
}

void ElementRows::Update(const Simulation& simulation, const ElementSet* changed) {
  const int steps_taken = simulation.step() - std::exchange(step_, simulation.step());
  const bool shows_boxes = simulation.shown().boxes;
  if (!simulation.access().shown.boxes) {
    rows_.clear();
    types_.clear();
  }
  const bool is_next_step = !rows_.empty() && steps_taken == 1 && changed != nullptr;
  if (rows_.empty()) {
    rows_.reserve(simulation.boxes().size());
    for (const Element& element : simulation.scene().start.elements) {
      ElementRow& row = rows_.emplace_back();
      row[kFontColumn] = static_cast<float>(Round<3>(element.font_size));
      if (shows_boxes) WriteBox(element.box, &row[kFontColumn + 1]);
      types_.push_back(TypeCode(element));
    }
  }
  for (std::size_t i = 0; shows_boxes && i < rows_.size(); ++i) {
    if (!is_next_step || (*changed)[i]) WriteBox(simulation.boxes()[i], rows_[i].data());
  }
}

}  // namespace layoutenv
