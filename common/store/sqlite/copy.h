#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "common/store/store.h"

namespace layoutenv::store::sqlite {

// An episode on its way from one shard to another. Reading comes apart from writing, since damage
// to the source may be passed over and a failed write may not.
class EpisodeCopy {
 public:
  // Reads only the media that is not yet `in_target`.
  static Result<EpisodeCopy> Read(ShardReader& source, const Head& head,
                                  const std::set<MediaHash>& in_target);

  Result<> Write(ShardWriter& target, std::set<MediaHash>& in_target) const;

 private:
  Episode episode_;
  std::vector<Step> steps_;
  std::map<MediaHash, std::string> media_;
};

}  // namespace layoutenv::store::sqlite
