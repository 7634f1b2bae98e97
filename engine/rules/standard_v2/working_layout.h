// A WorkingLayout is a user's layout while its faults are being found and mended. It knows what
// each element is, what lies on what, and what may move, and it keeps the reason for each change.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/layout.h"

namespace layoutenv::standard_v2 {

enum class ElementKind : std::uint8_t {
  kText,
  kSymbol,     // A logo or an icon.
  kPlate,      // An underlay or a button, which is made for its label.
  kContainer,  // A card, panel or bar.
  kPicture,
  kShape,  // Any other type. Designers layer shapes and pictures freely, and let them bleed.
};

// The ending of the type's name decides. An element of an unknown type is text if it has some.
ElementKind KindOf(const Element& element);

// An element lies on a larger one that has this share of it.
inline constexpr double kNestedShare = 0.85;

// A box along one axis.
struct Span {
  double low = 0;
  double high = 0;

  double size() const { return high - low; }
  double centre() const { return (low + high) / 2; }
  double At(int side) const { return std::array{low, centre(), high}[side]; }
  Span Shifted(double by) const { return {low + by, high + by}; }
  // It is negative by as much as one must move to clear the other.
  double GapTo(const Span& other) const { return std::max(other.low - high, low - other.high); }
  double Shared(const Span& other) const {
    return std::max(std::min(high, other.high) - std::max(low, other.low), 0.0);
  }

  bool operator==(const Span&) const = default;
};

using Extent = std::array<Span, 2>;

inline Extent Shifted(Extent extent, int axis, double by) {
  extent[axis] = extent[axis].Shifted(by);
  return extent;
}
inline double Area(const Extent& extent) { return extent[0].size() * extent[1].size(); }
inline double SharedArea(const Extent& a, const Extent& b) {
  return a[0].Shared(b[0]) * a[1].Shared(b[1]);
}
// Returns the shortest way by which the two could be parted.
inline double Depth(const Extent& a, const Extent& b) {
  return -std::max(a[0].GapTo(b[0]), a[1].GapTo(b[1]));
}
// Returns how far that edge of `inner` is beyond the same edge of `outer`, or else either edge.
inline double Overhang(const Span& inner, const Span& outer, int side) {
  return (side - 1) * (inner.At(side) - outer.At(side));
}
inline double Overhang(const Span& inner, const Span& outer) {
  return std::max(Overhang(inner, outer, 0), Overhang(inner, outer, 2));
}

// The relation that explains an element's place along one axis.
struct Reason {
  RuleKind kind = RuleKind::kMargin;  // A gap is kStack, along either axis.
  int other = 0;                      // An element, or the canvas's index.
  int side = 0;
  bool is_least = false;  // The gap or margin could also be wider.
};

// The layout must outlive it. Only one thread at a time may use it.
class WorkingLayout {
 public:
  explicit WorkingLayout(const Layout& layout);

  // From now on these elements never change, and may say nothing about the others.
  void Fix(const ElementSet& ids, bool are_evidence);

  // The canvas's index, which is also the number of elements.
  int canvas() const { return static_cast<int>(elements_.size()); }
  const Element& element(int id) const { return elements_[id]; }
  ElementKind kind(int id) const { return kinds_[id]; }
  bool IsContent(int id) const { return kinds_[id] <= ElementKind::kSymbol; }
  bool HaveSameType(int a, int b) const { return types_[a] == types_[b]; }
  const Extent& extent(int id) const { return extents_[id]; }
  const Span& span(int id, int axis) const { return extents_[id][axis]; }
  double Gap(int a, int b, int axis) const { return span(a, axis).GapTo(span(b, axis)); }
  Box box(int id) const;
  const std::optional<Reason>& reason(int id, int axis) const { return reasons_[id][axis]; }

  // Works out the answers below again. Changes leave them as they were until then.
  void Survey();
  // How far apart two anchors may be that were meant to be the same.
  double precision() const { return precision_; }
  // The shortest shift that is worth making.
  double least_shift() const;
  // Whether the boxes were placed by eye or traced from a picture, and not snapped into line.
  bool is_rough() const { return is_rough_; }
  // The smallest element that it lies on, or the canvas's index.
  int parent(int id) const { return parents_[id]; }
  // The element, all that lies on it, and their groups. These usually move together.
  const ElementSet& family(int id) const { return families_[id]; }
  // Whether its place says anything about another's. That of a speck or a copy does not.
  bool IsEvidence(int id) const { return !no_evidence_[id]; }
  int evidence_count() const { return canvas() - static_cast<int>(no_evidence_.count()); }

  const ElementSet& group(int id) const { return groups_[id]; }
  bool MayMove(const ElementSet& ids) const { return (ids & fixed_).none(); }
  bool MayResize(int id) const { return !fixed_[id] && elements_[id].group.empty(); }
  bool IsSpeck(int id) const;
  // Whether it is a panel that spans the canvas across the axis, and so may be docked along it.
  bool IsBar(int id, int axis) const {
    return kind(id) == ElementKind::kContainer && span(id, 1 - axis).size() > 1 - precision_;
  }
  // Returns the part of a text's frame at `place` that its letters may fill. They begin at the top,
  // and at the left or in the middle. Without the text and its size, that is the whole frame.
  Extent InkAt(int id, Extent place) const;
  // Whether the two have the same type and about the same area, so that neither can hold the other.
  bool AreTwins(int a, int b) const;
  // Whether the two have the same type and text, and nearly the same box.
  bool AreCopies(int a, int b) const;
  // Whether one of two copies is a little off the other on purpose. An exact copy is a mistake, and
  // so is any copy of a box that is said to be content but has none.
  bool IsShadow(int a, int b) const {
    return extent(a) != extent(b) && (elements_[a].has_text() || elements_[b].has_text() ||
                                      kind(a) > ElementKind::kContainer);
  }

  // Moves `lead` for that reason, and the rest of `moving` with it.
  void Shift(int lead, const ElementSet& moving, int axis, double by, const Reason& reason);
  // A span that keeps its centre needs no reason.
  void Resize(int id, int axis, const Span& to, const std::optional<Reason>& reason);

 private:
  void FindParents();

  std::span<const Element> elements_;
  std::vector<ElementKind> kinds_;
  std::vector<std::vector<double>> line_widths_;  // Of a text whose size is known, unwrapped.
  std::vector<int> types_;                        // The first element of the same type.
  std::vector<ElementSet> groups_;
  ElementSet fixed_;
  ElementSet ignored_;
  std::vector<Extent> extents_;
  std::vector<std::array<std::optional<Reason>, 2>> reasons_;

  double pixel_;
  double precision_ = 0;
  bool is_rough_ = false;
  std::vector<int> parents_;
  std::vector<ElementSet> families_;
  ElementSet no_evidence_;
};

// Calls visit(id) for each element of the set.
void ForEachIn(const ElementSet& ids, int count, auto visit) {
  for (int id = 0; id < count; ++id) {
    if (ids[id]) visit(id);
  }
}

}  // namespace layoutenv::standard_v2
