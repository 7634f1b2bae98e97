// An Origin identifies the problem that an episode played, and the version of its dataset. Analysis
// uses it to find repeated attempts and edited datasets.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "engine/task.h"

namespace layoutenv::wire {

// The numbers are hashes, which mean nothing but their equality and may change between releases.
struct Origin {
  std::int64_t problem = 0;
  // The dataset's when the episode began. Release 1.0.0 did not store it.
  std::optional<std::string> digest = {};
  // These are 0 unless the layout is from a dataset file, and has what they name.
  std::int64_t layout_id = 0;
  std::int64_t design = 0;
  std::int64_t media = 0;  // The content of the files that the layout names.
  std::optional<Track> track = {};

  LE_FIELDS(problem, digest, layout_id, design, media, track);
};

}  // namespace layoutenv::wire
