// Without a design, the layout itself is the only evidence. What lies on something stays there,
// what is nearly in line was meant to be, and content belongs on the canvas and off other content.
#include <numeric>
#include <utility>

#include "engine/rules/standard_v1/roles.h"
#include "engine/rules/standard_v2/derivation.h"
#include "engine/rules/standard_v2/relations.h"

namespace layoutenv::standard_v2 {
namespace {

// Anchors this near were meant to be the same: an offset of one SMALL move looks like a slip.
constexpr Length kSlip = 10'000;

// Returns the elements that the rules of these kinds name.
ElementSet NamedBy(const Brief& brief, std::initializer_list<RuleKind> kinds) {
  ElementSet named;
  for (const Rule& rule : brief) {
    if (std::ranges::count(kinds, rule.kind) == 0) continue;
    for (const int element : rule.elements) named[element] = true;
  }
  return named;
}

// Returns the elements whose distance to that edge of the canvas the rules state.
ElementSet WithMargin(const Brief& brief, Anchor edge) {
  ElementSet named = NamedBy(brief, {RuleKind::kStay});
  for (const Rule& rule : brief) {
    if (rule.kind != RuleKind::kMargin || rule.target || rule.anchor != edge) continue;
    for (const int element : rule.elements) named[element] = true;
  }
  return named;
}

// Keeps only lines that can be met together: none ties two elements twice, and none ties two that
// overlap, but for centring one on the other.
void AddLines(const AnchorTable& anchors, const Nesting& nesting, int axis,
              const ElementSet& placed, Brief& brief) {
  std::vector<int> group(anchors.canvas());
  std::iota(group.begin(), group.end(), 0);
  for (Rule& line : FindLines(anchors, axis, kSlip, {})) {
    ElementSet joined;
    const std::vector<int> found = std::exchange(line.elements, {});
    for (const int element : found) {
      const auto conflicts = [&](int other) {
        const bool is_nested = nesting.below[element][other] || nesting.below[other][element];
        return std::max(anchors.Gap(element, other, 0), anchors.Gap(element, other, 1)) <
                   -kUnseen &&
               (!is_nested || SideOf(*line.anchor) != 1);
      };
      if (placed[element] || joined[group[element]] ||
          std::ranges::any_of(line.elements, conflicts))
        continue;
      joined[group[element]] = true;
      line.elements.push_back(element);
    }
    if (line.elements.size() < 2) continue;
    std::ranges::replace_if(
        group, [&](int id) { return joined[id]; }, int{group[line.elements[0]]});
    brief.push_back(std::move(line));
  }
}

}  // namespace

ElementSet ContentOf(const Layout& layout) {
  ElementSet content;
  for (std::size_t i = 0; i < layout.elements.size(); ++i) {
    content[i] = standard::RoleOf(layout.elements[i]) <= standard::Role::kContent;
  }
  return content;
}

void InferPlaces(const Layout& layout, Brief& brief) {
  using enum RuleKind;
  const ElementSet ordered = NamedBy(brief, {kStack, kRow, kInside, kApart});
  const ElementSet placed =
      NamedBy(brief, {kInside, kStack, kRow, kLine, kCentred, kBalanced, kMargin, kStay});
  const AnchorTable anchors(layout.Boxes());
  const ElementSet content = ContentOf(layout);

  const Nesting nesting(anchors);
  Brief layers;
  AddLayers(anchors, nesting, layers);
  for (Rule& rule : layers) {
    std::erase_if(rule.elements, [&](int element) {
      return ordered[element] || (content[element] && content[*rule.target]);
    });
    // The brief's own rules may put an element at its plate's edge.
    if (rule.min > 0 && std::ranges::any_of(rule.elements, [&](int id) { return placed[id]; }))
      rule.min = 0;
    if (!rule.elements.empty()) brief.push_back(std::move(rule));
  }
  for (const int axis : {0, 1}) {
    AddLines(anchors, nesting, axis, placed, brief);
    for (const int side : {0, 2}) {
      const ElementSet has_margin = WithMargin(brief, AnchorAt(axis, side));
      Rule margin{kMargin, {}, {}, AnchorAt(axis, side), -ToFraction(kUnseen)};
      for (int element = 0; element < anchors.canvas(); ++element) {
        const bool bleeds =
            anchors.Margin(element, anchors.canvas(), axis, side) < 0 && !content[element];
        const bool fits = anchors.Size(element, axis) <= kWhole;
        if (fits && !bleeds && !has_margin[element]) margin.elements.push_back(element);
      }
      if (!margin.elements.empty()) brief.push_back(std::move(margin));
    }
  }
}

}  // namespace layoutenv::standard_v2
