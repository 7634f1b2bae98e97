#include "analysis/verify.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>
#include <thread>
#include <unordered_set>

#include "common/core/shard.h"
#include "common/wire/requests.h"
#include "dataset/media_cache.h"

namespace layoutenv::analysis {
namespace {

constexpr int kEpisodesPerJob = 256;
// Each thread has caches of its own.
constexpr unsigned kMostThreads = 8;
constexpr std::size_t kSaliencyBytesPerThread = std::size_t{4} << 20U;

template <class T>
Result<> Compare(std::string_view what, const T& stored, const T& simulated) {
  if (stored == simulated) return {};
  return BadField(what, "the store has {}, and the simulation gives {}", stored, simulated);
}

Result<> CompareSteps(const StepRecord& stored, const StepRecord& simulated) {
  LE_TRY(Compare("quality", stored.score.quality, simulated.score.quality));
  for (const Metric metric : kAllMetrics) {
    LE_TRY(Compare(Name(metric), stored.score.metrics[metric], simulated.score.metrics[metric]));
  }
  LE_TRY(Compare("reward", stored.reward, simulated.reward));
  LE_TRY(Compare("raw_reward", stored.raw_reward, simulated.raw_reward));
  LE_TRY(Compare("ending", Name(stored.ending), Name(simulated.ending)));
  LE_TRY(wire::NoteOfStep(stored));
  return {};
}

// Some of a shard's episodes, or with none, the shard as a whole.
struct Job {
  int shard = 0;
  std::vector<store::Summary> episodes;
};

// Hands out the jobs and gathers the findings. Thread-safe.
class JobCoordinator {
 public:
  JobCoordinator(const store::Store& store, const std::function<void(double)>& progress)
      : progress_(progress),
        lister_(store, [this](const Error& error) { Record({shard_, 0}, {}, error); }) {
    for (const store::FileProblem& file_problem : store.FileProblems()) {
      if (file_problem.kind != store::FileProblem::Kind::kHarmless) {
        Record({-1, 0}, {}, file_problem.ToError());
      } else if (verdict_.warnings.size() < Verdict::kMostListed) {
        verdict_.warnings.push_back(file_problem.description);
      }
    }
    lister_.StopAtPresent();
    for (int shard = 0; progress && shard < store.shard_count(); ++shard) {
      const Result<store::ShardReader*> reader = lister_.Shard(shard);
      if (reader) total_ += (*reader)->CountEpisodes().value_or(0);
    }
  }

  // A shard's own check is the longest job, so it comes before the shard's episodes.
  std::optional<Job> Next() {
    const std::scoped_lock lock(mutex_);
    if (progress_ && total_ > 0) {
      progress_(
          std::min(static_cast<double>(verdict_.episodes) / static_cast<double>(total_), 1.0));
    }
    for (; shard_ < lister_.shard_count(); ++shard_, after_.reset()) {
      if (!after_) {
        after_ = 0;
        return Job{shard_};
      }
      Job job{shard_, lister_.ListShard(shard_, {}, *after_, kEpisodesPerJob).value()};
      if (!job.episodes.empty()) return job;
    }
    return std::nullopt;
  }

  void Note(int shard, const Result<store::Omissions>& checked) {
    const std::scoped_lock lock(mutex_);
    if (checked) {
      verdict_.warnings.insert(verdict_.warnings.end(), checked->begin(), checked->end());
    } else {
      Record({shard, 0}, {}, checked.error());
    }
  }

  void Note(const store::Summary& episode, const Result<>& checked) {
    const std::scoped_lock lock(mutex_);
    ++verdict_.episodes;
    verdict_.steps += episode.steps;
    if (checked) return;
    Record({episode.shard, episode.head.episode}, episode.episode_id, checked.error());
  }

  Verdict Close() && {
    std::ranges::sort(verdict_.warnings);
    for (auto& [place, mismatch] : first_) verdict_.mismatches.push_back(std::move(mismatch));
    return std::move(verdict_);
  }

 private:
  using Place = std::pair<int, std::int64_t>;  // A shard, and a position in it.

  void Record(Place place, std::optional<std::string> episode_id, const Error& error) {
    if (!episode_id && !of_files_.insert(error.Text()).second) return;
    verdict_.ok = false;
    verdict_.damaged |= error.code != ErrorCode::kUnavailable;
    ++verdict_.mismatch_count;
    first_.emplace(place, Mismatch{std::move(episode_id), error.Text()});
    if (first_.size() > Verdict::kMostListed) first_.erase(std::prev(first_.end()));
  }

  const std::function<void(double)>& progress_;
  std::mutex mutex_;
  store::StoreReader lister_;
  int shard_ = 0;
  std::optional<std::int64_t> after_;
  std::int64_t total_ = 0;
  Verdict verdict_;
  std::multimap<Place, Mismatch> first_;
  std::set<std::string> of_files_;
};

// One thread's share of the work.
class Verifier {
 public:
  explicit Verifier(const store::Store& store) : store_(store) {}

  void Work(JobCoordinator& coordinator) {
    while (const std::optional<Job> job = coordinator.Next()) {
      coordinator.Note(job->shard, Do(*job, coordinator));
    }
  }

 private:
  Result<store::Omissions> Do(const Job& job, JobCoordinator& coordinator) {
    if (job.shard != shard_) {
      reader_ = LE_TRY(store_.OpenReader(job.shard));
      shard_ = job.shard;
      whole_media_.clear();
    }
    if (job.episodes.empty()) return reader_->Check();
    for (const store::Summary& summary : job.episodes) {
      const Result<> verified = VerifyEpisode(summary);
      if (verified || !reader_->IsDeleted(summary)) coordinator.Note(summary, verified);
    }
    return store::Omissions();
  }

  Result<> VerifyEpisode(const store::Summary& summary) {
    LE_TRY(Compare("shard", summary.shard, ShardOf(summary.episode_id, store_.shard_count())));
    const Recording recording = LE_TRY(reader_->ReadRecording(summary.head, saliency_));
    for (const MediaHash& hash : recording.episode.setup.Media()) {
      if (!whole_media_.contains(hash)) LE_TRY(reader_->ReadMedia(hash));
      whole_media_.insert(hash);
    }
    LE_TRY(
        Compare("initial_quality", recording.episode.initial_quality, recording.start.quality()));
    EpisodeState state{recording.start};
    for (const Recording::Step& step : recording.steps) {
      state.Take(step.action);
      LE_TRY_ABOUT(fmt::format("step {}", step.number), CompareSteps(step, state.ToRecord()));
    }
    return {};
  }

  const store::Store& store_;
  int shard_ = -1;
  std::unique_ptr<store::ShardReader> reader_;
  MediaCache saliency_{kSaliencyBytesPerThread};
  std::unordered_set<MediaHash> whole_media_;
};

}  // namespace

Verdict Verify(const store::Store& store, const std::function<void(double)>& progress) {
  JobCoordinator coordinator(store, progress);
  std::vector<std::jthread> threads(
      std::clamp(std::thread::hardware_concurrency(), 1U, kMostThreads));
  for (std::jthread& thread : threads)
    thread = std::jthread([&] { Verifier(store).Work(coordinator); });
  threads.clear();
  return std::move(coordinator).Close();
}

}  // namespace layoutenv::analysis
