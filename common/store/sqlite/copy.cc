#include "common/store/sqlite/copy.h"

namespace layoutenv::store::sqlite {

Result<EpisodeCopy> EpisodeCopy::Read(ShardReader& source, const Head& head,
                                      const std::set<MediaHash>& in_target) {
  EpisodeCopy copy;
  copy.episode_ = LE_TRY(source.ReadEpisode(head));
  copy.steps_ = LE_TRY(source.ReadSteps(head));
  for (const MediaHash& hash : copy.episode_.setup.Media()) {
    if (!in_target.contains(hash)) copy.media_[hash] = LE_TRY(source.ReadMedia(hash));
  }
  return copy;
}

Result<> EpisodeCopy::Write(ShardWriter& target, std::set<MediaHash>& in_target) const {
  for (const auto& [hash, bytes] : media_) {
    LE_TRY(target.AddMedia(hash, bytes));
    in_target.insert(hash);
  }
  Head head = LE_TRY(target.AddEpisode(episode_));
  for (const StepRecord& step : steps_) LE_TRY(target.AddStep(head, step));
  return {};
}

}  // namespace layoutenv::store::sqlite
