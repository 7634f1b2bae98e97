#include "analysis/archive.h"

#include <algorithm>

#include "common/core/shard.h"

namespace layoutenv::analysis {

Archive::Archive(std::unique_ptr<store::Store> store,
                 std::function<void(const std::string&)> on_damage)
    : store_(std::move(store)),
      on_damage_(std::move(on_damage)),
      reader_(*store_, [this](const Error& error) { NoteDamage(error); }) {
  reader_.StopAtPresent();
  std::size_t harmless = 0;
  for (const store::FileProblem& file_problem : store_->FileProblems()) {
    if (file_problem.kind != store::FileProblem::Kind::kHarmless) {
      NoteDamage(file_problem.ToError());
    } else if (on_damage_ && ++harmless <= kMostNamed) {
      on_damage_(file_problem.description);
    }
  }
}

Result<> Archive::ForEachSummary(const store::Filter& filter,
                                 const std::function<Result<>(const store::Summary&)>& visit,
                                 std::int64_t limit) {
  return reader_.ForEach(filter, visit, limit);
}

Result<> Archive::ForEachRecording(
    const store::Filter& filter,
    const std::function<Result<>(const store::Summary&, const Recording&)>& visit,
    std::int64_t limit) {
  const auto read = [&](const store::Summary& summary) -> Result<> {
    Result<Recording> recording = Read(summary);
    if (recording) return visit(summary, *recording);
    NoteUnreadable(summary, std::move(recording.error()));
    return {};
  };
  return reader_.ForEach(filter, read, limit);
}

Result<store::Summary> Archive::Find(std::string_view episode_id) {
  const int shard = ShardOf(episode_id, store_->shard_count());
  store::ShardReader& reader = *LE_TRY(reader_.Shard(shard));
  if (const std::optional<store::Head> head = LE_TRY(reader.Find(episode_id))) {
    std::vector<store::Summary> found = LE_TRY(reader.List({}, head->episode - 1, 1));
    if (!found.empty() && found[0].episode_id == episode_id) return std::move(found[0]);
  }
  return Fail(ErrorCode::kNotFound, "the store has no episode {}; `layoutenv episodes` lists them",
              Quote(episode_id));
}

Result<Recording> Archive::Read(const store::Summary& summary) {
  return LE_TRY(reader_.Shard(summary.shard))->ReadRecording(summary.head, saliency_);
}

void Archive::NoteDamage(const Error& error) {
  std::string text = Printable(error.Text());
  if (damage_.size() == kMostNamed || std::ranges::find(damage_, text) != damage_.end()) return;
  if (on_damage_) on_damage_(text);
  damage_.push_back(std::move(text));
}

void Archive::NoteUnreadable(const store::Summary& episode, Error error) {
  const Result<store::ShardReader*> shard = reader_.Shard(episode.shard);
  if (shard && (*shard)->IsDeleted(episode)) return;
  NoteDamage(std::move(error).About("episode " + Quote(episode.episode_id)));
}

Result<> Archive::CheckWhole() const {
  if (damage_.empty()) return {};
  return Fail(ErrorCode::kInternal,
              "the store has {}{} {}, named above; the results cover all that could be read",
              damage_.size(), damage_.size() == kMostNamed ? " or more" : "",
              damage_.size() == 1 ? "problem" : "problems");
}

}  // namespace layoutenv::analysis
