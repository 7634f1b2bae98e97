// Draws an episode's start and each of its steps, as a folder of PNG files or as one animation.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "cli/outputs.h"
#include "common/store/store.h"
#include "engine/picture_options.h"

namespace layoutenv::cli {

struct ReplayPictures {
  std::optional<std::filesystem::path> output;
  // These two default to those of the pictures that the agent saw, if it saw any.
  std::optional<PictureStyle> style;
  std::optional<int> size;
  double steps_per_second = 3;

  void Declare(Command command);
  // Needs an output. Returns the files' paths, which the caller commits.
  Result<std::vector<std::string>> Write(const Recording& recording, store::ShardReader& shard,
                                         Outputs& outputs) const;
};

}  // namespace layoutenv::cli
