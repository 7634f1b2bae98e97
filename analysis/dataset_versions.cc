#include "analysis/dataset_versions.h"

#include <algorithm>

#include "analysis/origin.h"
#include "common/core/hash.h"

namespace layoutenv::analysis {
namespace {

// These bound the memory. A key with more contents than this does not identify anything.
constexpr std::size_t kMostSightedKeys = 100'000;
constexpr std::size_t kMostContents = 8;

// The end of the longest pause between `from` and `to`, which are two of the rising `times`.
std::int64_t AfterLongestPause(const std::deque<std::int64_t>& times, std::int64_t from,
                               std::int64_t to) {
  std::pair<std::int64_t, std::int64_t> longest;
  for (auto time = std::ranges::lower_bound(times, from); *time < to; ++time) {
    longest = std::max(longest, std::pair(time[1] - time[0], time[1]));
  }
  return longest.second;
}

}  // namespace

void DatasetVersions::KeyContents::Add(std::int64_t key, std::int64_t content, std::int64_t time) {
  if (ambiguous_ || (contents_.size() == kMostSightedKeys && !contents_.contains(key))) return;
  std::map<std::int64_t, Period>& contents = contents_[key];
  Period& seen = contents.try_emplace(content, time, time).first->second;
  seen = {std::min(seen.first, time), std::max(seen.second, time)};
  ambiguous_ = contents.size() > kMostContents;
}

std::vector<DatasetVersions::Period> DatasetVersions::KeyContents::Changes() const {
  if (ambiguous_) return {};
  std::vector<Period> changes;
  for (const auto& [key, contents] : contents_) {
    std::vector<Period> periods;
    periods.reserve(contents.size());
    for (const auto& [content, period] : contents) periods.push_back(period);
    std::ranges::sort(periods);
    for (std::size_t i = 1; i < periods.size(); ++i) {
      if (periods[i].first <= periods[i - 1].second) return {};
      changes.emplace_back(periods[i - 1].second, periods[i].first);
    }
  }
  return changes;
}

void DatasetVersions::Note(const EpisodeSummary& episode, const wire::Origin& origin) {
  // A fork shows the dataset as it was when its parent began.
  if (episode.parent || origin.design == 0) return;
  History& history = histories_[{episode.dataset, origin.digest}];
  const std::int64_t time = episode.created_at;
  if (history.times.empty() || history.times.back() != time) history.times.push_back(time);
  if (origin.media != 0) history.by_design.Add(origin.design, origin.media, time);
  if (origin.digest) return;
  if (origin.layout_id != 0) history.by_id.Add(origin.layout_id, origin.design, time);
  // A custom episode may have named its layout, whatever its seed.
  if (episode.task == kCustomTask.name || !episode.split) return;
  const std::string draw =
      fmt::format("{} {} {}", episode.task, Name(*episode.split), episode.seed);
  history.by_seed.Add(static_cast<std::int64_t>(StableHash(draw)), origin.design, time);
}

Result<> DatasetVersions::Survey(Archive& archive, const store::Filter& filter) {
  // Once episodes record digests, only those with media have anything to add.
  bool has_digests = false;
  return archive.ForEachSummary(filter, [&](const store::Summary& summary) -> Result<> {
    if (!IsDatasetFile(summary.dataset) || (has_digests && summary.mode != Mode::kVlm)) return {};
    const Result<Episode> episode =
        archive.reader().Shard(summary.shard).and_then([&](store::ShardReader* shard) {
          return shard->ReadEpisode(summary.head);
        });
    if (!episode) return {};
    has_digests = has_digests || episode->setup.dataset_digest.has_value();
    Note(summary, OriginOf(*episode));
    return {};
  });
}

void DatasetVersions::FindEdits() {
  for (auto& [dataset, history] : histories_) {
    std::vector<Period> changes;
    for (const KeyContents* key_contents : {&history.by_id, &history.by_seed, &history.by_design}) {
      std::ranges::copy(key_contents->Changes(), std::back_inserter(changes));
    }
    std::ranges::sort(changes);
    std::ranges::sort(history.times);
    // Changes that overlap are taken for one edit, in the time that they have in common. An edit
    // takes a while, and mostly a restart, so it is placed in that time's longest pause.
    for (auto next = changes.begin(); next != changes.end();) {
      Period common = *next;
      for (; next != changes.end() && next->first < common.second; ++next) {
        common = {next->first, std::min(common.second, next->second)};
      }
      history.edits.push_back(AfterLongestPause(history.times, common.first, common.second));
    }
  }
}

Problem DatasetVersions::Identify(const EpisodeSummary& episode, const wire::Origin& origin) const {
  const auto found = histories_.find({episode.dataset, origin.digest});
  if (found == histories_.end() || found->second.edits.empty()) {
    return {origin.problem, origin.digest};
  }
  const std::vector<std::int64_t>& edits = found->second.edits;
  const auto earlier = std::ranges::upper_bound(edits, episode.created_at) - edits.begin();
  return {origin.problem, fmt::format("{}-{}", origin.digest.value_or("unrecorded"), earlier + 1)};
}

}  // namespace layoutenv::analysis
