// Fills in the default prompts of `layoutenv-agent`. Their wording is in the Python package's
// agent/prompt.json, which is built into the program. These functions keep no state.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/observation.h"

namespace layoutenv::analysis {

std::string SystemPrompt();

// The line by which later prompts recall a step. `error` is empty for a valid action.
std::string RecalledStep(int number, const Action& action, double q_change, std::string_view error);

// `recalled` has a line for each step so far.
std::string UserPrompt(const Observation& observation, const Metrics& weights, bool has_picture,
                       std::span<const std::string> recalled);

// The answer that the system prompt asks for.
std::string ModelAnswer(const Action& action);

}  // namespace layoutenv::analysis
