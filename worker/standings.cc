#include "worker/standings.h"

#include "analysis/standings_text.h"

namespace layoutenv::worker {

Result<wire::StandingsReply> StandingsOf(std::span<const EpisodeGrade> grades,
                                         const Catalog& catalog) {
  // With the limit on names, this bounds the table, in which one long cell widens every row.
  constexpr std::size_t kMaxRows = 1000;
  analysis::Leaderboard leaderboard;
  for (const EpisodeGrade& grade : grades) {
    LE_TRY_IN("grades.task", FindTask(grade.task));
    LE_TRY_IN("grades.rules", FindRuleset(grade.rules));
    if (grade.agent > "") LE_TRY_IN("grades.agent", transport::CheckName(*grade.agent));
    const Result<DatasetLabel> dataset = catalog.LabelOf(grade.dataset.value_or(""));
    leaderboard.Add(grade,
                    {analysis::ListedProblemOf(grade), dataset ? dataset->digest : std::nullopt});
  }
  std::vector<analysis::Standing> rows = leaderboard.Standings();
  if (rows.size() > kMaxRows) {
    return Fail(ErrorCode::kTooLarge, "grades: {} rows are more than the limit of {}", rows.size(),
                kMaxRows);
  }
  wire::StandingsReply reply{{}, analysis::StandingsText(rows)};
  for (const analysis::Standing& row : rows) reply.results.push_back({codec::Pack(row)});
  return reply;
}

}  // namespace layoutenv::worker
