// From a stored episode back to a running simulation.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "common/core/lru_cache.h"
#include "common/layout/feedback.h"
#include "common/store/store.h"

namespace layoutenv {

// Episodes that share a saliency file share its map. For one thread at a time.
class SaliencyCache {
 public:
  using Map = std::shared_ptr<const SaliencyMap>;

  explicit SaliencyCache(std::size_t bytes) : maps_(bytes) {}
  SaliencyCache() = default;
  virtual ~SaliencyCache() = default;

  // Null for a setup without saliency. `read` is called for a file that is not cached.
  Result<Map> Of(const store::Setup& setup, const std::function<Result<std::string>()>& read);

 private:
  virtual Result<Map> OfFile(const store::MediaHash& hash,
                             const std::function<Result<std::string>()>& read);

  LruCache<Map> maps_{std::size_t{256} << 20U};
};

// An episode at one of its steps.
struct EpisodeState {
  Simulation simulation;
  std::optional<LastStep> last = {};  // Absent at the start.
  double reward = 0;
  double raw_reward = 0;

  // Needs !simulation.done().
  void Take(const Action& action);
  // The record of the step that led here.
  store::Step ToStep() const;
};

// Fails for a note that no step could have brought.
Result<std::optional<codec::Packed>> NoteOfStep(const store::Step& step);

struct Recording {
  store::Episode episode;
  std::vector<store::Step> steps;
  Simulation start;

  static Result<Recording> Read(store::ShardReader& shard, const store::Head& head,
                                SaliencyCache& saliency);

  // Needs a step from 0 to the number of steps. It scores only the last of them.
  EpisodeState At(int step) const;
  EpisodeState End() const { return At(static_cast<int>(steps.size())); }
};

}  // namespace layoutenv
