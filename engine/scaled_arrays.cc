#include "engine/scaled_arrays.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "engine/grade.h"
#include "engine/rules/discrete_actions.h"

namespace layoutenv {
namespace {

// Writes a brief's rules into the rows of their elements.
class BriefRowWriter {
 public:
  explicit BriefRowWriter(std::span<BriefRow> rows) : rows_(rows) {}

  void Add(const Rule& rule) {
    using enum RuleKind;
    const double tolerance = rule.tolerance.value_or(0);
    const double least = rule.min.value_or(0);
    const double most = rule.max.value_or(1);
    for (std::size_t i = 0; i < rule.elements.size(); ++i) {
      const int element = rule.elements[i];
      if (rule.kind == kLine) {
        Align(element, *rule.anchor, rule.elements[0]);
      } else if (rule.kind == kCentred) {
        const Anchor centre = AnchorAt(AxisOf(*rule.anchor), 1);
        if (rule.target) Align(element, centre, *rule.target);
        Tie(element, centre, rule.target, -tolerance, tolerance);
      } else if (rule.kind == kMargin) {
        Tie(element, *rule.anchor, rule.target, least, most);
      } else if (rule.kind == kInside) {
        for (const Anchor edge : {Anchor::kLeft, Anchor::kRight, Anchor::kTop, Anchor::kBottom}) {
          Tie(element, edge, rule.target, least, most);
        }
      } else if ((rule.kind == kStack || rule.kind == kRow) && i > 0) {
        const int axis = rule.kind == kStack ? 1 : 0;
        Tie(element, AnchorAt(axis, 0), rule.elements[i - 1], least, most);
        Tie(rule.elements[i - 1], AnchorAt(axis, 2), element, least, most);
      }
    }
  }

 private:
  AnchorRules& At(int element, Anchor anchor) {
    return rows_[element][static_cast<std::size_t>(anchor)];
  }
  float NameOf(int element) const {
    return static_cast<float>(element + 1) / static_cast<float>(rows_.size());
  }

  void Align(int element, Anchor anchor, int first) {
    AnchorRules& rules = At(element, anchor);
    if (std::exchange(rules.in_line, 1.0F) == 0) rules.line = NameOf(first);
  }

  void Tie(int element, Anchor anchor, std::optional<int> other, double least, double most) {
    AnchorRules& rules = At(element, anchor);
    const auto low = static_cast<float>(std::clamp(least, -1.0, 1.0));
    const auto high = static_cast<float>(std::clamp(most, -1.0, 1.0));
    const bool is_first = rules.on_canvas == 0 && rules.other == 0;
    if (!other) rules.on_canvas = 1;
    if (!is_first && high - low >= rules.max - rules.min) return;
    rules.other = other ? NameOf(*other) : 0;
    rules.min = low;
    rules.max = high;
  }

  std::span<BriefRow> rows_;
};

bool MovesElement(std::span<const Box> boxes, int element, int kind) {
  constexpr double kRoundingError = 1e-6;
  const Box after = EditedBox(boxes, element, kind);
  const Box& before = boxes[element];
  return std::abs(after.cx - before.cx) + std::abs(after.cy - before.cy) > kRoundingError;
}

// Whether the RESIZE goes the way that the rules on size ask for, or stays within them.
bool SuitsSize(const DefectRow& row, int kind) {
  const std::size_t way = static_cast<std::size_t>(kind - kFirstResize) / kMagnitudes.size();
  const auto amount = static_cast<float>(kMagnitudes[kind % kMagnitudes.size()]);
  return row.back()[way] > 0 || -row.back()[way ^ 1U] >= amount;
}

}  // namespace

ScaledElementRow ScaledElementRowOf(const ElementRow& row, std::uint8_t type) {
  ScaledElementRow scaled;
  std::ranges::transform(row, scaled.begin(), [](float x) { return std::clamp(x, -1.0F, 2.0F); });
  scaled.back() = static_cast<float>(type) / 256;
  return scaled;
}

ProgressRow ProgressRowOf(const Simulation& simulation, double threshold) {
  constexpr double kShortOfSuccess = 0.999;
  double gain = 0;
  if (simulation.shown().score) {
    const double share = threshold > 0 ? simulation.q_delta() / threshold : -1;
    gain =
        IsSuccess(simulation.q_delta(), threshold) ? 1 : std::clamp(share, -1.0, kShortOfSuccess);
  }
  const Scene& scene = simulation.scene();
  return {static_cast<float>(gain),
          static_cast<float>(simulation.step()) / static_cast<float>(simulation.max_steps()),
          static_cast<float>(scene.noise.scale),
          static_cast<float>(scene.start.width / (scene.start.width + scene.start.height))};
}

void ScaleDefects(std::span<const DefectRow> rows, std::span<DefectRow> misses,
                  std::span<RoomRow> room) {
  // A group's four directions are one vector, so that no branch depends on the data.
  using Four = float __attribute__((vector_size(sizeof(RoomRow))));
  constexpr auto kMovesPerCanvas = static_cast<float>(1 / kMagnitudes[1]);
  constexpr auto kRoomPerCanvas = static_cast<float>(0.5 / kMagnitudes[0]);
  constexpr Four kNone = {};
  constexpr Four kWorst = kNone + 4;
  for (std::size_t element = 0; element < rows.size(); ++element) {
    Four least_room = kNone + 1;
    for (std::size_t group = 0; group < rows[element].size(); ++group) {
      const auto demand = std::bit_cast<Four>(rows[element][group]);
      const Four miss = 1 + demand * kMovesPerCanvas;
      const Four capped = miss < kWorst ? miss : kWorst;
      misses[element][group] = std::bit_cast<RoomRow>(demand > 0 ? capped : kNone);
      if (group == kAllMetrics.size()) continue;
      const Four spare = kNone - demand * kRoomPerCanvas;
      least_room = ((demand <= 0) & (spare < least_room)) ? spare : least_room;
    }
    // A demand to go right limits the room to the left.
    room[element] = {least_room[1], least_room[0], least_room[3], least_room[2]};
  }
}

void FillBriefRows(const Simulation& simulation, std::span<BriefRow> rows) {
  if (!simulation.shown().brief) return;
  BriefRowWriter writer(rows);
  for (const Rule& rule : simulation.scene().brief) writer.Add(rule);
}

void FillAllowedActions(const Simulation& simulation, double threshold,
                        std::span<const DefectRow> defects, std::span<std::uint32_t> allowed) {
  const Shown shown = simulation.shown();
  const bool has_brief = simulation.rules().ruleset->has_brief();
  const bool shows_verdict = shown.score || shown.defects;
  const bool succeeds = shows_verdict && IsSuccess(simulation.q_delta(), threshold);
  std::ranges::fill(allowed, 0);
  allowed[0] = succeeds || !shows_verdict ? 1 : 0;
  if (succeeds && has_brief) return;

  const bool shows_sizes = has_brief && shown.brief && shown.defects;
  const std::span<const Box> boxes = simulation.boxes();
  for (int element = 0; std::cmp_less(element, boxes.size()); ++element) {
    std::uint32_t kinds = (1U << kFirstResize) - 1;
    for (int kind = kFirstResize; kind < kEditsPerElement; ++kind) {
      const bool is_allowed = kind < kFirstAlign
                                  ? !shows_sizes || SuitsSize(defects[element], kind)
                                  : !shown.boxes || MovesElement(boxes, element, kind);
      kinds |= static_cast<std::uint32_t>(is_allowed) << static_cast<unsigned>(kind);
    }
    allowed[1 + element] = kinds;
  }
}

}  // namespace layoutenv
