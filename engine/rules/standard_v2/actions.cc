#include "engine/rules/standard_v2/actions.h"

#include <fmt/format.h>

#include "engine/layout_codec.h"
#include "engine/simulation.h"

namespace layoutenv::standard_v2 {
namespace {

constexpr auto kOwnFields =
    std::to_array<std::string_view>({"cx", "cy", "w", "h", "target_id", "element_ids", "edits"});
constexpr auto kVerbs =
    std::to_array<std::string_view>({"MOVE", "RESIZE", "ALIGN", "SNAP", "NO_OP", "PLACE", "LIST"});
// The least that an observation does not round to nothing.
constexpr double kSmallestSide = 0.0005;

// The fields of Action::others.
struct Extras {
  std::optional<double> cx, cy, w, h;
  std::optional<codec::Packed> target_id;
  std::optional<std::vector<int>> element_ids;
  std::optional<std::vector<codec::Packed>> edits;

  static Result<Extras> Of(const Action& action) {
    return codec::Unpack<Extras>(codec::Pack(action.others));
  }
  bool has_numbers() const { return cx || cy || w || h; }

  LE_FIELDS(cx, cy, w, h, target_id, element_ids, edits);
};

Result<> CheckUse(const Action& action, const Extras& extras) {
  const std::string& verb = action.action;
  if (std::ranges::count(kVerbs, verb) == 0) {
    return BadRequest("action {} is not one of {}", Quote(verb), Join(kVerbs));
  }
  const bool is_list = verb == "LIST";
  if (is_list != extras.edits.has_value()) return BadRequest("LIST and edits go together");
  if (verb != "PLACE" && extras.has_numbers())
    return BadRequest("cx, cy, w and h are only for PLACE");
  if (verb == "PLACE" && !extras.has_numbers())
    return BadRequest("PLACE needs one of cx, cy, w and h");
  if (verb != "ALIGN" && extras.target_id) return BadRequest("target_id is only for ALIGN");
  if (extras.element_ids &&
      (is_list || verb == "RESIZE" || verb == "NO_OP" || extras.w || extras.h)) {
    return BadRequest("element_ids can only be moved, by MOVE, ALIGN, SNAP or PLACE's cx and cy");
  }
  return {};
}

Result<std::vector<int>> SubjectsOf(const Action& action, const Extras& extras, std::size_t count) {
  const int last = static_cast<int>(count) - 1;
  if (!extras.element_ids) {
    LE_TRY(CheckRange("element_id", action.element_id, 0, last));
    return std::vector{static_cast<int>(action.element_id)};
  }
  if (extras.element_ids->empty()) return BadRequest("element_ids is empty");
  ElementSet named;
  for (const int element : *extras.element_ids) {
    LE_TRY(CheckRange("element_ids", element, 0, last));
    if (named[element]) return BadRequest("element_ids has {} twice", element);
    named[element] = true;
  }
  return *extras.element_ids;
}

Box BoundsOf(std::span<const int> subjects, std::span<const Box> boxes) {
  Box bounds = boxes[subjects[0]];
  for (const int element : subjects.subspan(1)) {
    const Box& box = boxes[element];
    bounds = Box::FromCorners(
        std::min(bounds.left(), box.left()), std::min(bounds.top(), box.top()),
        std::max(bounds.right(), box.right()), std::max(bounds.bottom(), box.bottom()));
  }
  return bounds;
}

Result<Box> Placed(const Box& box, const Extras& extras) {
  if (extras.cx) LE_TRY(CheckRange("cx", *extras.cx, -kMaxCoordinate, kMaxCoordinate));
  if (extras.cy) LE_TRY(CheckRange("cy", *extras.cy, -kMaxCoordinate, kMaxCoordinate));
  if (extras.w) LE_TRY(CheckRange("w", *extras.w, kSmallestSide, 2 * kMaxCoordinate));
  if (extras.h) LE_TRY(CheckRange("h", *extras.h, kSmallestSide, 2 * kMaxCoordinate));
  return Box{extras.cx.value_or(box.cx), extras.cy.value_or(box.cy), extras.w.value_or(box.w),
             extras.h.value_or(box.h)};
}

Result<Box> TargetOf(const codec::Packed& id, std::span<const int> subjects,
                     std::span<const Box> boxes) {
  if (id.data == codec::Pack(std::string_view("canvas"))) return kCanvas;
  const Result<int> target = codec::Unpack<int>(id.data);
  if (!target || *target < 0 || std::cmp_greater_equal(*target, boxes.size())) {
    return BadRequest("target_id must be \"canvas\", or an id from 0 to {}", boxes.size() - 1);
  }
  if (std::ranges::count(subjects, *target) == 0) return boxes[*target];
  return BadRequest("target_id {} is an element that the edit moves", *target);
}

// Returns where the action puts the box around its subjects.
Result<Box> Destination(const Action& action, const Extras& extras, std::span<const int> subjects,
                        std::span<const Box> boxes) {
  Box bounds = BoundsOf(subjects, boxes);
  if (action.action == "PLACE") return Placed(bounds, extras);
  const int kind = KindOf(LE_TRY(ToFlat({0, action.action, action.param, action.magnitude}, 1)));
  if (extras.target_id) {
    const int anchor = kind - kFirstAlign;
    const Box target = LE_TRY(TargetOf(*extras.target_id, subjects, boxes));
    (anchor < 3 ? bounds.cx : bounds.cy) += Anchors(target)[anchor] - Anchors(bounds)[anchor];
    return bounds;
  }
  std::vector<Box> seen = {bounds};
  for (int element = 0; std::cmp_less(element, boxes.size()); ++element) {
    if (std::ranges::count(subjects, element) == 0) seen.push_back(boxes[element]);
  }
  return EditedBox(seen, 0, kind);
}

Result<Edit> ResolveOne(const Action& action, const Extras& extras, std::span<const Box> boxes) {
  if (action.action == "NO_OP")
    return ToFlat(action, 1).map([](int) { return Edit{.ends_episode = true}; });
  const std::vector<int> subjects = LE_TRY(SubjectsOf(action, extras, boxes.size()));
  const Box to = LE_TRY(Destination(action, extras, subjects, boxes));
  if (subjects.size() == 1) return Edit{{{subjects[0], to}}};
  const Box from = BoundsOf(subjects, boxes);
  Edit edit;
  for (const int element : subjects) {
    const auto [cx, cy, w, h] = boxes[element];
    edit.boxes.push_back({element, {cx + (to.cx - from.cx), cy + (to.cy - from.cy), w, h}});
  }
  return edit;
}

Result<Edit> ResolveItem(const codec::Packed& item, std::span<const Box> boxes) {
  codec::Parser parser;
  const codec::Value value = LE_TRY(parser.Parse(item.data));
  if (!codec::IsMap(value)) {
    return ResolveOne(Action::FromFlat(LE_TRY(codec::Decode<std::int64_t>(value))), {}, boxes);
  }
  const auto action = LE_TRY(codec::Decode<Action>(value));
  LE_TRY(CheckFields(action, kOwnFields));
  const Extras extras = LE_TRY(Extras::Of(action));
  LE_TRY(CheckUse(action, extras));
  if (extras.edits) return BadRequest("a list cannot hold a list");
  // In a list, a default would hide a slip.
  if (codec::Find(value, "action") == nullptr) return BadRequest("an edit needs an action");
  if (action.action != "NO_OP" && !extras.element_ids &&
      codec::Find(value, "element_id") == nullptr) {
    return BadRequest("{} needs element_id or element_ids", action.action);
  }
  return ResolveOne(action, extras, boxes);
}

Result<Edit> ResolveList(std::span<const codec::Packed> items, std::span<const Box> boxes) {
  if (items.empty() || items.size() > kMaxEdits) {
    return BadRequest("a list has 1 to {} edits, not {}", kMaxEdits, items.size());
  }
  std::vector<Box> edited(boxes.begin(), boxes.end());
  Edit whole;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (whole.ends_episode) return BadRequest("NO_OP may only be the last of the edits");
    const Edit edit = LE_TRY_IN(fmt::format("edits[{}]", i), ResolveItem(items[i], edited));
    ApplyEdit(edit.boxes, edited);
    whole.ends_episode = edit.ends_episode;
  }
  for (int element = 0; std::cmp_less(element, boxes.size()); ++element) {
    if (edited[element] != boxes[element]) whole.boxes.push_back({element, edited[element]});
  }
  return whole;
}

Result<Edit> ResolveAny(const Action& action, std::span<const Box> boxes) {
  const Extras extras = LE_TRY(Extras::Of(action));
  LE_TRY(CheckUse(action, extras));
  return extras.edits ? ResolveList(*extras.edits, boxes) : ResolveOne(action, extras, boxes);
}

}  // namespace

