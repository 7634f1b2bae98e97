#include "common/layout/ruleset.h"

#include <array>
#include <vector>

#include "common/core/text.h"
#include "common/layout/classic.h"
#include "common/layout/standard.h"

namespace layoutenv {
namespace {

constexpr std::array<Ruleset, 2> kRulesets = {{
    {
        .name = "classic-v1",
        .alias = "classic",
        .weights = {{2, 3, 1, 1, 0.5, 1}},
        .attainable = {{0, 0, 0, 1, 1, 1}},
        .bonus_threshold = 0.15,
        .squashes_reward = true,
        .uses_start = false,
        .estimates_saliency = false,
        .make_scorer = MakeClassicScorer,
    },
    // Reads the current and the start's boxes, the types, whether an element has text or a font
    // size, the noise and its kind, and the saliency. Never the design.
    {
        .name = "standard-v1",
        .alias = "standard",
        .weights = kStandardWeights,
        .attainable = {{0, 0, 0, 0.45, 0.5, 0.98}},
        .bonus_threshold = 0.05,
        .squashes_reward = false,
        .uses_start = true,
        .estimates_saliency = true,
        .make_scorer = MakeStandardScorer,
    },
}};

}  // namespace

std::span<const Ruleset> Rulesets() { return kRulesets; }
const Ruleset& ClassicRuleset() { return kRulesets[0]; }
const Ruleset& StandardRuleset() { return kRulesets[1]; }

Result<const Ruleset*> FindRuleset(std::string_view name) {
  for (const Ruleset& ruleset : kRulesets) {
    if (name == ruleset.name || name == ruleset.alias) return &ruleset;
  }
  std::vector<std::string_view> known;
  for (const Ruleset& ruleset : kRulesets) known.insert(known.end(), {ruleset.alias, ruleset.name});
  return BadRequest("{} is not one of {}", Quote(name), Join(known));
}

}  // namespace layoutenv
