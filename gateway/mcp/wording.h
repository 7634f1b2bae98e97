// Puts episodes and defects into words for a model. The texts about an episode follow from what any
// client is sent, so they cannot tell what it hides. These functions keep no state.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/grade.h"
#include "engine/observation.h"

namespace layoutenv::mcp {

// The goal, and advice that suits what the episode shows. It needs a ruleset with a brief.
std::string GoalText(const Observation& observation, bool has_picture);

// The canvas, the elements and the brief.
std::string LayoutText(const Observation& observation);

// Only the boxes that are not where they started.
std::string ChangesText(const Observation& observation);

// The steps that are left, and the defects or whatever else the episode shows of its score.
std::string StandingText(const Observation& seen);

std::string VerdictText(const Observation& last, const EpisodeGrade& grade);

// Lists up to `limit` defects below the heading, and counts the rest. It is empty if there are
// none.
std::string DefectList(std::string_view heading, std::span<const Defect> defects,
                       std::size_t limit);

}  // namespace layoutenv::mcp
