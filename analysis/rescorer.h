#pragma once

#include "analysis/archive.h"

namespace layoutenv::analysis {

// Grades stored actions as if they had been played under other rules. For one thread at a time.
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
  Result<SaliencyCache::Map> EstimateFor(int shard, const store::MediaHash& background);

  Archive& archive_;
  const Ruleset* ruleset_;
  LruCache<SaliencyCache::Map> estimates_{Archive::kSaliencyBytes};
};

}  // namespace layoutenv::analysis