std::vector<ActionInfo> DesignerActions::Describe() const {
  std::vector<ActionInfo> infos = DiscreteActions::Describe();
  infos.insert(infos.end(), {{"PLACE"}, {"LIST"}});
  return infos;
}

std::span<const std::string_view> DesignerActions::own_fields() const { return kOwnFields; }

Result<Edit> DesignerActions::Resolve(const Action& action, const Scene& scene,
                                      std::span<const Box> boxes) const {
  if (action.others.empty()) {
    if (Result<Edit> edit = DiscreteActions::Resolve(action, scene, boxes)) return edit;
  }
  Result<Edit> edit = ResolveAny(action, boxes);
  // An agent is shown only the message.
  if (!edit) return BadRequest("{}", edit.error().Text());
  return edit;
}

void DesignerActions::AppendText(std::string& text, const Action& action) const {
  if (action.others.empty()) {
    DiscreteActions::AppendText(text, action);
    return;
  }
  const Result<Extras> extras = Extras::Of(action);
  if (!extras || !CheckUse(action, *extras)) {
    DiscreteActions::AppendText(text, action);
    return;
  }
  const auto out = std::back_inserter(text);
  if (extras->edits) {
    fmt::format_to(out, "LIST of {}", extras->edits->size());
    return;
  }
  text += action.action;
  if (action.action == "NO_OP") return;
  if (extras->element_ids) {
    text += ' ' + Printable(fmt::format("{}", fmt::join(*extras->element_ids, "+")), 60);
  } else {
    fmt::format_to(out, " {}", action.element_id);
  }
  if (action.action != "PLACE") text += ' ' + Printable(action.param, 20);
  if (action.action == "MOVE" || action.action == "RESIZE")
    text += ' ' + Printable(action.magnitude, 20);
  for (const auto& [name, number] :
       {std::pair("cx", extras->cx), {"cy", extras->cy}, {"w", extras->w}, {"h", extras->h}}) {
    if (number) fmt::format_to(out, " {} {:.4g}", name, *number);
  }
  if (extras->target_id) {
    const Result<int> target = codec::Unpack<int>(extras->target_id->data);
    text += target ? fmt::format(" to {}", *target) : " to the canvas";
  }
}

}  // namespace layoutenv::standard_v2
