// Released rules, tasks and designs must never change. These transcripts turn a change into a diff.
// With LAYOUTENV_WRITE_PLAYTHROUGHS set the test first writes those that are missing.
#include <gtest/gtest.h>

#include <cstdlib>

#include "agents/policy.h"
#include "common/core/files.h"
#include "dataset/catalog.h"
#include "dataset/generator/backdrop.h"
#include "dataset/generator/generator.h"
#include "dataset/media_cache.h"
#include "engine/grade.h"
#include "engine/reset.h"
#include "engine/starts.h"
#include "tests/support/results.h"

namespace layoutenv {
namespace {

constexpr std::uint64_t kPlaythroughSeed = 1;
constexpr int kRandomSteps = 3;
constexpr int kGreedySteps = 20;

std::string Boxes(const Layout& layout) {
  std::string text;
  for (const auto& element : layout.elements) {
    const Box& box = element.box;
    text += fmt::format("  {:<16} centre {:.6f} {:.6f}  size {:.6f} {:.6f}\n", element.type, box.cx,
                        box.cy, box.w, box.h);
  }
  return text;
}

// Q is printed with every digit.
std::string Marks(const Score& score) {
  std::string text;
  for (const double value : score.metrics.values) text += fmt::format("{:.4f} ", value);
  return fmt::format("{} Q {}", text, score.quality);
}

// The rules with a brief are begun by Reset, so that their tasks' starts are held too.
Simulation Begin(const Catalog& catalog, std::string_view dataset, const Ruleset& ruleset,
                 const Task& task) {
  if (ruleset.has_brief()) {
    ResetOptions options;
    options.mode = ParseName<Generator>(dataset) ? Mode::kVlm : Mode::kLlm;
    options.task = task.name;
    options.dataset = dataset;
    options.split = Split::kTest;
    options.show = Shown();
    MediaCache decoder;
    return Must(Reset(options, kPlaythroughSeed, {catalog, decoder, ruleset})).start;
  }
  const auto draw = [&](std::uint64_t seed) -> Result<Layout> {
    return LE_TRY(catalog.Draw(dataset, Split::kTest, task, seed)).layout;
  };
  const Start drawn = Must(DrawStart(draw, task, {task.noise}, kPlaythroughSeed));
  Scene scene{drawn.start, {task.noise}};
  if (!drawn.design.backdrop.empty()) {
    scene.saliency = std::make_shared<SaliencyMap>(Must(BackdropSaliency(drawn.design)));
  }
  return {Rules(ruleset), scene, task.max_steps};
}

std::string BriefAndDefects(const Simulation& simulation) {
  Observation seen;
  Observe({simulation}, {}, seen);
  std::string text;
  for (const Rule& rule : seen.brief.value_or(Brief())) text += "  " + rule.text.value() + "\n";
  if (seen.brief) text += seen.text_feedback.value() + "\n";
  return text;
}

// An invalid action, a few random ones, then greedy's.
std::string Transcript(Simulation simulation, const Task& task) {
  const Ruleset& ruleset = *simulation.rules().ruleset;
  const Scene& scene = simulation.scene();
  const double threshold = ruleset.Threshold(task.threshold, simulation);
  std::string text = fmt::format("{}, {}, {} mode, {}\n\nstart:\n{}\nmetrics: {}\n{:<40}{}\n",
                                 ruleset.name, task.name, scene.saliency ? "vlm" : "llm",
                                 scene.start.id, Boxes(scene.start) + BriefAndDefects(simulation),
                                 Join(Names(Metric{})), "", Marks(simulation.score()));
  const auto take = [&](const Action& action) {
    const double reward = simulation.Step(action).reward;
    text += fmt::format("{:<28}{:>+10.4f}  {}\n", simulation.actions().Text(action), reward,
                        Marks(simulation.score()));
  };
  take({0, "MOVE", "INWARD"});
  const auto random = Must(MakePolicy("random", kPlaythroughSeed));
  for (int i = 0; i < kRandomSteps && !simulation.done(); ++i) take(random->Act(simulation));
  const auto greedy = Must(MakePolicy("greedy", kPlaythroughSeed));
  for (int i = 0; !simulation.done(); ++i) {
    take(i < kGreedySteps ? greedy->Act(simulation) : Action{});
  }

  EpisodeSummary grade{.initial_quality = simulation.initial_quality(),
                       .final_quality = simulation.quality()};
  grade.SetGrade(ruleset, threshold);
  return fmt::format("{}\nend:\n{}\nq_delta {:.6f}, score {:.6f}, success {}\n", text,
                     Boxes(simulation.CurrentLayout()), grade.q_delta, grade.score, grade.success);
}

TEST(Playthroughs, AreAsReleased) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread runs.
  const bool writes = std::getenv("LAYOUTENV_WRITE_PLAYTHROUGHS") != nullptr;
  const Catalog catalog = Must(Catalog::Open({"tests/compatibility/1.0.0/dataset"}));
  const auto check = [&](std::string_view dataset, const Ruleset& ruleset,
                         std::span<const Task> tasks) {
    for (const Task& task : tasks) {
      const auto path =
          fmt::format("tests/agents/playthroughs/{}-{}-{}.txt", dataset, ruleset.name, task.name);
      const std::string played = Transcript(Begin(catalog, dataset, ruleset, task), task);
      if (writes && !std::filesystem::exists(path)) Must(WriteFile(path, played));
      EXPECT_EQ(played, Must(ReadFile(path))) << path;
    }
  };
  for (const Ruleset& ruleset : Rulesets()) {
    check(ruleset.generator(), ruleset, ruleset.has_brief() ? kTasks : kNoiseTasks);
    check("imported", ruleset, kNoiseTasks);
  }
}

}  // namespace
}  // namespace layoutenv
