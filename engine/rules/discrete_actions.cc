#include "engine/rules/discrete_actions.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "common/codec/json.h"
#include "common/core/numeric.h"
#include "common/core/text.h"

namespace layoutenv {
namespace {

constexpr double kAlignReach = 0.15;
constexpr double kGridPitch = 0.05;
constexpr double kSmallestResized = 0.01;

constexpr int kNoOpKind = kEditsPerElement;

constexpr std::array<std::string_view, 3> kMagnitudeNames = {"SMALL", "MEDIUM", "LARGE"};
constexpr auto kParams = std::to_array<std::string_view>(
    {"UP", "DOWN", "LEFT", "RIGHT", "WIDER", "NARROWER", "TALLER", "SHORTER", "LEFT", "CENTER_X",
     "RIGHT", "TOP", "CENTER_Y", "BOTTOM", "GRID", "NONE"});

struct Verb {
  std::string_view name;
  std::span<const std::string_view> params;
  int first_kind;
  int kinds_per_param;  // 3 where the magnitude counts.
};

constexpr std::array<Verb, 5> kVerbs = {{
    {"MOVE", std::span(kParams).subspan(0, 4), kFirstMove, 3},
    {"RESIZE", std::span(kParams).subspan(4, 4), kFirstResize, 3},
    {"ALIGN", std::span(kParams).subspan(8, 6), kFirstAlign, 1},
    {"SNAP", std::span(kParams).subspan(14, 1), kSnap, 1},
    {"NO_OP", std::span(kParams).subspan(15, 1), kNoOpKind, 1},
}};

Result<int> ToKind(const Action& action) {
  const auto* verb = std::ranges::find(kVerbs, action.action, &Verb::name);
  if (verb == kVerbs.end()) {
    return BadRequest("action {} is not one of MOVE, RESIZE, ALIGN, SNAP, NO_OP",
                      Quote(action.action));
  }
  const auto param = std::ranges::find(verb->params, action.param);
  if (param == verb->params.end()) {
    return BadRequest("param {} is not one of {}'s: {}", Quote(action.param), verb->name,
                      Join(verb->params));
  }
  const auto* magnitude = std::ranges::find(kMagnitudeNames, action.magnitude);
  if (magnitude == kMagnitudeNames.end()) {
    return BadRequest("magnitude {} is not one of {}", Quote(action.magnitude),
                      Join(kMagnitudeNames));
  }
  return verb->first_kind + static_cast<int>(param - verb->params.begin()) * verb->kinds_per_param +
         static_cast<int>(magnitude - kMagnitudeNames.begin()) % verb->kinds_per_param;
}

// Of equally near elements, the one with the lowest id is the target.
Box Aligned(std::span<const Box> boxes, std::size_t element, std::size_t anchor) {
  Box box = boxes[element];
  const auto centre = anchor < 3 ? &Box::cx : &Box::cy;
  const auto size = anchor < 3 ? &Box::w : &Box::h;
  const double side = 1 - static_cast<double>(anchor % 3);
  const auto anchor_of = [&](const Box& any) { return any.*centre - side * any.*size / 2; };
  const double own = anchor_of(box);
  double target = anchor_of(kCanvas);
  double nearest = kAlignReach;
  for (std::size_t other = 0; other < boxes.size(); ++other) {
    const double candidate = anchor_of(boxes[other]);
    if (other != element && std::abs(candidate - own) < nearest) {
      nearest = std::abs(candidate - own);
      target = candidate;
    }
  }
  box.*centre = target + side * box.*size / 2;
  return box;
}

}  // namespace

Action Action::FromFlat(std::int64_t flat_index) {
  if (flat_index == kNoOp) return {};
  // Floor division of flat_index - 1, which itself could overflow.
  std::int64_t element = flat_index / kEditsPerElement;
  int kind = static_cast<int>(flat_index % kEditsPerElement) - 1;
  if (kind < 0) {
    kind += kEditsPerElement;
    --element;
  }
  const Verb& verb = *(std::ranges::upper_bound(kVerbs, kind, {}, &Verb::first_kind) - 1);
  const int offset = kind - verb.first_kind;
  return {element, std::string(verb.name), std::string(verb.params[offset / verb.kinds_per_param]),
          std::string(kMagnitudeNames[verb.kinds_per_param == 1 ? 1 : offset % 3])};
}

Result<int> ToFlat(const Action& action, std::size_t elements) {
  const int kind = LE_TRY(ToKind(action));
  if (kind == kNoOpKind) return kNoOp;
  if (action.element_id < 0 || std::cmp_greater_equal(action.element_id, elements)) {
    return BadRequest("element_id {} is not from 0 to {}", action.element_id, elements - 1);
  }
  return FlatIndex(static_cast<int>(action.element_id), kind);
}

std::optional<int> ExactFlatIndex(const Action& action) {
  const Result<int> flat_index = ToFlat(action, kMaxElements);
  if (!flat_index || !action.others.empty()) return std::nullopt;
  // What an action ignores must have its default.
  if (*flat_index == kNoOp && action.element_id != 0) return std::nullopt;
  const bool has_magnitude = *flat_index != kNoOp && KindOf(*flat_index) < kFirstAlign;
  if (!has_magnitude && action.magnitude != kMagnitudeNames[1]) return std::nullopt;
  return *flat_index;
}

Box EditedBox(std::span<const Box> boxes, int element, int kind) {
  Box box = boxes[element];
  if (kind == kSnap) {
    box.cx = RoundHalfEven(box.cx / kGridPitch) * kGridPitch;
    box.cy = RoundHalfEven(box.cy / kGridPitch) * kGridPitch;
    return box;
  }
  if (kind >= kFirstAlign) return Aligned(boxes, element, kind - kFirstAlign);

  const double amount = kMagnitudes[kind % 3];
  const int param = kind % kFirstResize / 3;
  const double change = param % 2 == 0 ? amount : -amount;
  if (kind < kFirstResize) {
    (param < 2 ? box.cy : box.cx) -= change;
    return box;
  }
  (param < 2 ? box.w : box.h) += change;
  box.w = std::clamp(box.w, kSmallestResized, 1.0);
  box.h = std::clamp(box.h, kSmallestResized, 1.0);
  return box;
}

std::vector<ActionInfo> DiscreteActions::Describe() const {
  std::vector<ActionInfo> infos;
  for (const Verb& verb : kVerbs) {
    ActionInfo& info = infos.emplace_back(ActionInfo{std::string(verb.name)});
    info.params.assign(verb.params.begin(), verb.params.end());
    if (verb.kinds_per_param > 1)
      info.magnitudes = {kMagnitudeNames.begin(), kMagnitudeNames.end()};
  }
  return infos;
}

Result<Edit> DiscreteActions::Resolve(const Action& action, const Scene&,
                                      std::span<const Box> boxes) const {
  const int index = LE_TRY(ToFlat(action, boxes.size()));
  if (index == kNoOp) return Edit{.ends_episode = true};
  return Edit{{{ElementOf(index), EditedBox(boxes, ElementOf(index), KindOf(index))}}};
}

bool DiscreteActions::AreSame(const Action& a, const Action& b) const {
  const Result<int> kind = ToKind(a);
  const Result<int> other_kind = ToKind(b);
  // A store keeps the other fields as JSON, and MessagePack has several forms for one number.
  if (!a.others.empty() || !b.others.empty()) return codec::ToJson(a) == codec::ToJson(b);
  if (!kind || !other_kind) return a == b;
  return *kind == *other_kind && (*kind == kNoOpKind || a.element_id == b.element_id);
}

std::optional<int> DiscreteActions::FlatIndexOf(const Action& action) const {
  const Result<int> index = ToFlat(action, kMaxElements);
  return index && action.others.empty() ? std::optional(*index) : std::nullopt;
}

void DiscreteActions::AppendText(std::string& text, const Action& action) const {
  const Result<int> kind = ToKind(action);
  if (!kind || !action.others.empty()) {
    text += fmt::format("{} {} {} {}", Printable(action.action, 20), action.element_id,
                        Printable(action.param, 20), Printable(action.magnitude, 20));
    if (!action.others.empty()) text += ' ' + Printable(codec::ToJson(action.others), 200);
    return;
  }
  text += action.action;
  if (*kind == kNoOpKind) return;
  const fmt::format_int element(action.element_id);
  text.append(1, ' ').append(element.data(), element.size()).append(1, ' ').append(action.param);
  if (*kind < kFirstAlign) text.append(1, ' ').append(action.magnitude);
}

StoredAction DiscreteActions::Store(const Action& action) const {
  if (const std::optional<int> flat_index = ExactFlatIndex(action)) return *flat_index;
  return codec::ToJson(action);
}

Result<Action> DiscreteActions::Load(const StoredAction& stored) const {
  if (const auto* flat_index = std::get_if<std::int64_t>(&stored)) {
    return Action::FromFlat(*flat_index);
  }
  Action action = LE_TRY(codec::FromJson<Action>(std::get<std::string>(stored)));
  LE_TRY(CheckFields(action, own_fields()));
  return action;
}

}  // namespace layoutenv
