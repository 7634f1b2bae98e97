// The flags with which offline commands choose stored episodes.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "cli/command.h"
#include "dataset/playback/playback.h"

namespace layoutenv::cli {

struct Selection {
  std::string store{store::kDefaultLocation};
  std::optional<std::string> run;
  std::optional<std::string> agent;
  std::optional<std::string> task;

  void Declare(Command command);
  store::Filter ToFilter() const { return {run, agent, task}; }
};

// Reads one episode, from whichever shard has it.
Result<Recording> ReadRecording(const std::string& store, const std::string& episode_id);

}  // namespace layoutenv::cli
