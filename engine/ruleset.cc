#include "engine/ruleset.h"

#include <algorithm>

#include "common/core/text.h"

namespace layoutenv {
namespace {

struct Registry {
  Registry() {
    Add(ClassicRuleset());
    Add(StandardV1Ruleset());
    Add(StandardRuleset());
  }

  void Add(const Ruleset& ruleset) {
    const auto add_once = [](auto& names, const auto& name) {
      if (std::ranges::find(names, name) == names.end()) names.push_back(name);
    };
    rulesets.emplace_back(ruleset);
    for (const std::string_view name : {ruleset.alias, ruleset.name}) add_once(ruleset_names, name);
    for (const ActionInfo& info : ruleset.actions().Describe()) add_once(action_names, info.action);
    for (const std::string_view name : ruleset.actions().own_fields()) add_once(own_fields, name);
  }

  std::vector<std::reference_wrapper<const Ruleset>> rulesets;
  std::vector<std::string_view> ruleset_names;
  std::vector<std::string> action_names;
  std::vector<std::string_view> own_fields;
};

Registry& TheRegistry() {
  static Registry registry;
  return registry;
}

}  // namespace

void RegisterRuleset(const Ruleset& ruleset) { TheRegistry().Add(ruleset); }

std::span<const std::reference_wrapper<const Ruleset>> Rulesets() { return TheRegistry().rulesets; }
std::span<const std::string_view> AllRulesetNames() { return TheRegistry().ruleset_names; }
std::span<const std::string> AllActionNames() { return TheRegistry().action_names; }
std::span<const std::string_view> AllOwnActionFields() { return TheRegistry().own_fields; }

Result<const Ruleset*> FindRuleset(std::string_view name) {
  for (const Ruleset& ruleset : Rulesets()) {
    if (name == ruleset.name || name == ruleset.alias) return &ruleset;
  }
  return BadRequest("{} is not one of {}", Quote(name), Join(AllRulesetNames()));
}

RulesetInfo DescribeRuleset(const Ruleset& ruleset) {
  RulesetInfo info = ruleset.Describe();
  const std::span<const std::string_view> fields = ruleset.actions().own_fields();
  info.alias = ruleset.alias;
  info.weights = ruleset.weights;
  info.actions = ruleset.actions().Describe();
  info.action_fields.assign(fields.begin(), fields.end());
  return info;
}

}  // namespace layoutenv
