// Turns the options of a reset into the start of an episode: its layout, noise, rules and media. It
// also answers `measure`, which takes the same inputs. It writes nothing to the store.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "common/core/lru_cache.h"
#include "common/wire/requests.h"
#include "dataset/catalog.h"
#include "dataset/playback/playback.h"
#include "worker/cache_budget.h"
#include "worker/picture_checks.h"

namespace layoutenv::worker {

inline constexpr std::size_t kMaxEpisodeMediaBytes = std::size_t{256} << 20U;
// The rows of a packed request that reset, times the size of their options.
inline constexpr std::size_t kMaxPackedResetBytes = std::size_t{128} << 20U;

using MediaFiles = std::map<store::MediaHash, std::string>;

// An episode that is not stored yet. Its id, time and request hash are the caller's to fill in.
struct PreparedEpisode {
  store::Episode episode;
  Simulation start;
  MediaFiles media;
};

// The Service owns it, and only one thread at a time may use it.
class EpisodeBuilder {
 public:
  // The ruleset, the saliency cache and the budget must outlive the builder.
  EpisodeBuilder(Catalog catalog, const Ruleset& default_rules, SaliencyCache& saliency,
                 CacheBudget& budget);

  // Lists the pictures that Prepare with each of these seeds, or Measure, would have to decode.
  // Returns null if the request cannot have any. Errors in the request are left for those two.
  std::shared_ptr<PictureChecks> Plan(const wire::ResetOptions& options,
                                      std::span<const std::optional<std::int64_t>> seeds);
  std::shared_ptr<PictureChecks> Plan(const wire::MeasureRequest& request);
  // Until the next call, Prepare and Measure take their results and drawn seeds from these checks.
  // They decode a picture themselves only if it has none, as when its file has changed meanwhile.
  void Use(std::shared_ptr<PictureChecks> checks) { checks_ = std::move(checks); }

  // Draws a seed where there is none.
  Result<PreparedEpisode> Prepare(const wire::ResetOptions& options,
                                  std::optional<std::int64_t> seed);

  Result<wire::MeasureReply> Measure(const wire::MeasureRequest& request);

 private:
  Result<Rules> ResolveRules(const wire::Conditions& conditions) const;
  Result<> PlaceStart(const wire::ResetOptions& options, const Task& task, store::Episode& episode);
  Result<SaliencyCache::Map> AttachMedia(const wire::Conditions& conditions, const Ruleset& ruleset,
                                         store::Setup& setup, MediaFiles& media);
  Result<store::MediaHash> AddPicture(const std::string& path, std::string bytes, bool estimates,
                                      MediaFiles& media);
  Result<std::string> Check(const store::MediaHash& hash, std::string_view bytes, bool estimates);
  void PlanPictures(const wire::Conditions& conditions, const Layout& layout,
                    PictureChecks& checks);
  bool IsChecked(const store::MediaHash& hash, bool estimates);

  Catalog catalog_;
  const Ruleset& default_rules_;
  SaliencyCache& saliency_;
  // By its hash, each picture that is known to decode, with its estimated saliency once that was
  // needed. By PathKey, the hash that a file had when it was last read.
  LruCache<std::string> pictures_{std::size_t{64} << 20U};
  std::shared_ptr<PictureChecks> checks_;
};

}  // namespace layoutenv::worker
