// The rules that every brief has, whether it is derived or inferred.
#include <numeric>

#include "engine/rules/standard_v2/constraints.h"
#include "engine/rules/standard_v2/derivation.h"

namespace layoutenv::standard_v2 {
namespace {

ElementSet NamedBy(const Brief& brief, RuleKind kind) {
  ElementSet named;
  for (const Rule& rule : brief) {
    if (rule.kind != kind) continue;
    for (const int element : rule.elements) named[element] = true;
  }
  return named;
}

void AddLocksAndGroups(const Layout& start, Brief& brief) {
  const std::vector<Element>& elements = start.elements;
  Rule locks{.kind = RuleKind::kStay, .tolerance = kFirmly};
  for (int id = 0; std::cmp_less(id, elements.size()); ++id) {
    if (elements[id].locked) locks.elements.push_back(id);
  }
  if (!locks.elements.empty()) brief.push_back(std::move(locks));

  const ElementSet staying = NamedBy(brief, RuleKind::kStay);
  for (int id = 0; std::cmp_less(id, elements.size()); ++id) {
    if (elements[id].group.empty()) continue;
    const auto first = static_cast<int>(
        std::ranges::find(elements, elements[id].group, &Element::group) - elements.begin());
    if (first == id || (staying[first] && staying[id])) continue;
    const Box& own = elements[id].box;
    const Box& other = elements[first].box;
    brief.push_back(
        Firm({RuleKind::kMargin, {id}, first, Anchor::kLeft}, own.left() - other.left()));
    brief.push_back(Firm({RuleKind::kMargin, {id}, first, Anchor::kTop}, own.top() - other.top()));
  }
}

}  // namespace

Rule Firm(Rule rule, double length) {
  rule.min = Round<4>(length - kFirmly);
  rule.max = Round<4>(length + kFirmly);
  return rule;
}

void CompleteBrief(const Layout& start, std::span<const Box> design, Brief& brief) {
  AddLocksAndGroups(start, brief);
  const ElementSet sized = NamedBy(brief, RuleKind::kSize);
  std::vector<int> all(start.elements.size());
  std::iota(all.begin(), all.end(), 0);
  Rule kept{RuleKind::kSize, all};
  std::erase_if(kept.elements, [&](int id) {
    const Element& element = start.elements[id];
    if (design.empty() || (design[id].w == element.box.w && design[id].h == element.box.h)) {
      return sized[id] && !element.locked && element.group.empty();
    }
    const auto stated = [](double side) { return std::max(Round<3>(side), 0.001); };
    brief.push_back({.kind = RuleKind::kSize,
                     .elements = {id},
                     .w = stated(design[id].w),
                     .h = stated(design[id].h)});
    return true;
  });
  if (!kept.elements.empty()) brief.push_back(std::move(kept));
  // The layout's own rule must not let the elements that it leaves out overlap.
  auto apart = std::ranges::find(brief, RuleKind::kApart, &Rule::kind);
  if (apart == brief.end()) apart = brief.insert(apart, {RuleKind::kApart});
  apart->elements = std::move(all);
  std::ranges::for_each(brief, FillDefaults);
}

}  // namespace layoutenv::standard_v2
