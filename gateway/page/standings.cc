#include "gateway/page/standings.h"

#include <set>

#include "analysis/leaderboard.h"
#include "common/codec/json.h"

namespace layoutenv::gateway {
namespace {

constexpr int kMaxGradedPages = 50;
constexpr std::size_t kMaxNamedRuns = 200;
constexpr std::chrono::seconds kKeepStandings{30};

struct StandingsReply {
  std::vector<analysis::Standing> standings;
  std::vector<std::string> runs;  // The newest first.
  std::size_t episodes = 0;
  bool complete = false;

  static void Fields(auto& self, auto& field) {
    field("standings", self.standings);
    field("runs", self.runs);
    field("episodes", self.episodes);
    field("complete", self.complete);
  }
};

}  // namespace

Result<std::string> Standings::Json(wire::EpisodesRequest filter, SideThread& side) {
  filter.limit = wire::kMaxPageSize;
  filter.order = wire::Order::kNewest;
  filter.cursor.reset();
  const std::string key = codec::Pack(filter);
  const Kept* kept = kept_.Find(key);
  if (kept != nullptr && std::chrono::steady_clock::now() < kept->until) return kept->json;

  analysis::Leaderboard leaderboard;
  StandingsReply reply;
  std::set<std::string> runs;
  int pages = 0;
  for (; !reply.complete && pages < kMaxGradedPages; ++pages) {
    const wire::EpisodesReply page = LE_TRY(side.Ask(filter));
    for (const wire::EpisodeSummary& episode : page.episodes) {
      leaderboard.Add(wire::GradeReply{episode});
      if (episode.run && runs.size() < kMaxNamedRuns && runs.insert(*episode.run).second) {
        reply.runs.push_back(*episode.run);
      }
    }
    reply.episodes += page.episodes.size();
    reply.complete = !page.cursor;
    filter.cursor = page.cursor;
  }
  reply.standings = leaderboard.Standings();
  std::string json = codec::ToJson(reply);
  if (pages > 1) {
    kept_.Put(key, {json, std::chrono::steady_clock::now() + kKeepStandings}, json.size());
  }
  return json;
}

}  // namespace layoutenv::gateway
