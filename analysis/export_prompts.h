// Fills in the default prompts of `layoutenv-agent`. Their wording is in the Python package's
// agent/prompt.json, which is built into the program. These functions keep no state.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/observation.h"

namespace layoutenv::analysis {

std::string SystemPrompt(const Observation& observation, bool has_picture);

// `recalled` has a line for each step so far.
std::string UserPrompt(const Observation& observation, const Metrics& weights, bool has_picture,
                       std::span<const std::string> recalled);

// Returns the line by which later prompts recall the step that led to this state. `unreadable` says
// why a model's reply gave no action, if it gave none.
std::string RecalledStep(const EpisodeState& state, std::string_view unreadable);

// Returns the answer that the system prompt asks for, which gives the step that led to this state.
std::string ModelAnswer(const EpisodeState& state);

}  // namespace layoutenv::analysis
