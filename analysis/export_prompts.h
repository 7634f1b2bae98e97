// The prompts of `layoutenv-agent` with its default settings. They follow
// clients/python/layoutenv/agent/prompts.py, and tests/python/test_chat_export.py keeps them equal.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "common/wire/observation.h"

namespace layoutenv::analysis {

std::string_view SystemPrompt();

// The line by which later prompts recall a step. `error` is empty for a valid action.
std::string RecalledStep(int number, const Action& action, double q_change, std::string_view error);

// `recalled` has a line for each step so far.
std::string UserPrompt(const wire::Observation& observation, const Metrics& weights,
                       bool has_picture, std::span<const std::string> recalled);

// The answer that the system prompt asks for.
std::string ModelAnswer(const Action& action);

}  // namespace layoutenv::analysis
