// Turns a request's options into an episode's start: layout, noise, rules and media.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "common/core/lru_cache.h"
#include "common/wire/requests.h"
#include "dataset/catalog.h"
#include "dataset/playback/playback.h"

namespace layoutenv::worker {

inline constexpr std::size_t kMaxEpisodeMediaBytes = std::size_t{256} << 20U;
// The rows of a packed request that reset, times the size of their options.
inline constexpr std::size_t kMaxPackedResetBytes = std::size_t{128} << 20U;

using MediaFiles = std::map<store::MediaHash, std::string>;

// An episode that is not stored yet. Its id, time and request hash are the caller's to fill in.
struct Staged {
  store::Episode episode;
  Simulation start;
  MediaFiles media;
};

// For one thread at a time.
class Stage {
 public:
  // The cache must outlive the stage.
  Stage(Catalog catalog, const Ruleset& default_rules, SaliencyCache& saliency)
      : catalog_(std::move(catalog)), default_rules_(default_rules), saliency_(saliency) {}

  // Draws a seed where there is none.
  Result<Staged> Prepare(const wire::ResetOptions& options, std::optional<std::int64_t> seed);

  Result<wire::MeasureReply> Measure(const wire::MeasureRequest& request);

 private:
  Result<Rules> ResolveRules(const wire::Conditions& conditions) const;
  Result<> PlaceStart(const wire::ResetOptions& options, const Task& task, store::Episode& episode);
  Result<SaliencyCache::Map> AttachMedia(const wire::Conditions& conditions, const Ruleset& ruleset,
                                         store::Setup& setup, MediaFiles& media);
  Result<store::MediaHash> AddPicture(std::string bytes, MediaFiles& media);
  Result<std::string> Estimate(const store::MediaHash& background, std::string_view bytes);

  Catalog catalog_;
  const Ruleset& default_rules_;
  SaliencyCache& saliency_;
  // Pictures that are known to decode, each with its estimated saliency once that was needed.
  LruCache<std::string> pictures_{std::size_t{64} << 20U};
};

}  // namespace layoutenv::worker
