// The five discrete actions: MOVE, RESIZE, ALIGN, SNAP and NO_OP. Every ruleset has them, since
// arrays, `lookahead` and the built-in agents name them by their flat indices. A ruleset that has
// more derives its set from DiscreteActions.
#pragma once

#include <array>

#include "engine/action.h"

namespace layoutenv {

// An element has 31 kinds of edit. MOVE and RESIZE go by param, then magnitude.
inline constexpr int kFirstMove = 0;
inline constexpr int kFirstResize = 12;
inline constexpr int kFirstAlign = 24;
inline constexpr int kSnap = 30;
inline constexpr int kEditsPerElement = 31;

inline constexpr std::array<double, 3> kMagnitudes = {0.01, 0.05, 0.1};

// A flat index is 0 for NO_OP, and otherwise names an element and a kind of edit.
inline constexpr int kNoOp = 0;
constexpr int FlatIndex(int element, int kind) { return 1 + kEditsPerElement * element + kind; }
constexpr int ElementOf(int flat_index) { return (flat_index - 1) / kEditsPerElement; }
constexpr int KindOf(int flat_index) { return (flat_index - 1) % kEditsPerElement; }
constexpr int ActionCount(std::size_t elements) { return FlatIndex(static_cast<int>(elements), 0); }

// Returns the flat index, or why the action is invalid in a layout of that many elements.
Result<int> ToFlat(const Action& action, std::size_t elements);

// Returns the flat index from which Action::FromFlat gives this very action back, if there is one.
std::optional<int> ExactFlatIndex(const Action& action);

// Returns where an edit of that kind puts the element.
Box EditedBox(std::span<const Box> boxes, int element, int kind);

// An action is stored as its exact flat index if it has one, and otherwise as JSON. Only Describe
// and Resolve need overriding for a further action.
class DiscreteActions : public ActionSet {
 public:
  std::vector<ActionInfo> Describe() const override;
  Result<Edit> Resolve(const Action& action, const Scene& scene,
                       std::span<const Box> boxes) const override;
  bool AreSame(const Action& a, const Action& b) const override;
  std::optional<int> FlatIndexOf(const Action& action) const override;
  void AppendText(std::string& text, const Action& action) const override;
  StoredAction Store(const Action& action) const override;
  Result<Action> Load(const StoredAction& stored) const override;
};

}  // namespace layoutenv
