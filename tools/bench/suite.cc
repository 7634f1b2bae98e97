#include "tools/bench/suite.h"

#include <set>

#include "tools/bench/scratch_database.h"

namespace layoutenv::bench {
namespace {

using Findings = std::map<std::string, Finding>;

bool RunsUnasked(const Case& candidate, bool slow, const Settings& settings) {
  if (candidate.needs == Case::Needs::kPostgres) return settings.postgres.has_value();
  return slow || candidate.needs != Case::Needs::kMinutes;
}

Comparison Compare(const Findings& findings, const std::string& name, const char* figure,
                   const std::vector<std::string>& floors, const char* floor_figure = nullptr) {
  Comparison comparison{figure, floors, {}, findings.at(name).figures.at(figure)};
  if (floor_figure != nullptr) comparison.floor_figure = floor_figure;
  double sum = 0;
  for (const std::string& floor : floors) {
    sum += findings.at(floor).figures.at(comparison.floor_figure.value_or(figure));
  }
  if (!floors.empty()) comparison.value /= sum;
  return comparison;
}

std::vector<Comparison> ComparisonsOf(const Case& measured, const Findings& findings) {
  std::vector<Comparison> comparisons;
  for (const auto& [figure, bound, limit, floors, floor_figure] : measured.targets) {
    Comparison& next =
        comparisons.emplace_back(Compare(findings, measured.name, figure, floors, floor_figure));
    next.bound = bound;
    next.limit = limit;
    next.met = bound == Bound::kAtLeast ? next.value >= limit : next.value <= limit;
  }
  if (!measured.beside.empty()) {
    comparisons.push_back(Compare(findings, measured.name, kRate, {measured.beside}));
  }
  return comparisons;
}

}  // namespace

Result<std::vector<const Case*>> Choose(const std::vector<std::string>& names, bool slow,
                                        const Settings& settings) {
  std::set<std::string> wanted(names.begin(), names.end());
  if (settings.postgres) wanted.insert("postgres");
  std::vector<const Case*> chosen;
  for (std::size_t i = Cases().size(); i-- > 0;) {
    const Case& next = Cases()[i];
    if (names.empty() ? !RunsUnasked(next, slow, settings) : !wanted.contains(next.name)) continue;
    if (next.needs == Case::Needs::kPostgres && !settings.postgres) {
      return BadRequest("the case {} needs --postgres URL", next.name);
    }
    chosen.insert(chosen.begin(), &next);
    wanted.insert(next.beside);
    for (const Target& target : next.targets) {
      wanted.insert(target.floors.begin(), target.floors.end());
    }
  }
  return chosen;
}

Result<Findings> RunCases(
    const std::vector<const Case*>& cases, const Settings& settings,
    const std::function<void(std::size_t done, std::size_t total)>& on_progress) {
  // A server that refuses should say so before the other cases have taken their time.
  if (settings.postgres) LE_TRY(ScratchDatabase::Create(*settings.postgres));
  Testbed testbed(settings);
  std::map<std::string, std::map<std::string, std::vector<double>>> rounds;
  std::size_t done = 0;
  for (int round = 0; round < settings.rounds; ++round) {
    for (const Case* next : cases) {
      on_progress(done++, cases.size() * settings.rounds);
      if (round > 0 && next->needs == Case::Needs::kOneRound) continue;
      const Figures figures = LE_TRY_ABOUT(next->name, next->measure(testbed));
      for (const auto& [figure, value] : figures) rounds[next->name][figure].push_back(value);
    }
  }
  Findings findings;
  for (const Case* next : cases) {
    Finding& finding = findings[next->name];
    finding.description = next->description;
    for (const auto& [figure, values] : rounds[next->name]) {
      finding.figures[figure] = Quantile(values, 0.5);
    }
    finding.comparisons = ComparisonsOf(*next, findings);
  }
  return findings;
}

}  // namespace layoutenv::bench
