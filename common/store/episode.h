// The stored forms of an episode, and the plain values by which a store locates, lists and selects
// episodes. engine/episode.h has the records themselves.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "engine/episode.h"
#include "engine/grade.h"

namespace layoutenv::store {

std::string PackSetup(const EpisodeSetup& setup);
Result<EpisodeSetup> UnpackSetup(std::string_view bytes);

// Shows whether a stored episode is still the one that was written.
std::int64_t Checksum(const Episode& episode, std::string_view packed_setup);

// Where an episode and its last step lie in their shard. Only the store interprets it.
struct Head {
  std::int64_t episode = 0;
  std::int64_t last = 0;
  // For a store that gives an episode its place in the shard only when it commits.
  std::int64_t key = 0;
};

// An episode as a listing gives it. Its labels are as stored, so a damaged one may not be UTF-8.
struct Summary : EpisodeSummary {
  double threshold = 0;
  Ending ending = Ending::kNone;
  int shard = 0;
  Head head = {};
};

// What is absent matches everything.
struct Filter {
  std::optional<std::string> run;
  std::optional<std::string> agent;
  std::optional<std::string> task;
  std::optional<std::string> rules;  // With its version.
  std::optional<bool> done;
  std::optional<bool> success;        // Of an episode in play: as it stands.
  std::optional<std::int64_t> since;  // Began at or after this, in milliseconds since 1970.
  std::optional<std::int64_t> until;  // Began before this.
  bool newest_first = false;          // The order of a listing.

  bool is_everything() const {
    return !run && !agent && !task && !rules && !done && !success && !since && !until;
  }
  bool Matches(const Summary& summary) const;
};

}  // namespace layoutenv::store
