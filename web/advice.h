// Computes what the web page tells a player beyond the observation. Each function works on a
// snapshot, so the episode does not change, and returns JSON.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/wire/snapshot.h"

namespace layoutenv::web {

// The box and the score after each edit of the element.
Result<std::string> EffectsJson(const wire::Snapshot& snapshot, int element);

// A built-in agent's next actions: up to `limit`, and fewer in a large layout, to bound the work.
// They are among those that the episode's track allows.
Result<std::string> PlanJson(const wire::Snapshot& snapshot, std::optional<Track> track,
                             std::string_view agent, int limit);

// The saliency map as a grey PNG, whose brightest pixel is white.
Result<std::string> SaliencyJson(const wire::Snapshot& snapshot);

// Each element's left, top, right and bottom, unrounded.
std::string CornersJson(const wire::Snapshot& snapshot);

}  // namespace layoutenv::web
