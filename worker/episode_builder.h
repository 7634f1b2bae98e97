// Calls the engine's Reset and Measure for a worker, and remembers which pictures are known to
// decode.
#pragma once

#include <mutex>
#include <optional>
#include <string>

#include "common/core/lru_cache.h"
#include "common/wire/requests.h"
#include "dataset/catalog.h"
#include "worker/cache_budget.h"
#include "worker/saliency_maps.h"

namespace layoutenv::worker {

// The rows of a packed request that reset, times the size of their options.
inline constexpr std::size_t kMaxPackedResetBytes = std::size_t{128} << 20U;

// Fails unless the labels of an episode are valid names or empty.
Result<> CheckLabels(const std::optional<std::string>& run,
                     const std::optional<std::string>& agent);

// Whether the builder takes a few milliseconds at most for these. Otherwise it may have to decode
// files, or to infer the brief of a large layout, which can take seconds.
bool IsQuick(const ResetOptions& options);
bool IsQuick(const MeasureInput& input);

// Any thread may call it.
class EpisodeBuilder {
 public:
  // The ruleset, the maps and the budget must outlive the builder. With a `test_secret`, it guards
  // the test split: see ResetSources.
  EpisodeBuilder(Catalog catalog, const Ruleset& default_rules,
                 std::optional<std::string> test_secret, SaliencyMaps& maps, CacheBudget& budget);

  Result<NewEpisode> Prepare(const ResetOptions& options, std::int64_t seed);
  Result<MeasuredScore> Measure(const MeasureInput& input);

  const Catalog& catalog() const { return catalog_; }

 private:
  class Decoder;

  ResetSources SourcesWith(MediaDecoder& decoder) const;

  const Catalog catalog_;
  const Ruleset& default_rules_;
  const std::optional<std::string> test_secret_;
  SaliencyMaps& maps_;
  std::mutex mutex_;
  // By its hash, each picture that is known to decode, with its estimated saliency once that was
  // needed.
  LruCache<std::string> pictures_{std::size_t{64} << 20U};
};

}  // namespace layoutenv::worker
