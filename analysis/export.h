// Writes stored episodes as lines of CSV or JSON, either as a table or as conversations for
// training. docs/analysis.md describes both, and export_table.cc writes the columns in order.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string_view>

#include "common/store/store.h"

namespace layoutenv::analysis {

// Takes a whole line, with its line break.
using LineSink = std::function<Result<>(std::string_view)>;

// Which of an episode's steps get a line.
struct StepChoice {
  bool copied = true;  // Those that a fork has from its parent.
  bool invalid = true;

  bool Takes(bool is_copied, bool is_invalid) const {
    return (copied || !is_copied) && (invalid || !is_invalid);
  }
};

enum class ExportRows : std::uint8_t { kSteps, kEpisodes };
constexpr auto Names(ExportRows) { return std::to_array<std::string_view>({"steps", "episodes"}); }

struct TableExport {
  bool csv = false;  // Or else JSON Lines.
  ExportRows rows = ExportRows::kSteps;
  bool observations = false;
  bool notes = false;
  StepChoice steps;

  // Writes the header, if the format has one.
  Result<> Begin(const LineSink& write) const;
  Result<> Add(const Recording& recording, const LineSink& write) const;
};

// kStored falls back to kStandard for a step whose note has no prompt and reply.
enum class ChatPrompts : std::uint8_t { kStored, kStandard };
constexpr auto Names(ChatPrompts) {
  return std::to_array<std::string_view>({"stored", "standard"});
}

// TRL's two conversational forms. Training on the second leaves the prompt out of the loss.
enum class ChatShape : std::uint8_t { kMessages, kPromptCompletion };
constexpr auto Names(ChatShape) {
  return std::to_array<std::string_view>({"messages", "prompt-completion"});
}

// One conversation a step: what a model is asked there, and the answer that was given.
struct ChatExport {
  ChatPrompts prompts = ChatPrompts::kStored;
  ChatShape shape = ChatShape::kMessages;
  bool reasoning = false;
  bool no_feedback = false;  // In standard prompts, whether or not the agent asked for feedback.
  // Where pictures go, named by their content. Without it, an episode that has any is refused.
  std::optional<std::filesystem::path> images;
  StepChoice steps;

  Result<> Add(const Recording& recording, store::ShardReader& shard, const LineSink& write) const;
};

}  // namespace layoutenv::analysis
