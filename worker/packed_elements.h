// Holds an episode's elements in the form of a packed reply: an observation's numbers as floats.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/wire/replies.h"
#include "dataset/playback/playback.h"

namespace layoutenv::worker {

// It is kept from one step to the next and updated, since a step changes at most one element.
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
