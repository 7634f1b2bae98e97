#include "common/store/sqlite/deleter.h"

#include <algorithm>

namespace layoutenv::store::sqlite {

Result<> RetainMedia(Database& database, const EpisodeSetup& setup) {
  for (const MediaHash& hash : setup.Media()) {
    LE_TRY(database.Execute(
        "INSERT INTO media_uses VALUES (?, 1) ON CONFLICT DO UPDATE SET uses = uses + 1",
        Blob{hash}));
  }
  return {};
}

Deleter::Deleter(Database& database) : database_(database) {
  // is_chosen(episode, previous) says whether a step is to go, and follows the chain if so.
  const auto is_chosen = [](sqlite3_context* context, int, sqlite3_value** arguments) {
    auto& last_left = static_cast<Deleter*>(sqlite3_user_data(context))->last_left_;
    const auto found = last_left.find(sqlite3_value_int64(arguments[0]));
    if (found != last_left.end()) {
      found->second = std::min<std::int64_t>(found->second, sqlite3_value_int64(arguments[1]));
    }
    sqlite3_result_int(context, found != last_left.end());
  };
  sqlite3_create_function(database.handle(), "is_chosen", 2, SQLITE_UTF8 | SQLITE_DIRECTONLY, this,
                          is_chosen, nullptr, nullptr);
}

Result<std::vector<ChosenEpisode>> Deleter::FindUnchanged(
    std::span<const EpisodeVersion> versions) {
  std::vector<ChosenEpisode> found;
  for (const EpisodeVersion& version : versions) {
    const auto keep = [&](Row& row) {
      Head& head = found.emplace_back(ChosenEpisode{.steps = version.steps}).head;
      row.Read(head.episode, head.last);
      return Result<>();
    };
    LE_TRY(database_.Query(R"(
        SELECT e.key, h.last FROM episodes AS e JOIN heads AS h ON h.episode = e.key
        LEFT JOIN steps AS s ON s.key = h.last
        WHERE e.id = ? AND e.created_at = ? AND coalesce(s.step, 0) = ?)",
                           keep, version.id, version.created_at, version.steps));
  }
  return found;
}

Result<> Deleter::IndexEndings() {
  return database_.Script("CREATE INDEX IF NOT EXISTS endings ON heads (last) WHERE ending != 0");
}

Result<std::vector<ChosenEpisode>> Deleter::FindFirstEnded(std::int64_t limit,
                                                           std::int64_t before) {
  std::vector<ChosenEpisode> found;
  bool reached_end = false;
  const auto keep = [&](Row& row) {
    ChosenEpisode episode;
    std::int64_t ended_by = 0;
    row.Read(episode.head.episode, episode.head.last, episode.steps, ended_by);
    reached_end |= ended_by >= before;
    if (!reached_end) found.push_back(episode);
    return Result<>();
  };
  LE_TRY(database_.Query(R"(
      SELECT h.episode, h.last, s.step, coalesce(h.written_at, h.created_at)
      FROM heads AS h CROSS JOIN steps AS s ON s.key = h.last
      WHERE h.ending != 0 ORDER BY h.last LIMIT ?)",
                         keep, limit));
  return found;
}

Result<std::vector<std::string>> Deleter::Delete(std::span<const ChosenEpisode> episodes) {
  if (LE_TRY(Number("SELECT media_counted FROM deleted")) == 0) LE_TRY(CountMediaUses());
  const bool has_media = LE_TRY(Number("SELECT EXISTS (SELECT 1 FROM media_uses)")) != 0;
  // Before the rows go, since the largest key may be among them.
  LE_TRY(database_.Execute(
      "UPDATE deleted SET last_episode = max(last_episode, (SELECT max(key) FROM episodes))"));
  std::vector<std::string> ids;
  const auto note = [&](Row& row) {
    std::string_view setup;
    row.Read(ids.emplace_back(), setup);
    return has_media ? ReleaseMedia(setup) : Result<>();
  };
  std::int64_t all_steps = 0;
  for (const auto& [head, steps] : episodes) {
    all_steps += steps;
    LE_TRY(database_.Query("SELECT id, setup FROM episodes WHERE key = ?", note, head.episode));
    LE_TRY(database_.Execute("DELETE FROM episodes WHERE key = ?", head.episode));
    LE_TRY(database_.Execute("DELETE FROM heads WHERE episode = ?", head.episode));
  }
  LE_TRY(database_.Execute(R"(
      UPDATE deleted SET episodes = episodes + ?1, steps = steps + ?2,
                         loose_steps = loose_steps + ?2)",
                           ids.size(), all_steps));
  return ids;
}

