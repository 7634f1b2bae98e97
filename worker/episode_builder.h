// Calls the engine's Reset and Measure for a worker. It remembers which pictures are known to
// decode, and lists the others beforehand, so that they can be decoded off the thread that commits.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "common/core/lru_cache.h"
#include "common/wire/requests.h"
#include "dataset/catalog.h"
#include "worker/cache_budget.h"
#include "worker/picture_checks.h"

namespace layoutenv::worker {

// The rows of a packed request that reset, times the size of their options.
inline constexpr std::size_t kMaxPackedResetBytes = std::size_t{128} << 20U;

// Fails unless the labels of an episode are valid names or empty.
Result<> CheckLabels(const std::optional<std::string>& run,
                     const std::optional<std::string>& agent);

// The Service owns it, and only one thread at a time may use it.
class EpisodeBuilder final : private MediaDecoder {
 public:
  // The ruleset, the saliency cache and the budget must outlive the builder.
  EpisodeBuilder(Catalog catalog, const Ruleset& default_rules, MediaDecoder& saliency,
                 CacheBudget& budget);

  // Lists the pictures that Prepare with each of these seeds, or Measure, would have to decode.
  // Returns null if the request cannot have any. Errors in the request are left for those two.
  std::shared_ptr<PictureChecks> Plan(const ResetOptions& options,
                                      std::span<const std::optional<std::int64_t>> seeds);
  std::shared_ptr<PictureChecks> Plan(const MeasureInput& options);
  // Until the next call, Prepare and Measure take their results and drawn seeds from these checks.
  // They decode a picture themselves only if it has none, as when its file has changed meanwhile.
  void Use(std::shared_ptr<PictureChecks> checks) { checks_ = std::move(checks); }

  // As ResetSources::guards_test_split and secret.
  void GuardTestSplit(std::string secret) {
    sources_.guards_test_split = true;
    sources_.secret = std::move(secret);
  }

  // Draws a seed where there is none.
  Result<NewEpisode> Prepare(const ResetOptions& options, std::optional<std::int64_t> seed);

  Result<MeasuredScore> Measure(const MeasureInput& options) {
    return layoutenv::Measure(options, sources_);
  }

  const Catalog& catalog() const { return catalog_; }

 private:
  Result<std::string> CheckPicture(const std::string& path, const MediaHash& hash,
                                   std::string_view bytes, bool estimates) override;
  Result<Map> SaliencyOf(const EpisodeSetup& setup, const ReadFile& read) override {
    return saliency_.SaliencyOf(setup, read);
  }
  void PlanPictures(const Conditions& conditions, const Episode& episode, PictureChecks& checks);
  bool IsChecked(const MediaHash& hash, bool estimates);

  Catalog catalog_;
  MediaDecoder& saliency_;
  ResetSources sources_;
  // By its hash, each picture that is known to decode, with its estimated saliency once that was
  // needed. By PathKey, the hash that a file had when it was last read.
  LruCache<std::string> pictures_{std::size_t{64} << 20U};
  std::shared_ptr<PictureChecks> checks_;
};

}  // namespace layoutenv::worker
