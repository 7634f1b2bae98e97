#include "engine/rules/standard_v2/relations.h"

namespace layoutenv::standard_v2 {
namespace {

// No more padding than this is asked of everything on a plate. Margins say the rest.
constexpr Length kMostPadding = 20'000;
// Two elements are in line by design if they are this exactly so, or else this near each other.
constexpr Length kExact = 200;
constexpr Length kNeighbourly = 50'000;

// Orders the elements by area, and like ones by id.
bool IsSmaller(const AnchorTable& anchors, int a, int b) {
  const auto area = [&](int i) { return std::int64_t{anchors.Size(i, 0)} * anchors.Size(i, 1); };
  return std::pair(area(a), b) < std::pair(area(b), a);
}

Length Padding(const AnchorTable& anchors, int element, int plate) {
  return std::min({anchors.Margin(element, plate, 0, 0), anchors.Margin(element, plate, 0, 2),
                   anchors.Margin(element, plate, 1, 0), anchors.Margin(element, plate, 1, 2)});
}

}  // namespace

Nesting::Nesting(const AnchorTable& anchors)
    : parent(anchors.canvas(), anchors.canvas()), below(anchors.canvas()) {
  const int count = anchors.canvas();
  for (int element = 0; element < count; ++element) {
    for (int plate = 0; plate < count; ++plate) {
      if (Padding(anchors, element, plate) < -kSame || !IsSmaller(anchors, element, plate))
        continue;
      below[element][plate] = true;
      int& smallest = parent[element];
      if (smallest == count || IsSmaller(anchors, plate, smallest)) smallest = plate;
    }
  }
}

void AddLayers(const AnchorTable& anchors, const Nesting& nesting, Brief& brief) {
  const int count = anchors.canvas();
  // By element: its parent, the parent's parent, and so on.
  const auto is_ancestor = [&](int plate, int element) {
    while (element != count && element != plate) element = nesting.parent[element];
    return element == plate;
  };
  for (int plate = 0; plate < count; ++plate) {
    Rule inside{RuleKind::kInside, {}, plate};
    Rule layered{RuleKind::kLayered, {}, plate};
    Length padding = 2 * kMostPadding;
    for (int element = 0; element < count; ++element) {
      if (nesting.parent[element] == plate) {
        inside.elements.push_back(element);
        padding = std::min(padding, Padding(anchors, element, plate));
      } else if (std::max(anchors.Gap(element, plate, 0), anchors.Gap(element, plate, 1)) <
                     -kSame &&
                 IsSmaller(anchors, element, plate) && !is_ancestor(plate, element)) {
        layered.elements.push_back(element);
      }
    }
    inside.min = ToFraction(Floor(std::min(padding / 2, padding - 2 * kSame), 1'000));
    if (!inside.elements.empty()) brief.push_back(std::move(inside));
    if (!layered.elements.empty()) brief.push_back(std::move(layered));
  }
}

Brief FindLines(const AnchorTable& anchors, int axis, const ElementSet& uncentred) {
  struct Line {
    int size;
    int side;
    int first;
    ElementSet members;
  };
  std::vector<Line> lines;
  std::array<std::pair<Length, int>, kMaxElements> places;
  for (const int side : {0, 1, 2}) {
    int count = 0;
    for (int element = 0; element < anchors.canvas(); ++element) {
      if (side != 1 || !uncentred[element])
        places[count++] = {anchors.At(element, axis, side), element};
    }
    std::sort(places.begin(), places.begin() + count);
    for (int first = 0, end = 0; first < count; first = end) {
      // A stray just before an exact line must not cut that line in two.
      const auto end_of = [&](int from) {
        int to = from + 1;
        while (to < count && places[to].first - places[from].first <= kSame) ++to;
        return to;
      };
      end = end_of(first);
      if (end - first < 2) continue;
      if (end_of(first + 1) - (first + 1) >= end - first) {
        end = first + 1;
        continue;
      }
      const auto [place, element] = places[first];
      const bool is_chance =
          end - first == 2 && places[first + 1].first - place > kExact &&
          anchors.Gap(element, places[first + 1].second, 1 - axis) > kNeighbourly;
      if (is_chance) continue;
      Line& line = lines.emplace_back(Line{end - first, side, element, {}});
      for (int i = first; i < end; ++i) line.members[places[i].second] = true;
    }
  }
  std::ranges::sort(lines, {}, [](const Line& l) { return std::tuple(-l.size, l.side, l.first); });

  Brief rules;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    const auto implies = [&](const Line& longer) {
      return (line->members & ~longer.members).none();
    };
    if (std::any_of(lines.begin(), line, implies)) continue;
    Rule& rule = rules.emplace_back(Rule{RuleKind::kLine, {}, {}, AnchorAt(axis, line->side)});
    rule.elements.reserve(line->size);
    for (int element = 0; element < anchors.canvas(); ++element) {
      if (line->members[element]) rule.elements.push_back(element);
    }
  }
  return rules;
}

}  // namespace layoutenv::standard_v2
