// A ModelNote is the plain value that `layoutenv-agent` keeps in a step's note. Other agents' notes
// may hold anything.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/codec/json.h"
#include "common/store/episode.h"

namespace layoutenv::analysis {

struct ChatMessage {
  std::string role;
  std::string content;

  static void Fields(auto& self, auto& field) {
    field.Required("role", self.role);
    field.Required("content", self.content);
  }
};

struct ModelNote {
  std::vector<ChatMessage> prompt;
  std::optional<std::string> reply;
  std::string reasoning;
  std::string unreadable;  // Why the reply gave no action.

  // Empty for a step without a note of this shape.
  static ModelNote Of(const StepRecord& step) {
    return step.note ? codec::FromJson<ModelNote>(*step.note).value_or(ModelNote()) : ModelNote();
  }

  LE_FIELDS(prompt, reply, reasoning, unreadable);
};

}  // namespace layoutenv::analysis