// Steps have no index by episode, and following each chain row by row is several times slower than
// a scan. So this scans a range that ends at the last step still to go, and sizes the next range by
// how many of the chosen steps that one held.
Result<> Deleter::DeleteSteps(std::span<const ChosenEpisode> episodes) {
  constexpr std::int64_t kScannedPerDeleted = 16;
  constexpr std::int64_t kLongestRange = 16'384;
  const auto [first, latest] =
      std::ranges::minmax(episodes, {}, [](const auto& chosen) { return chosen.head.episode; });
  NoteDeleted({false, first.head.episode, latest.head.episode}, std::ssize(episodes));
  last_left_.clear();
  for (const auto& [head, steps] : episodes) last_left_[head.episode] = head.last;
  std::int64_t total = 0;
  std::int64_t deleted = std::ssize(episodes);
  for (std::int64_t scanned_from = INT64_MAX;;) {
    std::int64_t end = 0;
    for (const auto& [episode, last] : last_left_) end = std::max(end, last);
    if (end <= 0)
      return database_.Execute("UPDATE deleted SET loose_steps = loose_steps - ?", total);
    if (end >= scanned_from) return database_.Damaged("an episode's chain of steps is broken");
    scanned_from = end - std::min(deleted * kScannedPerDeleted, kLongestRange);
    LE_TRY(database_.Execute(R"(
        DELETE FROM steps
        WHERE key BETWEEN ? AND ? AND is_chosen(episode, iif(back = 0, 0, key - back)))",
                             scanned_from, end));
    deleted = sqlite3_changes(database_.handle());
    total += deleted;
    NoteDeleted({true, scanned_from, end}, deleted);
  }
}

void Deleter::NoteDeleted(const KeyRange& range, std::int64_t rows) {
  const std::int64_t first = std::max<std::int64_t>(range.first, 1);
  if (rows * 16 >= range.last - first) thinned_.push_back({range.of_steps, first, range.last});
}

// The rows move below all other keys, which frees their pages, and then back in their order.
Result<> Deleter::Repack(const KeyRange& range) {
  return database_.Script(fmt::format(R"(
      UPDATE {0} SET key = key - {1} WHERE key BETWEEN {2} AND {3};
      UPDATE {0} SET key = key + {1} WHERE key < 0)",
                                      range.of_steps ? "steps" : "episodes", INT64_MAX, range.first,
                                      range.last));
}

Result<> Deleter::CountMediaUses() {
  LE_TRY(database_.Execute("DELETE FROM media_uses"));
  LE_TRY(database_.Query("SELECT setup FROM episodes", [&](Row& row) -> Result<> {
    std::string_view packed;
    row.Read(packed);
    const Result<EpisodeSetup> setup = UnpackSetup(packed);
    if (!setup) return database_.Damaged("a bad value of setup");
    return RetainMedia(database_, *setup);
  }));
  return database_.Execute("UPDATE deleted SET media_counted = 1");
}

Result<> Deleter::ReleaseMedia(std::string_view packed_setup) {
  const Result<EpisodeSetup> setup = UnpackSetup(packed_setup);
  if (!setup) return database_.Damaged("a bad value of setup");
  for (const MediaHash& hash : setup->Media()) {
    const auto uses = LE_TRY(database_.Select<std::int64_t>(
        "UPDATE media_uses SET uses = uses - 1 WHERE hash = ? RETURNING uses", Blob{hash}));
    if (uses != 0) continue;
    LE_TRY(database_.Execute("DELETE FROM media_uses WHERE hash = ?", Blob{hash}));
    LE_TRY(database_.Execute("DELETE FROM media WHERE hash = ?", Blob{hash}));
  }
  return {};
}

Result<bool> Deleter::HasUnusedMedia() {
  return LE_TRY(Number(R"(
      SELECT media_counted AND EXISTS (
        SELECT 1 FROM media WHERE hash NOT IN (SELECT hash FROM media_uses))
      FROM deleted)")) != 0;
}

Result<> Deleter::DeleteUnusedMedia() {
  return database_.Execute("DELETE FROM media WHERE hash NOT IN (SELECT hash FROM media_uses)");
}

Result<bool> Deleter::CanShrink() { return LE_TRY(Number("PRAGMA auto_vacuum")) != 0; }

Result<> Deleter::Shrink(std::int64_t bytes) {
  const std::int64_t page_bytes = std::max<std::int64_t>(LE_TRY(Number("PRAGMA page_size")), 1);
  const std::int64_t pages = std::min(bytes, LE_TRY(FreeBytes())) / page_bytes;
  if (pages <= 0) return {};
  return database_.Script(fmt::format("PRAGMA incremental_vacuum({})", pages));
}

Result<std::int64_t> Deleter::UsedBytes() {
  return LE_TRY(Number("PRAGMA page_count")) * LE_TRY(Number("PRAGMA page_size")) -
         LE_TRY(FreeBytes());
}

Result<std::int64_t> Deleter::FreeBytes() {
  return LE_TRY(Number("PRAGMA freelist_count")) * LE_TRY(Number("PRAGMA page_size"));
}

// Keys rise from 1 without a gap, so this needs no scan.
Result<std::int64_t> Deleter::CountEpisodes() {
  return Number(R"(
      SELECT max(last_episode, (SELECT coalesce(max(key), 0) FROM episodes)) - episodes
      FROM deleted)");
}

Result<std::int64_t> Deleter::Number(const char* sql) {
  return LE_TRY(database_.Select<std::int64_t>(sql)).value_or(0);
}

}  // namespace layoutenv::store::sqlite
