// Rulesets are named, versioned, and immutable once released: changed numbers need a new entry.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "common/core/error.h"
#include "common/layout/scorer.h"

namespace layoutenv {

struct Ruleset {
  std::string_view name;   // With its version, as episodes store it.
  std::string_view alias;  // Means this version for good.
  Metrics weights;
  Metrics attainable;       // What a good layout reaches. Feedback measures shortfalls from it.
  double bonus_threshold;   // The gain in Q from which the last step earns its bonus.
  bool squashes_reward;     // Into (0, 1).
  bool uses_start;          // Q reads the start's boxes and the noise, so observations show them.
  bool estimates_saliency;  // For a background that comes without a map.
  std::unique_ptr<Scorer> (*make_scorer)(const Scene& scene, const Metrics& weights);
};

std::span<const Ruleset> Rulesets();

// By name or alias.
Result<const Ruleset*> FindRuleset(std::string_view name);

const Ruleset& ClassicRuleset();
const Ruleset& StandardRuleset();

// A ruleset with an episode's overrides.
struct Rules {
  Rules() : Rules(StandardRuleset()) {}
  explicit Rules(const Ruleset& base) : ruleset(&base), weights(base.weights) {}

  const Ruleset* ruleset;
  Metrics weights;
  bool terminal_bonus = true;
};

}  // namespace layoutenv
