#include "analysis/verify.h"

#include <unordered_set>

#include "common/codec/json.h"
#include "common/core/shard.h"
#include "dataset/playback/playback.h"

namespace layoutenv::analysis {
namespace {

constexpr int kVerifyPageSize = 4096;

template <class T>
Result<> Compare(std::string_view what, const T& stored, const T& simulated) {
  if (stored == simulated) return {};
  return BadField(what, "the store has {}, and the simulation gives {}", stored, simulated);
}

Result<> CompareSteps(const store::Step& stored, const store::Step& simulated) {
  LE_TRY(Compare("quality", stored.score.quality, simulated.score.quality));
  for (const Metric metric : kAllMetrics) {
    LE_TRY(Compare(Name(metric), stored.score.metrics[metric], simulated.score.metrics[metric]));
  }
  LE_TRY(Compare("reward", stored.reward, simulated.reward));
  LE_TRY(Compare("raw_reward", stored.raw_reward, simulated.raw_reward));
  LE_TRY(Compare("ending", Name(stored.ending), Name(simulated.ending)));
  if (stored.note) LE_TRY_IN("note", codec::JsonToMessagePack(*stored.note));
  return {};
}

class Verifier {
 public:
  explicit Verifier(const store::Store& store) : store_(store) {}

  Result<> VerifyShard(int shard, const std::function<void(double)>& progress) {
    const auto reader = LE_TRY(store_.OpenReader(shard));
    whole_media_.clear();
    const auto count = static_cast<double>(progress ? LE_TRY(reader->CountEpisodes()) : 0);
    double seen = 0;
    for (std::int64_t after = 0;;) {
      const std::vector<store::Summary> page = LE_TRY(reader->List({}, after, kVerifyPageSize));
      if (page.empty()) return reader->Check();
      for (const store::Summary& summary : page) {
        ++verdict.episodes;
        verdict.steps += summary.steps;
        Note(summary.episode_id, VerifyEpisode(*reader, summary));
        if (progress) progress((shard + std::min(++seen / count, 1.0)) / store_.shard_count());
      }
      after = page.back().head.episode;
    }
  }

  void Note(std::optional<std::string> episode_id, const Result<>& checked) {
    if (checked) return;
    verdict.ok = false;
    if (verdict.mismatch_count++ < Verdict::kMostListed) {
      verdict.mismatches.push_back({std::move(episode_id), checked.error().Text()});
    }
  }

  Verdict verdict;

 private:
  Result<> VerifyEpisode(store::ShardReader& reader, const store::Summary& summary) {
    LE_TRY(Compare("shard", summary.shard, ShardOf(summary.episode_id, store_.shard_count())));
    const Recording recording = LE_TRY(Recording::Read(reader, summary.head, saliency_));
    for (const store::MediaHash& hash : recording.episode.setup.Media()) {
      if (!whole_media_.contains(hash)) LE_TRY(reader.ReadMedia(hash));
      whole_media_.insert(hash);
    }
    LE_TRY(
        Compare("initial_quality", recording.episode.initial_quality, recording.start.quality()));
    Moment moment{recording.start};
    for (const store::Step& step : recording.steps) {
      moment.Take(step.action);
      LE_TRY_ABOUT(fmt::format("step {}", step.number), CompareSteps(step, moment.ToStep()));
    }
    return {};
  }

  const store::Store& store_;
  SaliencyCache saliency_;
  std::unordered_set<store::MediaHash> whole_media_;
};

}  // namespace

Verdict Verify(const store::Store& store, const std::function<void(double)>& progress) {
  Verifier verifier(store);
  for (int shard = 0; shard < store.shard_count(); ++shard) {
    verifier.Note({}, verifier.VerifyShard(shard, progress));
  }
  return std::move(verifier.verdict);
}

}  // namespace layoutenv::analysis
