// The edits that an agent can make, the same in every ruleset.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "common/core/error.h"
#include "common/layout/geometry.h"

namespace layoutenv {

// An element has 31 kinds of edit. MOVE and RESIZE go by param, then magnitude.
inline constexpr int kFirstMove = 0;
inline constexpr int kFirstResize = 12;
inline constexpr int kFirstAlign = 24;
inline constexpr int kSnap = 30;
inline constexpr int kEditsPerElement = 31;

inline constexpr std::array<double, 3> kMagnitudes = {0.01, 0.05, 0.1};
inline constexpr std::array<std::string_view, 3> kMagnitudeNames = {"SMALL", "MEDIUM", "LARGE"};

// A flat index is 0 for NO_OP, and otherwise names an element and a kind of edit.
inline constexpr int kNoOp = 0;
constexpr int FlatIndex(int element, int kind) { return 1 + kEditsPerElement * element + kind; }
constexpr int ElementOf(int flat_index) { return (flat_index - 1) / kEditsPerElement; }
constexpr int KindOf(int flat_index) { return (flat_index - 1) % kEditsPerElement; }
constexpr int ActionCount(std::size_t elements) { return FlatIndex(static_cast<int>(elements), 0); }

// An action as the agent sent it, which may be invalid.
struct Action {
  std::int64_t element_id = 0;
  std::string action = "NO_OP";
  std::string param = "NONE";
  std::string magnitude = "MEDIUM";

  // Any index has an action: one out of range addresses an element that does not exist.
  static Action FromFlat(std::int64_t flat_index);

  bool operator==(const Action&) const = default;

  static constexpr bool kStrict = true;
  static void Fields(auto& self, auto& field) {
    field("element_id", self.element_id);
    field("action", self.action);
    field("param", self.param);
    field("magnitude", self.magnitude);
  }
};

// The flat index, or why the action is invalid in a layout of that many elements.
Result<int> ToFlat(const Action& action, std::size_t elements);

// The flat index from which FromFlat gives this very action back, if there is one.
std::optional<int> ExactFlatIndex(const Action& action);

// Equal but for what the action ignores: the magnitude of ALIGN and SNAP, the element of NO_OP.
bool SameAction(const Action& a, const Action& b);

// Such as "MOVE 2 LEFT SMALL". Safe to print.
std::string ToText(const Action& action);
void AppendText(std::string& text, const Action& action);

// Where an edit of that kind puts the element.
Box ApplyEdit(std::span<const Box> boxes, int element, int kind);

}  // namespace layoutenv
