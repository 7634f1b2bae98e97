#include "cli/commands.h"
#include "cli/selection.h"
#include "cli/standings.h"
#include "common/codec/json.h"
#include "dataset/playback/reports.h"

namespace layoutenv::cli {
namespace {

struct GradeOptions : Selection {
  std::optional<std::string> episode_id;
  bool json = false;
};

Result<> GradeSelection(const Selection& selection, analysis::Leaderboard& leaderboard) {
  const auto opened = LE_TRY(store::Store::Open(selection.store));
  store::StoreReader reader(*opened);
  SaliencyCache saliency;
  return reader.ForEach(selection.ToFilter(), [&](const store::Summary& summary) -> Result<> {
    store::ShardReader& shard = *LE_TRY(reader.Shard(summary.shard));
    leaderboard.Add(GradeOf(LE_TRY(Recording::Read(shard, summary.head, saliency))));
    return {};
  });
}

Result<> RunGrade(const GradeOptions& options) {
  analysis::Leaderboard leaderboard;
  std::optional<wire::GradeReply> single;
  if (options.episode_id) {
    single = GradeOf(LE_TRY(ReadRecording(options.store, *options.episode_id)));
    leaderboard.Add(*single);
  } else {
    LE_TRY(GradeSelection(options, leaderboard));
  }
  const std::map<std::string, std::vector<analysis::Standing>> report = {
      {"results", leaderboard.Standings()}};
  if (options.json) {
    constexpr auto kStyle = codec::JsonStyle::kIndented;
    fmt::print("{}\n", single ? codec::ToJson(*single, kStyle) : codec::ToJson(report, kStyle));
  } else if (report.at("results").empty()) {
    fmt::print("There are no such episodes in {}.\n", Printable(options.store));
  } else {
    PrintStandings(report.at("results"));
  }
  return {};
}

}  // namespace

void DeclareGrade(Command program) {
  const Command command = program.Add("grade", "Grade stored episodes, by agent and task");
  GradeOptions& options = command.Runs(RunGrade);
  command.Value("ID", options.episode_id, "Only this episode");
  options.Declare(command);
  command.Json(options.json);
}

}  // namespace layoutenv::cli
