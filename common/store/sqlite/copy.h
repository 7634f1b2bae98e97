// An EpisodeCopy holds an episode in memory while it is copied between shards. Reading and writing
// are separate calls, because a caller may skip a damaged source but not a failed write.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "common/store/store.h"

namespace layoutenv::store::sqlite {

class EpisodeCopy {
 public:
  // Reads only the media that is not yet `in_target`.
  static Result<EpisodeCopy> Read(ShardReader& source, const Head& head,
                                  const std::set<MediaHash>& in_target);

  Result<> Write(ShardWriter& target, std::set<MediaHash>& in_target) const;

 private:
  Episode episode_;
  std::vector<StepRecord> steps_;
  std::map<MediaHash, std::string> media_;
};

}  // namespace layoutenv::store::sqlite
