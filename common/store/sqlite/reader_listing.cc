// A listing scans the narrow table of heads, and looks one by one at the few episodes whose rows
// there are missing or out of date.
#include <algorithm>
#include <unordered_map>

#include "common/store/sqlite/reader.h"

namespace layoutenv::store::sqlite {
namespace {

// Only the conditions that are given, since a scan pays for each on every row.
std::string SearchFor(const Filter& filter) {
  std::string sql = "SELECT episode, last FROM heads WHERE ";
  sql += filter.newest_first ? "episode < ?1" : "episode > ?1";
  if (filter.run) sql += " AND run = ?3";
  if (filter.agent) sql += " AND agent = ?4";
  if (filter.task) sql += " AND task = ?5";
  if (filter.since) sql += " AND created_at >= ?6";
  if (filter.until) sql += " AND created_at < ?7";
  if (filter.done) sql += *filter.done ? " AND ending != 0" : " AND ending = 0";
  if (filter.success) {
    sql += fmt::format(" AND quality - initial_quality {} threshold", *filter.success ? ">=" : "<");
  }
  if (filter.rules) sql += " AND rules IN (SELECT key FROM rules WHERE name = ?8)";
  return sql + fmt::format(" ORDER BY episode {} LIMIT ?2", filter.newest_first ? "DESC" : "ASC");
}

bool HasEpisode(const std::vector<Head>& sorted, const Head& head) {
  return std::ranges::binary_search(sorted, head.episode, {}, &Head::episode);
}

}  // namespace

Result<> Reader::RefreshRecentHeads() {
  // The transaction learns its version at its first read. The scans below will meet any failure.
  static_cast<void>(database_.Execute("SELECT last FROM checkpoint"));
  if (recent_version_ == database_.data_version()) return {};
  std::unordered_map<std::int64_t, std::int64_t> lasts;
  const auto keep = [&](Row& row) {
    Head head;
    row.Read(head.episode, head.last);
    lasts[head.episode] = std::max(lasts[head.episode], head.last);
    return Result<>();
  };
  recent_whole_ = {};
  for (const char* const sql :
       {"SELECT key, 0 FROM episodes WHERE key > (SELECT coalesce(max(episode), 0) FROM heads)",
        "SELECT episode, key FROM steps WHERE key > (SELECT last FROM checkpoint)"}) {
    Result<> scanned = database_.Query(sql, keep);
    if (scanned) continue;
    if (scanned.error().code != ErrorCode::kInternal) return scanned;
    recent_whole_ = std::move(scanned);
  }
  recent_.clear();
  for (const auto& [episode, last] : lasts) recent_.push_back({episode, last});
  std::ranges::sort(recent_, {}, &Head::episode);
  recent_version_ = database_.data_version();
  return {};
}

Result<std::vector<Head>> Reader::SettledHeads(const Filter& filter, std::int64_t after,
                                               int limit) {
  const char* const sql = searches_.insert(SearchFor(filter)).first->c_str();
  std::vector<Head> heads;
  std::int64_t unanswered = 0;
  const auto keep = [&](Row& row) -> Result<> {
    Head head;
    row.Read(head.episode, head.last);
    if (filter.newest_first ? head.episode >= after : head.episode <= after) {
      return database_.Damaged("its heads are out of order");
    }
    if (!HasEpisode(recent_, head)) heads.push_back(head);
    after = head.episode;
    --unanswered;
    return {};
  };
  while (unanswered == 0 && std::ssize(heads) < limit) {
    unanswered = limit - std::ssize(heads);
    LE_TRY(database_.Query(sql, keep, after, unanswered, filter.run, filter.agent, filter.task,
                           filter.since, filter.until, filter.rules));
  }
  return heads;
}

Result<std::vector<Summary>> Reader::List(const Filter& filter, std::int64_t after, int limit) {
  if (filter.newest_first && after == 0) after = INT64_MAX;
  const Database::ReadTransaction reading = LE_TRY(database_.BeginReading());
  LE_TRY(RefreshRecentHeads());
  std::vector<Head> heads = LE_TRY(SettledHeads(filter, after, limit));
  for (const Head& head : recent_) {
    if (filter.newest_first ? head.episode < after : head.episode > after) heads.push_back(head);
  }
  std::ranges::sort(heads, {}, &Head::episode);
  if (filter.newest_first) std::ranges::reverse(heads);

  std::vector<Summary> summaries;
  for (const Head& head : heads) {
    if (std::ssize(summaries) == limit) break;
    Summary summary = LE_TRY(Summarise(head));
    if (filter.Matches(summary)) {
      summaries.push_back(std::move(summary));
    } else if (!HasEpisode(recent_, head)) {
      return database_.Damaged("an episode and its head disagree");
    }
  }
  return summaries;
}

}  // namespace layoutenv::store::sqlite
