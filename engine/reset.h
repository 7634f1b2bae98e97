// Turns the options of a reset into the start of an episode: its layout, noise, rules and media.
// `Measure` is here too, since it takes the same inputs. These functions keep no state.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "engine/reset_options.h"
#include "engine/sources.h"

namespace layoutenv {

inline constexpr std::size_t kMaxEpisodeMediaBytes = std::size_t{256} << 20U;

using MediaFiles = std::map<MediaHash, std::string>;

// What a reset draws on. It owns none of them.
struct ResetSources {
  const DesignSource& designs;
  MediaDecoder& decoder;
  const Ruleset& default_ruleset = StandardRuleset();
  // Fails if no layout can meet the scene's brief. It is asked only where no design shows one.
  Result<> (*check_brief)(const Scene&) = nullptr;
  // Set on a benchmark's server, where the test split has only the benchmark's own episodes.
  bool guards_test_split = false;
  // Unless it is empty, each run and agent gets problems of its own on the test split, which nobody
  // can draw without it.
  std::string secret = {};
};

// An episode that is not stored yet. Its id, time and request hash are the caller's to fill in.
struct NewEpisode {
  Episode episode;
  Simulation start;
  MediaFiles media;
};

Result<NewEpisode> Reset(const ResetOptions& options, std::int64_t seed,
                         const ResetSources& sources);

struct MeasureInput : Conditions {
  Sample sample;
  std::optional<Sample> start;

  static void Fields(auto& self, auto& field) {
    field.Required("sample", self.sample);
    field("start", self.start);
    Conditions::Fields(self, field);
  }
};

struct MeasuredScore {
  Metrics metrics;
  double quality_score = 0;
  double reward = 0;
  std::optional<SaliencySource> saliency;

  LE_FIELDS(metrics, quality_score, reward, saliency);
};

// Scores a layout without an episode.
Result<MeasuredScore> Measure(const MeasureInput& options, const ResetSources& sources);

}  // namespace layoutenv
