#include "worker/resets.h"

#include <chrono>
#include <ranges>

#include "common/core/random.h"

namespace layoutenv::worker {
namespace {

// Side work goes on to further rows within these bounds.
constexpr std::chrono::milliseconds kPreparingTime{20};
constexpr std::size_t kPreparedBytes = std::size_t{32} << 20U;
// A commit takes files until it has this many bytes of them.
constexpr std::size_t kFileBytesPerCommit = std::size_t{8} << 20U;

std::int64_t SeedOf(const Resets::Row& row) {
  return row.seed ? *row.seed : static_cast<std::int64_t>(DrawSeed());
}

std::size_t SizeOfFiles(auto& files) {
  std::size_t bytes = 0;
  for (const auto& [hash, file] : files) bytes += file.size();
  return bytes;
}

}  // namespace

Resets::Resets(const ResetOptions& options, std::vector<Row> rows, int shard, Episodes& episodes,
               EpisodeBuilder& builder, Progress* progress)
    : options_(options),
      rows_(std::move(rows)),
      shard_(shard),
      episodes_(episodes),
      builder_(builder),
      progress_(IsQuick(options) ? nullptr : progress) {}

bool Resets::AskForSideWork() {
  // The reset of a cached episode is a repeat, which needs no preparing.
  const auto is_new = [&](const Row& row) { return !episodes_.IsCached(*row.episode_id); };
  if (progress_ == nullptr || next_ == rows_.size() ||
      progress_->prepared.contains(rows_[next_].number) || !is_new(rows_[next_])) {
    return false;
  }
  std::vector<std::pair<std::size_t, std::int64_t>> seeds;
  for (const Row& row : std::span(rows_).subspan(next_)) {
    if (is_new(row)) seeds.emplace_back(row.number, SeedOf(row));
  }
  progress_->prepared.clear();
  progress_->side_work = [&builder = builder_, options = options_,
                          seeds = std::move(seeds)](Progress& progress) {
    const auto end = std::chrono::steady_clock::now() + kPreparingTime;
    std::size_t bytes = 0;
    for (const auto& [number, seed] : seeds) {
      Result<NewEpisode> episode = builder.Prepare(options, seed);
      if (episode) bytes += SizeOfFiles(episode->media);
      progress.prepared.emplace(number, Progress::Prepared{std::move(episode)});
      if (bytes > kPreparedBytes || std::chrono::steady_clock::now() > end) break;
    }
  };
  return true;
}

// Returns whether it has stored any. The episode's own commit then finds them in the store.
bool Resets::StoreFilesAhead(const Row& row, Progress::Prepared& prepared) {
  if (!prepared.episode) return false;
  auto left = prepared.episode->media | std::views::drop(prepared.files_stored);
  // No files are stored for a reset that will be refused, or found to be a repeat.
  if (SizeOfFiles(left) <= kFileBytesPerCommit || episodes_.Has(shard_, *row.episode_id) != false) {
    return false;
  }
  std::size_t bytes = 0;
  for (const auto& [hash, file] : left) {
    // After a failure the reset's own write fails too.
    if (!episodes_.AddMedia(shard_, hash, file)) return false;
    ++prepared.files_stored;
    bytes += file.size();
    if (bytes >= kFileBytesPerCommit) break;
  }
  return true;
}

std::optional<Result<StartedEpisode>> Resets::RunNext(const Check& check) {
  if (AskForSideWork()) return std::nullopt;
  const Row& row = rows_[next_];
  std::optional<Result<NewEpisode>> prepared;
  if (progress_ != nullptr && progress_->prepared.contains(row.number)) {
    Progress::Prepared& waiting = progress_->prepared.at(row.number);
    if (check && waiting.episode) {
      if (Result<> fits = check(waiting.episode->start); !fits)
        waiting.episode = Failure(fits.error());
    }
    if (StoreFilesAhead(row, waiting)) return std::nullopt;
    prepared = std::move(waiting.episode);
    progress_->prepared.erase(row.number);
  }
  ++next_;
  const auto prepare = [&]() -> Result<NewEpisode> {
    if (prepared) return std::move(*prepared);
    NewEpisode episode = LE_TRY(builder_.Prepare(options_, SeedOf(row)));
    if (check) LE_TRY(check(episode.start));
    return episode;
  };
  if (!hasher_) hasher_.emplace(options_);
  return episodes_.Reset(shard_, *row.episode_id, hasher_->With(row.seed), prepare);
}

}  // namespace layoutenv::worker
