// Deletes episodes from a shard in place, so that their pages are used again.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "common/store/deletion.h"
#include "common/store/episode.h"
#include "common/store/sqlite/database.h"

namespace layoutenv::store::sqlite {

// Names the rows from `first` to `last` in the table of steps or in that of episodes.
struct KeyRange {
  bool of_steps = false;
  std::int64_t first = 0;
  std::int64_t last = 0;
};

struct ChosenEpisode {
  Head head;
  int steps = 0;
};

// Runs the queries of a deletion. It relies on the table of heads, which must be up to date, and
// leaves transactions to its caller. The database must outlive it, and both share one thread.
class Deleter {
 public:
  explicit Deleter(Database& database);
  Deleter(const Deleter&) = delete;
  Deleter& operator=(const Deleter&) = delete;

  // Returns those of the episodes that the shard still has in the given version.
  Result<std::vector<ChosenEpisode>> FindUnchanged(std::span<const EpisodeVersion> versions);
  // Returns episodes in the order of their end, until one may have ended at `before` or later.
  Result<std::vector<ChosenEpisode>> FindFirstEnded(std::int64_t limit, std::int64_t before);
  // Creates the index that FindFirstEnded needs. A store without retention does not have it.
  Result<> IndexEndings();

  // Deletes the episodes and the media that no others use, and returns their ids. Their steps stay
  // behind as "loose" steps, until DeleteSteps or a StepSweeper deletes those too.
  Result<std::vector<std::string>> Delete(std::span<const ChosenEpisode> episodes);
  Result<> DeleteSteps(std::span<const ChosenEpisode> episodes);
  // Returns the ranges from which many rows have been deleted since the last call. SQLite leaves a
  // page as it is while a third of it is used, and new rows never go there.
  std::vector<KeyRange> TakeThinnedRanges() { return std::exchange(thinned_, {}); }
  // Packs the rows that are left in such a range into fewer pages.
  Result<> Repack(const KeyRange& range);
  // Large media are committed ahead of their episode, so a crash may leave them without one.
  Result<bool> HasUnusedMedia();
  // Call it only if there are some.
  Result<> DeleteUnusedMedia();

  // Returns free pages to the file system, up to that many bytes, if the file's format can.
  Result<> Shrink(std::int64_t bytes = INT64_MAX);
  // Returns false for a file that was created in format 1.
  Result<bool> CanShrink();

  Result<std::int64_t> UsedBytes();
  Result<std::int64_t> FreeBytes();
  Result<std::int64_t> CountEpisodes();

 private:
  Result<std::int64_t> Number(const char* sql);
  void NoteDeleted(const KeyRange& range, std::int64_t rows);
  Result<> CountMediaUses();
  Result<> ReleaseMedia(std::string_view packed_setup);

  Database& database_;
  // Maps each episode to the key of its last step that is not yet deleted, or to 0.
  std::unordered_map<std::int64_t, std::int64_t> last_left_;
  std::vector<KeyRange> thinned_;
};

// Counts one more use of each media file of the setup. Call it when an episode is added.
Result<> RetainMedia(Database& database, const EpisodeSetup& setup);

}  // namespace layoutenv::store::sqlite
