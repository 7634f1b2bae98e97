// Reads stored episodes as if they had been played under another ruleset, for `--rules`.
#pragma once

#include "analysis/archive.h"

namespace layoutenv::analysis {

// Only one thread at a time may use it.
class Rescorer {
 public:
  // With null, each episode keeps its own rules. The archive must outlive the rescorer.
  Rescorer(Archive& archive, const Ruleset* ruleset) : archive_(archive), ruleset_(ruleset) {}

  // The episode under the ruleset with its usual weights. The steps keep their stored numbers.
  Result<Recording> Read(const store::Summary& summary);

  // As Archive::ForEachRecording.
  Result<> ForEach(const store::Filter& filter,
                   const std::function<void(const store::Summary&, const Recording&)>& visit);

 private:
  Result<MediaCache::Map> EstimateFor(int shard, const MediaHash& background);

  Archive& archive_;
  const Ruleset* ruleset_;
  LruCache<MediaCache::Map> estimates_{Archive::kSaliencyBytes};
};

}  // namespace layoutenv::analysis
