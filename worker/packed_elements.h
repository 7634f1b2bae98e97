// An episode's elements as a packed reply has them: an observation's numbers, narrowed to float.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/wire/replies.h"
#include "dataset/playback/playback.h"

namespace layoutenv::worker {

// Kept from one step to the next, since a step changes one element at most.
class PackedElements {
 public:
  // Every call must be for the same episode.
  void Follow(const EpisodeState& state);

  std::span<const wire::PackedReply::ElementRow> rows() const { return rows_; }
  std::string_view types() const { return types_; }

 private:
  void Place(const Simulation& simulation, std::size_t element);

  std::vector<wire::PackedReply::ElementRow> rows_;
  std::string types_;
  int step_ = 0;
};

}  // namespace layoutenv::worker
