// Derives the brief of a design. These functions keep no state, and their results are part of the
// ruleset's numbers, since stores keep only the rules that came with a layout.
#pragma once

#include <optional>
#include <span>

#include "engine/scorer.h"

namespace layoutenv::standard_v2 {

// Returns the box around all that is salient, if anything is.
std::optional<Box> SubjectOf(const SaliencyMap& saliency);

// Appends the rules about places that say what the design means. The design meets them.
void DerivePlaces(std::span<const Box> design, const std::optional<Box>& subject, Brief& brief);

// Appends the rules that keep the design's elements off the subject, as far as they are off it.
void DeriveClearances(std::span<const Box> design, const SaliencyMap& saliency, Brief& brief);

// Appends the rules that every brief has: locks and groups hold, sizes stay, and nothing collides.
// It then fills in all defaults. `design` is empty where none is known.
void CompleteBrief(const Layout& start, std::span<const Box> design, Brief& brief);

// The tolerance of what must not change. Observations round a place by half of it.
inline constexpr double kFirmly = 0.001;

// Returns the rule with a range that holds its gap or margin firmly at that length.
Rule Firm(Rule rule, double length);

}  // namespace layoutenv::standard_v2
