#include <algorithm>
#include <map>
#include <set>

#include "agents/evaluation/evaluation.h"
#include "analysis/leaderboard.h"
#include "analysis/standings_text.h"
#include "cli/access.h"
#include "cli/commands.h"
#include "cli/exit_status.h"
#include "cli/fleet.h"
#include "cli/progress.h"
#include "cli/results.h"
#include "common/codec/json.h"
#include "common/core/hash.h"
#include "common/core/interruption.h"
#include "common/core/log.h"
#include "dataset/catalog.h"

namespace layoutenv::cli {
namespace {

struct EvalOptions {
  std::vector<std::string> agents;
  std::string task = "all";
  int episodes = kSuiteEpisodes;
  std::uint64_t seed = 0;
  std::string rules = "standard";
  std::optional<Track> track;
  std::optional<Mode> mode;
  std::optional<Split> split;
  std::optional<double> noise;
  NoiseKind noise_kind = NoiseKind::kUniform;
  std::optional<std::string> dataset;
  BrokerFlags broker;
  std::string store{store::kDefaultLocation};
  int workers = 1;
  std::optional<std::string> run;
  bool json = false;
};

struct EvalReport {
  std::optional<std::string_view> suite;  // Only where the conditions are the suite's.
  std::string run;
  std::uint64_t first_seed = 0;
  int episodes = 0;
  int from_other_splits = 0;  // Episodes played on train, as nothing was held out.
  std::vector<analysis::Standing> results;

