// A Ruleset holds all that may differ between versions of the game: the actions, the score, the
// reward, the verdict, the feedback, and what observations show besides the boxes. Each lives in a
// folder of engine/rules. Once released it keeps its numbers, since stored episodes name it.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/action.h"

namespace layoutenv {

class Simulation;
struct LastStep;
struct Observation;

// Describes a ruleset to clients, in the reply to `info`.
struct RulesetInfo {
  std::string reward;  // This and the verdict are sentences.
  std::string verdict;
  std::vector<std::string> observation_fields = {};  // Those that AddToObservation sets.
  // DescribeRuleset fills in the rest.
  std::string alias = {};
  Metrics weights = {};
  std::vector<ActionInfo> actions = {};
  std::vector<std::string> action_fields = {};

  LE_FIELDS(alias, weights, actions, action_fields, observation_fields, reward, verdict);
};

// A ruleset is immutable and lasts as long as the program, so any thread may call it.
class Ruleset {
 public:
  Ruleset(std::string_view versioned_name, std::string_view short_name, const Metrics& usual)
      : name(versioned_name), alias(short_name), weights(usual) {}
  virtual ~Ruleset() = default;

  virtual RulesetInfo Describe() const = 0;
  virtual const ActionSet& actions() const = 0;

  // The version of the generator that the dataset `builtin` means under it.
  virtual std::string_view generator() const { return "builtin-v1"; }
  // Whether its episodes have a brief. Only those have tracks, hidden parts, `repair` and
  // `compose`.
  virtual bool has_brief() const { return false; }
  // Returns the brief for a scene that has all else. `design` is empty where none is known.
  virtual Brief BriefOf(const Scene& /*scene*/, std::span<const Box> /*design*/) const {
    return {};
  }
  // Returns the scene of an episode or a measurement, with its brief.
  Scene SceneOf(Layout start, Noise noise, std::shared_ptr<const SaliencyMap> saliency,
                std::span<const Box> design, std::optional<SaliencySource> source = {}) const {
    Scene scene{std::move(start),    noise,
                std::move(saliency), {},
                !design.empty(),     source == SaliencySource::kEstimated};
    scene.brief = BriefOf(scene, design);
    return scene;
  }

  // The scene must outlive the scorer.
  virtual std::unique_ptr<Scorer> MakeScorer(const Scene& scene, const Metrics& chosen) const = 0;
  // Returns what `measure` offers as a reward to programs that make layouts, given the layout's Q.
  virtual double LayoutReward(const Layout& /*layout*/, double quality) const { return quality; }
  // Whether a background that comes without a saliency map gets an estimated one.
  virtual bool estimates_saliency() const = 0;

  // Returns the raw reward of the step that has just led to `simulation`.
  virtual double RawReward(const Simulation& simulation, double quality_before,
                           bool was_valid) const = 0;
  // Returns the reward that an agent is shown. A reset shows that of a raw reward of 0.
  virtual double ShownReward(double raw_reward) const { return raw_reward; }

  // Returns the least gain in Q with which an episode succeeds. It is fixed at the start and
  // stored, so that listings and SQL can tell a success without replaying it.
  virtual double Threshold(double of_task, const Simulation& start) const = 0;
  // Returns the grade's score, which is never below kLowestScore.
  virtual double GradeScore(double q_delta, double threshold) const = 0;

  // Appends a few sentences for language models. `last` is null at an episode's start.
  virtual void AppendFeedback(std::string& text, const Simulation& simulation,
                              const LastStep* last) const = 0;
  // Sets the fields that not every ruleset shows. New ones go into Observation::others. It
  // may add to the feedback, which is written by then.
  virtual void AddToObservation(const Simulation& /*simulation*/,
                                Observation& /*observation*/) const {}

  const std::string_view name;   // With its version, as episodes store it.
  const std::string_view alias;  // The name again, if it has no shorter one.
  const Metrics weights;
};

const Ruleset& ClassicRuleset();
const Ruleset& StandardV1Ruleset();
// The default, and what the name `standard` means.
const Ruleset& StandardRuleset();

// Adds a ruleset to the built-in ones. Call it before the program starts a thread.
void RegisterRuleset(const Ruleset& ruleset);
std::span<const std::reference_wrapper<const Ruleset>> Rulesets();
// Returns every name and alias.
std::span<const std::string_view> AllRulesetNames();
// Finds a ruleset by its name or its alias.
Result<const Ruleset*> FindRuleset(std::string_view name);

RulesetInfo DescribeRuleset(const Ruleset& ruleset);
// Return the names that the actions of any ruleset have, each once, in the order of the rulesets.
std::span<const std::string> AllActionNames();
std::span<const std::string_view> AllOwnActionFields();

// A ruleset with an episode's overrides.
struct Rules {
  Rules() : Rules(StandardRuleset()) {}
  explicit Rules(const Ruleset& base) : ruleset(&base), weights(base.weights) {}

  const Ruleset* ruleset;
  Metrics weights;
  bool terminal_bonus = true;
};

}  // namespace layoutenv
