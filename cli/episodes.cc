#include <fmt/chrono.h>

#include <ctime>

#include "cli/commands.h"
#include "cli/selection.h"
#include "cli/table.h"
#include "common/codec/json.h"
#include "dataset/playback/reports.h"

namespace layoutenv::cli {
namespace {

struct EpisodesOptions : Selection {
  std::optional<std::int64_t> limit;
  bool json = false;
};

std::string ToUtc(std::int64_t milliseconds) {
  const std::time_t seconds = milliseconds / 1000;
  std::tm parts{};
  if (gmtime_r(&seconds, &parts) == nullptr) return "?";
  return fmt::format("{:%Y-%m-%d %H:%M:%S}", parts);
}

std::string_view OutcomeOf(const wire::EpisodeSummary& episode) {
  if (!episode.done) return "playing";
  return episode.success ? "success" : "failure";
}

Result<> RunEpisodes(const EpisodesOptions& options) {
  const auto opened = LE_TRY(store::Store::Open(options.store));
  Table table({"episode", "began (UTC)", "run", "agent", "task", "rules", "outcome", "seed",
               "steps", "q_delta"},
              7);
  std::string_view separator;
  const auto show = [&](const store::Summary& stored) -> Result<> {
    const wire::EpisodeSummary e = Summarise(stored);
    if (options.json) {
      fmt::print("{}\n  {}", std::exchange(separator, ","), codec::ToJson(e));
      return {};
    }
    table.AddRow({e.episode_id, ToUtc(e.created_at), e.run.value_or("-"), e.agent.value_or("-"),
                  e.task + (e.parent ? " (fork)" : ""), e.rules, std::string(OutcomeOf(e)),
                  std::to_string(e.seed), std::to_string(e.steps),
                  fmt::format("{:.3f}", e.q_delta)});
    return {};
  };
  if (options.json) fmt::print("[");
  LE_TRY(store::StoreReader(*opened).ForEach(options.ToFilter(), show,
                                             options.limit.value_or(INT64_MAX)));
  options.json ? fmt::print("\n]\n") : table.Print();
  return {};
}

}  // namespace

void DeclareEpisodes(Command program) {
  const Command command = program.Add("episodes", "List a store's episodes, oldest first");
  EpisodesOptions& options = command.Runs(RunEpisodes);
  options.Declare(command);
  command.Value("--limit", options.limit, "At most this many").Range(1, 1e15);
  command.Json(options.json);
}

}  // namespace layoutenv::cli
