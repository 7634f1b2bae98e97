// Makes the brief of a scene. These functions keep no state, and their results are part of the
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
// Those in `always` get the mildest rule even if they break it.
void DeriveClearances(std::span<const Box> design, const SaliencyMap& saliency,
                      const ElementSet& always, Brief& brief);

// Returns the texts and symbols, by their types. Anything on one of them hides it.
ElementSet ContentOf(const Layout& layout);

// Appends the rules about places for a layout whose design is not known. They yield to those that
// the brief has already.
void InferPlaces(const Layout& layout, Brief& brief);

}  // namespace layoutenv::standard_v2
