// Without a design, the layout itself is the only evidence. What lies on something stays there,
// what is nearly in line was meant to be, and text belongs on the canvas and off other text.
#include <numeric>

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

// Keeps only lines that tie no two elements twice, so that they can all be met.
void AddLines(const AnchorTable& anchors, int axis, const ElementSet& placed, Brief& brief) {
  std::vector<int> group(anchors.canvas());
  std::iota(group.begin(), group.end(), 0);
  for (Rule& line : FindLines(anchors, axis, kSlip, {})) {
    ElementSet joined;
    std::erase_if(line.elements, [&](int element) {
      const bool is_tied = placed[element] || joined[group[element]];
      if (!is_tied) joined[group[element]] = true;
      return is_tied;
    });
    if (line.elements.size() < 2) continue;
    std::ranges::replace_if(
        group, [&](int id) { return joined[id]; }, int{group[line.elements[0]]});
    brief.push_back(std::move(line));
  }
}

}  // namespace

void InferPlaces(const Layout& layout, Brief& brief) {
  using enum RuleKind;
  const ElementSet ordered = NamedBy(brief, {kStack, kRow, kInside, kApart});
  const ElementSet placed =
      NamedBy(brief, {kInside, kStack, kRow, kLine, kCentred, kBalanced, kMargin, kStay});
  const ElementSet has_margin = NamedBy(brief, {kMargin, kStay});
  const AnchorTable anchors(layout.Boxes());
  const auto has_text = [&](int element) { return layout.elements[element].has_text(); };

  Brief layers;
  AddLayers(anchors, Nesting(anchors), layers);
  for (Rule& rule : layers) {
    std::erase_if(rule.elements, [&](int element) {
      return ordered[element] || (has_text(element) && has_text(*rule.target));
    });
    if (!rule.elements.empty()) brief.push_back(std::move(rule));
  }
  for (const int axis : {0, 1}) {
    AddLines(anchors, axis, placed, brief);
    for (const int side : {0, 2}) {
      Rule margin{kMargin, {}, {}, AnchorAt(axis, side), -ToFraction(kUnseen)};
      for (int element = 0; element < anchors.canvas(); ++element) {
        const bool bleeds =
            anchors.Margin(element, anchors.canvas(), axis, side) < 0 && !has_text(element);
        const bool fits = anchors.Size(element, axis) <= kWhole;
        if (fits && !bleeds && !has_margin[element]) margin.elements.push_back(element);
      }
      if (!margin.elements.empty()) brief.push_back(std::move(margin));
    }
  }
}

}  // namespace layoutenv::standard_v2
