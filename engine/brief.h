// A brief says what a design means, as rules between its elements, and a defect is a rule that a
// layout breaks. Both are plain values. docs/rules.md defines each kind of rule.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "common/core/fields.h"
#include "common/core/names.h"

namespace layoutenv {
namespace codec {
struct FieldCounter;
struct FieldWriter;
}  // namespace codec

// The most ids that the rules of a user's brief may list, in all.
inline constexpr std::size_t kMaxBriefIds = 2048;

enum class RuleKind : std::uint8_t {
  kInside,
  kLayered,
  kStack,
  kRow,
  kLine,
  kCentred,
  kBalanced,
  kMargin,
  kSize,
  kStay,
  kApart,
  kClear,
};
constexpr auto Names(RuleKind) {
  return std::to_array<std::string_view>({"inside", "layered", "stack", "row", "line", "centred",
                                          "balanced", "margin", "size", "stay", "apart", "clear"});
}

// A box's edges and centre lines, in the order of Anchors.
enum class Anchor : std::uint8_t { kLeft, kCentreX, kRight, kTop, kCentreY, kBottom };
constexpr auto Names(Anchor) {
  return std::to_array<std::string_view>(
      {"LEFT", "CENTER_X", "RIGHT", "TOP", "CENTER_Y", "BOTTOM"});
}

// Axis 0 is x, and axis 1 is y. Side 0 is the left or top edge, 1 the centre, and 2 the far edge.
constexpr int AxisOf(Anchor anchor) { return static_cast<int>(anchor) / 3; }
constexpr int SideOf(Anchor anchor) { return static_cast<int>(anchor) % 3; }
constexpr Anchor AnchorAt(int axis, int side) { return static_cast<Anchor>(3 * axis + side); }

// Lengths are fractions of the canvas. Each kind uses only some of the optional members.
struct Rule {
  RuleKind kind = RuleKind::kApart;
  std::vector<int> elements;
  std::optional<int> target = {};  // An element. Without one, the rule is about the canvas.
  std::optional<Anchor> anchor = {};
  std::optional<double> min = {};
  std::optional<double> max = {};
  std::optional<double> w = {};
  std::optional<double> h = {};
  std::optional<double> tolerance = {};
  std::optional<std::string> text = {};  // The rule as a sentence. Only observations have it.

  bool operator==(const Rule&) const = default;

  static constexpr bool kStrict = true;
  // What is absent is not written.
  template <class Visitor>
  static void Fields(auto& self, Visitor& visit) {
    visit.Required("kind", self.kind);
    visit.Required("elements", self.elements);
    const auto field = [&](std::string_view name, auto& member) {
      constexpr bool kWrites = std::is_same_v<Visitor, codec::FieldWriter> ||
                               std::is_same_v<Visitor, codec::FieldCounter>;
      if (!kWrites || member) visit(name, member);
    };
    LE_VISIT(target, anchor, min, max, w, h, tolerance, text);
  }
};

using Brief = std::vector<Rule>;

// Checks the form of a user's rules for a layout of that many elements. The error names the rule.
Result<> CheckBrief(const Brief& brief, std::size_t elements);

// The params of MOVE and RESIZE, in pairs that raise and lower cx, cy, w and h.
enum class Direction : std::uint8_t {
  kRight,
  kLeft,
  kDown,
  kUp,
  kWider,
  kNarrower,
  kTaller,
  kShorter,
};
constexpr auto Names(Direction) {
  return std::to_array<std::string_view>(
      {"RIGHT", "LEFT", "DOWN", "UP", "WIDER", "NARROWER", "TALLER", "SHORTER"});
}

// Changing the first of the elements by `amount` in `direction` mends it, though it may break
// another rule. A rule has a defect for each element that breaks it.
struct Defect {
  int rule = 0;  // Its place in the brief.
  RuleKind kind = RuleKind::kApart;
  std::vector<int> elements;
  Direction direction = Direction::kRight;
  double amount = 0;
  std::string text;

  bool operator==(const Defect&) const = default;

  LE_FIELDS(rule, kind, elements, direction, amount, text);
};

// One element's defects as numbers. For each metric's rules it has how far the element must go
// right, left, down and up, and then how much wider, narrower, taller and shorter it must become.
// A negative number says that it may go that far the other way.
using DefectRow = std::array<std::array<float, 4>, 7>;

}  // namespace layoutenv