  LE_FIELDS(suite, run, first_seed, episodes, from_other_splits, results);
};

std::vector<const AgentInfo*> ChosenAgents(const std::vector<std::string>& names) {
  const auto named = [&](std::string_view name) { return std::ranges::count(names, name) > 0; };
  std::vector<const AgentInfo*> chosen;
  for (const AgentInfo& agent : Agents()) {
    const bool in_group = agent.is_exploit ? named("exploits") : names.empty() || named("all");
    if (in_group || named(agent.name)) chosen.push_back(&agent);
  }
  return chosen;
}

struct Source {
  std::optional<std::string> dataset;
  std::optional<std::string> digest;
  std::vector<std::string> tasks;
  Split split = Split::kTest;
  bool has_secret_problems = false;  // A fair server draws each agent its own.
};

// A private fleet has only the datasets in the given path; another's dataset is given by name.
Result<Source> FindSource(const EvalOptions& options, const client::Brokers& brokers) {
  Source source;
  for (const Task& task : kTasks) {
    const bool is_usual =
        IsOnTrack(task, options.track) && (task.start == StartKind::kNoise || !options.noise);
    if (options.task == "all" ? is_usual : options.task == task.name)
      source.tasks.emplace_back(task.name);
  }
  if (options.split) source.split = *options.split;
  client::Client client = LE_TRY(client::Client::Open(brokers));
  auto server = LE_TRY(client.Call(wire::InfoRequest{}));
  source.has_secret_problems =
      !server.oracles && LE_TRY(FindRuleset(server.default_rules))->has_brief();
  if (!options.dataset) return source;

  auto& offered = server.datasets;
  offered.erase(std::string(kBuiltinDataset));
  source.dataset = options.dataset;
  if (!options.broker.given()) {
    if (offered.size() != 1) {
      return BadRequest("--dataset: {} holds {} datasets; name one file", Quote(*options.dataset),
                        offered.size());
    }
    source.dataset = offered.begin()->first;
  }
  const auto found = offered.find(*source.dataset);
  if (found == offered.end()) return source;
  const auto info = LE_TRY(codec::Unpack<DatasetInfo>(found->second.data));
  source.digest = info.digest;
  if (options.task == "all") {
    std::erase_if(source.tasks,
                  [&](const auto& task) { return std::ranges::count(info.tasks, task) == 0; });
    if (source.tasks.empty()) source.tasks = {std::string(kCustomTask.name)};
  }
  if (options.split) return source;
  const auto lacks_test = [&](const std::string& task) {
    return std::ranges::count(info.test_tasks, task) == 0;
  };
  if (std::ranges::all_of(source.tasks, lacks_test)) {
    source.split = Split::kTrain;
  } else if (const std::size_t count = std::erase_if(source.tasks, lacks_test); count > 0) {
    log::Warning("left out {} without a layout in the test split", Counted(count, "task"));
  }
  return source;
}

std::vector<Match> ListMatches(const EvalOptions& options, const Source& source,
                               const std::string& run) {
  wire::ResetRequest reset;
  reset.dataset = source.dataset;
  reset.split = source.split;
  reset.rules = options.rules;
  reset.track = options.track;
  reset.mode = options.mode;
  reset.noise = options.noise;
  reset.noise_kind = options.noise_kind;
  reset.text_feedback = false;
  reset.image = PictureChoice{};
  reset.run = run;
  std::vector<Match> matches;
  for (int episode = 0; episode < options.episodes; ++episode) {
    reset.seed = options.seed + episode;
    for (const std::string& task : source.tasks) {
      reset.task = task;
      if (task == kCustomTask.name) reset.noise = options.noise.value_or(kTasks[1].noise);
      for (const AgentInfo* agent : ChosenAgents(options.agents)) {
        reset.agent = agent->name;
        matches.push_back({agent, reset});
      }
    }
  }
  return matches;
}

Result<> ForEachListed(const client::Brokers& brokers, wire::EpisodesRequest request,
                       const std::function<void(const EpisodeSummary&)>& visit) {
  client::Client client = LE_TRY(client::Client::Open(brokers));
  request.limit = wire::kMaxPageSize;
  do {
    const wire::EpisodesReply page = LE_TRY(client.Call(request));
    std::ranges::for_each(page.episodes, visit);
    request.cursor = page.cursor;
  } while (request.cursor);
  return {};
}

// An id begins with a hash of its match. A match that the run has left unfinished keeps its id, so
// that its episode is finished rather than abandoned.
Result<> AssignIds(const EvalOptions& options, const client::Brokers& brokers, const Source& source,
                   std::vector<Match>& matches) {
  constexpr std::size_t kHashDigits = 16;
  std::map<std::string, std::string> unfinished;
  if (options.run) {
    const auto keep = [&](const EpisodeSummary& e) {
      if (!e.parent) unfinished.emplace(e.episode_id.substr(0, kHashDigits), e.episode_id);
    };
    LE_TRY(ForEachListed(brokers, {.run = options.run, .done = false}, keep));
  }
  const std::string suffix = DrawId().substr(0, 8);
  for (Match& match : matches) {
    const std::string hash =
        fmt::format("{:016x}", StableHash(codec::Pack(match.reset) + source.digest.value_or("")));
    const auto found = unfinished.find(hash);
    match.reset.episode_id = found == unfinished.end() ? hash + suffix : found->second;
  }
  return {};
}

// Equal for episodes in which one agent meets the same problem.
std::string KeyOf(const EpisodeSummary& e) {
  return fmt::format("{} {}", e.agent.value_or(""), analysis::ListedProblemOf(e));
}

Result<std::size_t> CountAlike(const client::Brokers& brokers, const std::string& run,
                               const std::set<std::string>& keys) {
  std::size_t count = 0;
  LE_TRY(ForEachListed(brokers, {.run = run}, [&](const EpisodeSummary& e) {
    count += !e.parent && keys.contains(KeyOf(e));
  }));
  return count;
}

std::optional<std::string_view> SuiteOf(const EvalOptions& options,
                                        const analysis::Standing& standing) {
  const auto* suite = std::ranges::find(kSuites, standing.rules, &Suite::rules);
  const Task& task = *FindTask(standing.task).value();
  const bool is_suite = suite != kSuites.end() && IsOnTrack(task, standing.track) &&
                        standing.dataset == suite->generator &&
                        options.episodes == kSuiteEpisodes && options.seed == 0 &&
                        standing.split == Split::kTest && !standing.is_apart();
  return is_suite ? std::optional(suite->name) : std::nullopt;
}

Result<> RunEval(const EvalOptions& options) {
  std::unique_ptr<PrivateFleet> fleet;
  if (!options.broker.given()) {
    WorkerFlags flags{options.store};
    if (options.dataset == "") throw WrongUsage("--dataset is empty; name a layout file");
    if (options.dataset) flags.datasets = {*options.dataset};
    fleet = LE_TRY(PrivateFleet::Start(flags, options.workers));
  }
  const client::Brokers brokers = fleet ? fleet->brokers() : LE_TRY(options.broker.Read());
  LE_TRY(AwaitFleet(brokers));

  EvalReport report{
      {}, options.run.value_or("eval-" + DrawId().substr(0, 8)), options.seed, options.episodes};
  const Source source = LE_TRY(FindSource(options, brokers));
  std::vector<Match> matches = ListMatches(options, source, report.run);
  LE_TRY(AssignIds(options, brokers, source, matches));
  analysis::Leaderboard leaderboard;
  std::set<std::string> played;
  {
    ProgressBar bar("Playing");
    const int threads = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
    const auto progress = [&](std::size_t done) { bar.Update(done, matches.size()); };
    CatchInterruption();
    Result<std::vector<MatchResult>> results = Evaluate(brokers, matches, threads, progress);
    if (!results && results.error().code == ErrorCode::kUnavailable) {
      results.error().message +=
          fmt::format(" (the same command with --run {} finishes any episode that is left open)",
                      Quote(report.run));
    }
    for (const auto& [grade, problem] : LE_TRY(std::move(results))) {
      report.from_other_splits += !options.split && grade.split != Split::kTest;
      leaderboard.Add(grade, {problem, source.digest});
      if (options.run) played.insert(KeyOf(grade));
    }
  }
  if (options.run && LE_TRY(CountAlike(brokers, report.run, played)) > matches.size()) {
    log::Warning(
        "run {} has now played some problems twice, and `grade` counts only the first attempts",
        Quote(report.run));
  }
  if (report.from_other_splits > 0) {
    log::Warning("the dataset has no layout to hold out, so these results are on its train split");
  }
  report.results = leaderboard.Standings();
  for (analysis::Standing& standing : report.results) {
    standing.uses_simulator =
        std::ranges::find(Agents(), *standing.agent, &AgentInfo::name)->uses_simulator;
  }
  if (!source.has_secret_problems) report.suite = SuiteOf(options, report.results.front());

  if (options.json) {
    PrintJson(report);
    return {};
  }
  fmt::print("Run {}: {}seeds {} to {}\n", Printable(report.run),
             report.suite ? fmt::format("{}, ", *report.suite) : "", options.seed,
             options.seed + options.episodes - 1);
  fmt::print("{}", analysis::StandingsText(report.results));
  return {};
}

}  // namespace

void DeclareEval(Command program) {
  const Command command =
      program.Add("eval", "Play built-in agents through a fleet, and grade them");
  EvalOptions& options = command.Runs(RunEval);
  std::vector<std::string> agents = {"all", "exploits"};
  for (const AgentInfo& agent : Agents()) agents.emplace_back(agent.name);
  command.Value("--agent", options.agents, "Repeatable; all, the default, leaves out the exploits")
      .OneOf(agents);
  command.Value("--task", options.task, "The task")
      .OneOf({"all", "easy", "medium", "hard", "repair", "compose"});
  command.Value("--track", options.track,
                "Without one, agents have every action and the task's step limit");
  command.Value("--episodes", options.episodes, "For each agent and task").Range(1, 100'000);
  command.Value("--seed", options.seed, "The first of the seeds, which all agents share");
  command.Value("--rules", options.rules, "The ruleset").Check(CheckRules);
  command.Value("--mode", options.mode, "vlm counts occlusion; by default llm, or the track's");
  command.Value("--split", options.split, "By default test, or train if nothing is held out");
  command.Value("--noise", options.noise, "In place of the task's; makes the episodes custom")
      .Range(0, 1);
  command.Value("--noise-kind", options.noise_kind, "gaussian makes the episodes custom");
  command.Value("--dataset", options.dataset, "A layout file; with --broker, a dataset's name");
  const Option broker = options.broker.Declare(command, "Use this fleet, not a private one");
  command.Value("--store", options.store, "The private fleet's store").FromEnvironment();
  command.Value("--workers", options.workers, "The private fleet's workers")
      .Range(1, kMaxShards)
      .Excludes(broker);
  command.Value("--run", options.run, "A label for these episodes; drawn by default");
  command.Json(options.json);
}

}  // namespace layoutenv::cli
