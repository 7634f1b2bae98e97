#include "web/standings.h"

#include <algorithm>
#include <set>

#include "analysis/leaderboard.h"
#include "common/codec/json.h"
#include "common/core/shard.h"

namespace layoutenv::web {
namespace {

constexpr int kMaxGradedPages = 50;
constexpr std::size_t kMaxNamedRuns = 200;
constexpr std::chrono::seconds kKeepStandings{30};

struct StandingsReply {
  std::vector<analysis::Standing> standings;
  std::vector<std::string> runs;  // The newest first.
  std::size_t episodes = 0;
  bool complete = false;

  LE_FIELDS(standings, runs, episodes, complete);
};

struct Listed {
  EpisodeSummary summary;
  wire::Origin origin;
  std::size_t place = 0;  // In the listing.
};

// Takes the episodes newest first, and grades them in the order in which `grade` meets them.
std::vector<analysis::Standing> GradeListed(std::vector<Listed> episodes, int shards) {
  for (std::size_t place = 0; place < episodes.size(); ++place) episodes[place].place = place;
  std::ranges::sort(episodes, {}, [&](const Listed& e) {
    return std::tuple(e.summary.created_at, ShardOf(e.summary.episode_id, shards), ~e.place);
  });
  analysis::DatasetVersions versions;
  for (const auto& [summary, origin, place] : episodes) versions.Note(summary, origin);
  versions.FindEdits();
  analysis::Leaderboard leaderboard;
  for (const auto& [summary, origin, place] : episodes) {
    wire::GradeReply grade{summary};
    grade.track = origin.track;
    leaderboard.Add(grade, versions.Identify(summary, origin));
  }
  return leaderboard.Standings();
}

}  // namespace

Result<std::string> Standings::Json(wire::EpisodesRequest filter, gateway::SideThread& side) {
  filter.limit = wire::kMaxPageSize;
  filter.order = wire::Order::kNewest;
  filter.cursor.reset();
  filter.origins = true;
  const std::string key = codec::Pack(filter);
  const Kept* kept = kept_.Find(key);
  if (kept != nullptr && std::chrono::steady_clock::now() < kept->until) return kept->json;

  std::vector<Listed> listed;
  StandingsReply reply;
  std::set<std::string> runs;
  int pages = 0;
  for (; !reply.complete && pages < kMaxGradedPages; ++pages) {
    const wire::EpisodesReply page = LE_TRY(side.Ask(filter));
    for (std::size_t i = 0; i < page.origins.size(); ++i) {
      const EpisodeSummary& episode = page.episodes[i];
      if (page.origins[i]) listed.push_back({episode, *page.origins[i]});
      if (episode.run && runs.size() < kMaxNamedRuns && runs.insert(*episode.run).second) {
        reply.runs.push_back(*episode.run);
      }
    }
    reply.episodes += page.episodes.size();
    reply.complete = !page.cursor;
    filter.cursor = page.cursor;
  }
  const int shards = LE_TRY(side.Ask(wire::InfoRequest{})).shards;
  reply.standings = GradeListed(std::move(listed), std::max(shards, 1));
  std::string json = codec::ToJson(reply);
  if (pages > 1) {
    kept_.Put(key, {json, std::chrono::steady_clock::now() + kKeepStandings}, json.size());
  }
  return json;
}

}  // namespace layoutenv::web
