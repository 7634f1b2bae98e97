// Works out which version of a dataset each episode was played on, so that results from before and
// after an edit are not mixed.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "analysis/archive.h"
#include "common/wire/origin.h"
#include "common/wire/replies.h"

namespace layoutenv::analysis {

// What an episode was an attempt at.
struct Problem {
  std::int64_t hash = 0;  // Origin::problem.
  std::optional<std::string> dataset_version = {};
};

// A version is the digest that the episode recorded. But a digest leaves out the content of media,
// and the episodes of release 1.0.0 have none. Such edits are found from the episodes themselves:
// a layout's id or a seed comes to stand for another design, or a design for other media.
//
// Give it every episode through Note or Survey, in any order, then call FindEdits, then Identify.
class DatasetVersions {
 public:
  void Note(const EpisodeSummary& episode, const wire::Origin& origin);
  // Notes the stored episodes that match, and passes over those that cannot be read.
  Result<> Survey(Archive& archive, const store::Filter& filter);
  void FindEdits();

  // Where edits were found, the version ends in its number: "unrecorded-2", or "DIGEST-2".
  Problem Identify(const EpisodeSummary& episode, const wire::Origin& origin) const;

 private:
  // The first and the last time of something.
  using Period = std::pair<std::int64_t, std::int64_t>;

  // Records which content each key of one kind, such as a layout's id, referred to and when.
  class KeyContents {
   public:
    void Add(std::int64_t key, std::int64_t content, std::int64_t time);
    // Each period begins before an edit and ends after it. There are none if a key has stood for
    // several contents at once, as in a file whose ids are not unique.
    std::vector<Period> Changes() const;

   private:
    std::unordered_map<std::int64_t, std::map<std::int64_t, Period>> contents_;
    bool ambiguous_ = false;
  };

  struct History {
    KeyContents by_id;
    KeyContents by_seed;
    KeyContents by_design;
    std::deque<std::int64_t> times;
    std::vector<std::int64_t> edits;  // The time of each later version's first episode, rising.
  };

  // By the dataset's name and digest.
  std::map<std::array<std::optional<std::string>, 2>, History> histories_;
};

}  // namespace layoutenv::analysis
